import { vector } from '../../../core/attributes/parsers.js';
import type { Stage } from '../../../core/runtime/runtime.js';
import { instanceRoots } from '../../../scene/prefabs/prefab-content.js';
import { canonicalText } from '../../files/description.js';
import type { SaveFile } from '../file.js';
import { outlinePage, outlineRemoved, outlineSave, type Outline } from './outline.js';
import { bagOf, countShared, overlap, sizeOf, sourceFileOf, type Bag } from './similarity.js';

/** With this many elements in common, two pages are one game even if all their variables were renamed. */
const ENOUGH_SHARED_ELEMENTS = 4;

/** Identifies a game that has no `save-key`. It contains nothing cosmetic. */
export interface Fingerprint {
  /** `tags`, `places` and `idsOrPlaces` have an item for each element directly in the stage or in its groups. */
  readonly tags: Bag;
  readonly places: Bag;
  readonly idsOrPlaces: Bag;
  /** Ids at any depth, and the names of variables. */
  readonly names: Bag;
  readonly variables: Bag;
  /** The levels, maps and scripts that the game starts with. */
  readonly files: Bag;
}

function fingerprintOf(topLevel: readonly Outline[]): Fingerprint {
  const descend = (outlines: readonly Outline[], into: (outline: Outline) => boolean): Outline[] =>
    outlines.flatMap((outline) => [outline, ...(into(outline) ? descend(outline.parts, into) : [])]);
  const own = topLevel.filter(({ type }) => type && !type.cosmetic);
  const all = descend(own, () => true);
  const scene = descend(own, ({ tag }) => tag === 'scene-group');
  const variables = all.flatMap(({ hints, traits }) => traits.get(hints.variableKey ?? '') ?? []);
  // Positions set as properties are often random, so only attributes count.
  const placeOf = ({ tag, attributes, traits }: Outline): string =>
    [
      tag,
      canonicalText(vector().parse(attributes.get('position')) ?? ''),
      attributes.get('at'),
      traits.get('name'),
    ].join();
  return {
    tags: bagOf(scene.map(({ tag }) => tag)),
    places: bagOf(scene.map(placeOf)),
    idsOrPlaces: bagOf(scene.map((outline) => (outline.id ? `${outline.tag}#${outline.id}` : placeOf(outline)))),
    names: bagOf([...variables, ...all.flatMap(({ tag, id }) => (id ? `${tag}#${id}` : []))]),
    variables: bagOf(variables),
    files: bagOf(all.flatMap((outline) => sourceFileOf(outline) || [])),
  };
}

export function fingerprintSave(file: SaveFile): Fingerprint {
  const spawned = new Set(file.spawns.map(({ element }) => element));
  return fingerprintOf(outlineSave(file)[0].children.filter(({ key }) => !spawned.has(key)));
}

/** @param withRemoved - Whether to count what the page has removed during play. */
export function fingerprintPage(stage: Stage, file?: SaveFile, withRemoved = false): Fingerprint {
  const children = outlinePage(stage, file).get(stage)?.children ?? [];
  return fingerprintOf([
    ...children.filter(({ key }) => !instanceRoots.has(key)),
    ...(withRemoved ? outlineRemoved(stage) : []),
  ]);
}

/** How alike two games are, from 0 to 1. It is 0 if they are different games. */
export function resemblance(a: Fingerprint, b: Fingerprint): number {
  const withoutPlanes = ({ tags }: Fingerprint): Bag => new Map([...tags].filter(([tag]) => !tag.endsWith('-plane')));
  if (!overlap(withoutPlanes(a), withoutPlanes(b))) return 0;
  const shared = Math.max(countShared(a.places, b.places), countShared(a.idsOrPlaces, b.idsOrPlaces));
  if (!overlap(a.variables, b.variables) && shared < ENOUGH_SHARED_ELEMENTS) return 0;
  const elements = Math.max(overlap(a.places, b.places), overlap(a.idsOrPlaces, b.idsOrPlaces));
  const names = overlap(a.names, b.names);
  const sameNames = countShared(a.names, b.names) > 0 && Math.min(names, overlap(a.tags, b.tags)) >= 1 / 2;
  const sameTags = sizeOf(a.tags) === sizeOf(b.tags) && overlap(a.tags, b.tags) === 1;
  return elements >= 1 / 3 || sameNames || sameTags ? (elements + names + overlap(a.files, b.files)) / 3 : 0;
}
