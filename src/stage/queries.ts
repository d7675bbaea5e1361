// Checks the arguments of the stage's queries, and runs them. A bad argument is a problem, and finds nothing.
import { optionsOf } from '../core/attributes/options.js';
import { boolean, direction, number, parser, vector } from '../core/attributes/parsers.js';
import { idIn, reference } from '../core/elements/references.js';
import type { Runtime } from '../core/runtime/runtime.js';
import type { Vector } from '../math/vector.js';
import { PhysicsSystem } from '../physics/physics-system.js';
import { matching } from '../physics/queries/nearest.js';
import { filterOf, raycast, type RayHit, type SweepOptions } from '../physics/queries/raycast.js';
import { internals } from '../physics/rapier/engine.js';
import { SceneElement } from '../scene/scene-element.js';

const FILTERS = ['ignore', 'match', 'zones'] as const;
const OPTIONS = {
  overlap: FILTERS,
  raycast: ['maxDistance', ...FILTERS],
  sweep: ['radius', 'maxDistance', ...FILTERS],
} as const;
const DEFAULT_SWEEP_RADIUS = 0.5;
const METRES = number({ min: 0 });

/** Accepts a list with empty entries, such as `[hero, heldCrate]` while nothing is held. */
const ELEMENTS = parser('an element, or a list of elements, to ignore', (input) => {
  const isList = typeof input === 'object' && !(input instanceof Element) && Symbol.iterator in Object(input);
  const items = (isList ? [...(input as Iterable<unknown>)] : [input]).filter(Boolean);
  return items.every((item) => item instanceof Element) ? items : undefined;
});

function readReach({ stage }: Runtime, method: string, input: unknown): number | undefined {
  return (input ?? Infinity) === Infinity ? Infinity : stage['argument'](method, METRES, input);
}

function readOptions(runtime: Runtime, method: keyof typeof OPTIONS, input: unknown): SweepOptions | null {
  const { stage } = runtime;
  const given = optionsOf(stage, method, input, OPTIONS[method]);
  const radius = method === 'sweep' ? stage['argument'](method, METRES, given.radius ?? DEFAULT_SWEEP_RADIUS) : 0;
  const maxDistance = readReach(runtime, method, given.maxDistance);
  const ignore = stage['argument'](method, ELEMENTS, given.ignore);
  const match = stage['argument'](method, reference(), given.match ?? '');
  if (radius === undefined || maxDistance === undefined || !ignore || match === undefined) return null;
  return { radius, maxDistance, ignore, match: match ?? undefined, zones: boolean().parse(given.zones) };
}

function readPoint({ stage }: Runtime, method: string, input: unknown): Vector | undefined {
  return input instanceof SceneElement ? input.worldPosition : stage['argument'](method, vector(), input);
}

export function cast(
  runtime: Runtime,
  method: 'raycast' | 'sweep',
  origin: unknown,
  toward: unknown,
  options: unknown,
): RayHit | null {
  const from = runtime.stage['argument'](method, vector(), origin);
  const along = runtime.stage['argument'](method, direction(), toward);
  const checked = readOptions(runtime, method, options);
  if (!from || !along || !checked) return null;
  runtime.commit();
  const physics = runtime.existing(PhysicsSystem);
  return physics ? raycast(physics, from, along, checked) : null;
}

export function overlap(runtime: Runtime, centre: unknown, radius: unknown, options: unknown): SceneElement[] {
  runtime.commit();
  const at = readPoint(runtime, 'overlap', centre);
  const reach = runtime.stage['argument']('overlap', METRES, radius);
  const checked = readOptions(runtime, 'overlap', options);
  const world = runtime.existing(PhysicsSystem)?.world;
  if (!at || reach === undefined || !checked || !world) return [];
  const accepts = filterOf(checked, ({ element }) => element !== centre && !element.asPlane);
  return [...new Set(internals.loaded.overlapBall(world, at, reach, accepts).map(({ element }) => element))];
}

export function nearest(runtime: Runtime, selector: unknown, point: unknown, radius: unknown): SceneElement | null {
  runtime.commit();
  const text = runtime.stage['argument']('nearest', reference(), selector);
  const from = readPoint(runtime, 'nearest', point);
  const reach = readReach(runtime, 'nearest', radius);
  if (!text || !from || reach === undefined) return null;
  const name = idIn(text) && CSS.escape(text.replace('#', ''));
  // A bare word is an id or a tag name.
  const css = name ? (text.startsWith('#') ? `#${name}` : `#${name},${name}`) : text;
  const counts = (other: SceneElement & { broken?: unknown }): boolean =>
    other !== point && other.elementRecord.present && other.broken !== true;
  return matching(runtime, css).nearest(from, reach, counts);
}
