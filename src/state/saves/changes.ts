import { declarationsOf } from '../../core/attributes/attribute.js';
import type { KitElement } from '../../core/elements/element.js';
import { sameData } from '../../core/snapshots/same-data.js';
import { PrefabCopy } from '../../scene/prefabs/prefab-copy.js';
import { PrefabSystem } from '../../scene/prefabs/prefab-system.js';
import { SceneElement } from '../../scene/scene-element.js';
import type { ElementEntry } from './entry.js';
import { data } from './schema/data.js';
import type { ReadContext } from './schema/schema.js';

function applyStart(element: KitElement, { start }: ElementEntry, context: ReadContext): void {
  if (!start) return;
  for (const [name, json] of start) {
    const declaration = declarationsOf(element.constructor).get(name);
    const value = declaration?.parser.parse(data.read(json, context));
    if (declaration?.live) declaration.store(element, value ?? declaration.initial);
  }
  if (!(element instanceof SceneElement)) return;
  element.takeStartPose();
  element.takePlaneStart();
}

function applyParameters(copy: PrefabCopy, { parameters = new Map(), rewritten }: ElementEntry): void {
  const { prefabContent, elementRecord } = copy;
  const saved = Object.fromEntries(parameters);
  if (!(rewritten || elementRecord.properties.rewritten) || sameData(saved, prefabContent.parameters)) return;
  elementRecord.properties.rewritten = true;
  prefabContent.parameters = saved;
  elementRecord.host?.system(PrefabSystem).refresh(copy);
}

function applyProperties(element: KitElement, { properties }: ElementEntry, context: ReadContext): void {
  for (const [name, json] of properties ?? []) {
    const declaration = declarationsOf(element.constructor).get(name);
    if (declaration && !declaration.setting)
      element.elementRecord.properties.write(declaration, data.read(json, context), 'property');
    else
      element.elementRecord.report({
        attribute: name,
        text: 'the save has a value for it, which this tag does not take.',
      });
  }
}

/**
 * Applies the saved values that decide an element's content. It stays enabled for now, so that it instantiates all of
 * it.
 */
export function prepare(element: KitElement, entry: ElementEntry, context: ReadContext): void {
  applyStart(element, entry, context);
  applyProperties(element, entry, context);
  if (entry.properties?.has('disabled')) element.disabled = false;
  if (element instanceof PrefabCopy) applyParameters(element, entry);
}

/** Applies the final properties. Call it once all elements are matched, since a property may reference one. */
export function finish(element: KitElement, entry: ElementEntry, context: ReadContext): void {
  applyProperties(element, entry, context);
  element.elementRecord.gone = Boolean(entry.despawned || entry.removed);
}
