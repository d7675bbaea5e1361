import { matchesFilter } from '../../core/elements/references.js';
import { isWithin } from '../../core/elements/tree.js';
import { toLocal } from '../../math/pose.js';
import { rotate } from '../../math/rotation.js';
import { AXES, ONE, add, addScaled, copy, frozen, subtract, vec3, type Vector } from '../../math/vector.js';
import type { SceneElement } from '../../scene/scene-element.js';
import type { Body } from '../bodies/body.js';
import type { PhysicsSystem } from '../physics-system.js';
import { internals } from '../rapier/engine.js';
import { MAX_RAY_DISTANCE } from '../rapier/workarounds/size-limits.js';
import { castRay, type BodyHit } from '../rapier/workarounds/unindexed-queries.js';

/** Chooses what a query can find. */
export interface QueryOptions {
  /** Elements to pass over, including their descendants. */
  ignore?: Element | readonly Element[];
  /** An id or a CSS selector: everything else is passed over. */
  match?: string;
  /** Zones, and props with `no-collide`, are found too. */
  zones?: boolean;
}

export interface RaycastOptions extends QueryOptions {
  /** The length of the ray in metres. The default is no limit. */
  maxDistance?: number;
}

export interface SweepOptions extends RaycastOptions {
  /** The ball's radius in metres. The default is 0.5. */
  radius?: number;
}

export interface RayHit {
  readonly element: SceneElement;
  readonly point: Vector;
  readonly normal: Vector;
  /** Metres from the origin to the point or, for a sweep, to where the ball's centre stops. */
  readonly distance: number;
}

/** Casts at a ground plane's box without Rapier, which a stage that has only ground planes does not load. */
function castAtGround(body: Body, origin: Vector, direction: Vector, radius: number, limit: number): BodyHit[] {
  const box = body.owner.desc()?.shapes.at(0);
  if (!box) return [];
  const { position, rotation } = body.node.world;
  const frame = { position: add(position, rotate(box.position, rotation)), rotation, scale: copy(ONE) };
  const from = toLocal(frame, origin);
  const along = subtract(toLocal(frame, add(origin, direction)), from);
  let [enter, leave] = [0, limit];
  let normal = vec3();
  for (const axis of AXES) {
    const half = box.size[axis] / 2 + radius;
    if (!along[axis] && Math.abs(from[axis]) > half) return [];
    if (!along[axis]) continue;
    const side = Math.sign(along[axis]);
    const near = (-side * half - from[axis]) / along[axis];
    if (near > enter) [enter, normal] = [near, { ...vec3(), [axis]: -side }];
    leave = Math.min(leave, (side * half - from[axis]) / along[axis]);
  }
  return enter <= leave ? [{ body, normal: rotate(normal, rotation), distance: enter }] : [];
}

/** Whether a query with these options can find a body. */
export function filterOf(
  { ignore = [], match, zones = false }: QueryOptions,
  passes: (body: Body) => boolean,
): (body: Body) => boolean {
  const ignored = [ignore].flat();
  return (body) =>
    body.element.elementRecord.present &&
    (zones || !body.handles?.desc.sensor) &&
    passes(body) &&
    !ignored.some((other) => isWithin(body.element, other)) &&
    (!match || matchesFilter(body.element.runtime.stage, match, body.element));
}

/** Returns the first hit along a ray or, with a `radius`, along a ball's path. `direction` must be a unit vector. */
export function raycast(
  { world, bodies }: PhysicsSystem,
  origin: Vector,
  direction: Vector,
  options: SweepOptions,
  stops: (body: Body) => boolean = () => true,
): RayHit | null {
  const { maxDistance = MAX_RAY_DISTANCE, radius = 0 } = options;
  const limit = Math.min(maxDistance, MAX_RAY_DISTANCE);
  const accepts = filterOf(options, stops);
  const found = !world
    ? [...bodies]
        .filter((body) => body.passive && body.wanted && accepts(body))
        .flatMap((body) => castAtGround(body, origin, direction, radius, limit))
    : radius
      ? internals.loaded.castBall(world, origin, direction, radius, limit, accepts)
      : castRay(world, origin, direction, limit, accepts);
  const first = found.sort((a, b) => a.distance - b.distance).at(0);
  if (!first) return null;
  const { body, normal, distance } = first;
  const reached = addScaled(origin, direction, distance);
  return {
    element: body.element,
    point: frozen(radius && distance ? addScaled(reached, normal, -radius) : reached),
    normal: frozen(normal),
    distance,
  };
}
