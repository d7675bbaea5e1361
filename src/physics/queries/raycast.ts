import { matchesFilter } from '../../core/elements/references.js';
import { isWithin } from '../../core/elements/tree.js';
import { toLocal } from '../../math/pose.js';
import { rotate } from '../../math/rotation.js';
import { AXES, ONE, add, addScaled, copy, frozen, subtract, vec3, type Vector } from '../../math/vector.js';
import type { SceneElement } from '../../scene/scene-element.js';
import type { Body } from '../bodies/body.js';
import type { PhysicsSystem } from '../physics-system.js';
import { MAX_RAY_DISTANCE } from '../rapier/workarounds/size-limits.js';
import { castRay, type BodyHit } from '../rapier/workarounds/unindexed-queries.js';

export interface RaycastOptions {
  /** The length of the ray in metres. The default is no limit. */
  maxDistance?: number;
  /** Elements that the ray passes through, including their descendants. */
  ignore?: Element | readonly Element[];
  /** An id or a CSS selector: the ray passes through everything else. */
  match?: string;
  /** Zones, and props with `no-collide`, stop the ray too. */
  zones?: boolean;
}

export interface RayHit {
  readonly element: SceneElement;
  readonly point: Vector;
  readonly normal: Vector;
  /** Metres from the ray's origin. */
  readonly distance: number;
}

/** Casts at a ground plane's box without Rapier, which a stage that has only ground planes does not load. */
function castAtGround(body: Body, origin: Vector, direction: Vector, limit: number): BodyHit[] {
  const box = body.owner.desc()?.shapes.at(0);
  if (!box) return [];
  const { position, rotation } = body.node.world;
  const frame = { position: add(position, rotate(box.position, rotation)), rotation, scale: copy(ONE) };
  const from = toLocal(frame, origin);
  const along = subtract(toLocal(frame, add(origin, direction)), from);
  let [enter, leave] = [0, limit];
  let normal = vec3();
  for (const axis of AXES) {
    const half = box.size[axis] / 2;
    if (!along[axis] && Math.abs(from[axis]) > half) return [];
    if (!along[axis]) continue;
    const side = Math.sign(along[axis]);
    const near = (-side * half - from[axis]) / along[axis];
    if (near > enter) [enter, normal] = [near, { ...vec3(), [axis]: -side }];
    leave = Math.min(leave, (side * half - from[axis]) / along[axis]);
  }
  return enter <= leave ? [{ body, normal: rotate(normal, rotation), distance: enter }] : [];
}

/** Returns the first hit along a ray. `direction` must be a unit vector. */
export function raycast(
  physics: PhysicsSystem,
  origin: Vector,
  direction: Vector,
  options: RaycastOptions,
  stops: (body: Body) => boolean = () => true,
): RayHit | null {
  const { maxDistance = MAX_RAY_DISTANCE, ignore = [], match, zones = false } = options;
  const limit = Math.min(maxDistance, MAX_RAY_DISTANCE);
  const ignored = [ignore].flat();
  const accepts = (body: Body): boolean =>
    body.element.elementRecord.present &&
    (zones || !body.handles?.desc.sensor) &&
    stops(body) &&
    !ignored.some((other) => isWithin(body.element, other)) &&
    (!match || matchesFilter(body.element.runtime.stage, match, body.element));
  const found = physics.world
    ? castRay(physics.world, origin, direction, limit, accepts)
    : [...physics.bodies]
        .filter((body) => body.passive && body.wanted && accepts(body))
        .flatMap((body) => castAtGround(body, origin, direction, limit));
  const first = found.sort((a, b) => a.distance - b.distance).at(0);
  if (!first) return null;
  const { body, normal, distance } = first;
  return {
    element: body.element,
    point: frozen(addScaled(origin, direction, distance)),
    normal: frozen(normal),
    distance,
  };
}
