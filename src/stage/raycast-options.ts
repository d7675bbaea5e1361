import { optionsOf } from '../core/attributes/options.js';
import { boolean, number, parser } from '../core/attributes/parsers.js';
import type { KitElement } from '../core/elements/element.js';
import { reference } from '../core/elements/references.js';
import type { RaycastOptions } from '../physics/queries/raycast.js';

const NAMES = ['maxDistance', 'ignore', 'match', 'zones'] as const;
const METRES = number({ min: 0 });

/** Accepts a list with empty entries, such as `[hero, heldCrate]` while nothing is held. */
const ELEMENTS = parser('an element, or a list of elements, to ignore', (input) => {
  const isList = typeof input === 'object' && !(input instanceof Element) && Symbol.iterator in Object(input);
  const items = (isList ? [...(input as Iterable<unknown>)] : [input]).filter(Boolean);
  return items.every((item) => item instanceof Element) ? items : undefined;
});

/** Validates the options of `stage.raycast`. For a bad value, reports a problem and returns null. */
export function readRaycastOptions(stage: KitElement, input: unknown): RaycastOptions | null {
  const given = optionsOf(stage, 'raycast', input, NAMES);
  const reach = given.maxDistance ?? Infinity;
  const maxDistance = reach === Infinity ? Infinity : stage['argument']('raycast', METRES, reach);
  const ignore = stage['argument']('raycast', ELEMENTS, given.ignore);
  const match = stage['argument']('raycast', reference(), given.match ?? '');
  if (maxDistance === undefined || !ignore || match === undefined) return null;
  return { maxDistance, ignore, match: match ?? undefined, zones: boolean().parse(given.zones) };
}
