import { declarationsOf } from '../../core/attributes/attribute.js';
import type { KitElement } from '../../core/elements/element.js';
import { sameData } from '../../core/snapshots/same-data.js';
import { PrefabCopy } from '../../scene/prefabs/prefab-copy.js';
import { Prefabs } from '../../scene/prefabs/prefab-system.js';
import { SceneElement } from '../../scene/scene-element.js';
import { data } from './schema/data.js';
import type { Entry } from './entry.js';
import type { Finding } from './schema/schema.js';

function giveStart(element: KitElement, { start }: Entry, finding: Finding): void {
  if (!start) return;
  for (const [name, json] of start) {
    const declaration = declarationsOf(element.constructor).get(name);
    const value = declaration?.parser.parse(data.read(json, finding));
    if (declaration?.live) declaration.store(element, value ?? declaration.initial);
  }
  if (!(element instanceof SceneElement)) return;
  element.takeStartPose();
  element.takePlaneStart();
}

function giveParameters(copy: PrefabCopy, { parameters = new Map(), rewritten }: Entry): void {
  const { filling, member } = copy;
  const saved = Object.fromEntries(parameters);
  if (!(rewritten || member.properties.rewritten) || sameData(saved, filling.parameters)) return;
  member.properties.rewritten = true;
  filling.parameters = saved;
  member.host?.system(Prefabs).refresh(copy);
}

function giveProperties(element: KitElement, { properties }: Entry, finding: Finding): void {
  for (const [name, json] of properties ?? []) {
    const declaration = declarationsOf(element.constructor).get(name);
    if (declaration && !declaration.setting)
      element.member.properties.write(declaration, data.read(json, finding), 'property');
    else element.member.report({ attribute: name, text: 'the save has a value for it, which this tag does not take.' });
  }
}

/** Gives an element what decides its content. It stays in the game for now, since only then does it stamp all of that. */
export function prepare(element: KitElement, entry: Entry, finding: Finding): void {
  giveStart(element, entry, finding);
  giveProperties(element, entry, finding);
  if (entry.properties?.has('disabled')) element.disabled = false;
  if (element instanceof PrefabCopy) giveParameters(element, entry);
}

/** Once all elements have been found, which a property may name. */
export function finish(element: KitElement, entry: Entry, finding: Finding): void {
  giveProperties(element, entry, finding);
  element.member.gone = Boolean(entry.despawned || entry.removed);
}
