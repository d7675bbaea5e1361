// Fault: Rapier updates the index that its scene queries use only during a step. Until the next step, they miss a
// collider that was added or teleported. These queries test the bodies in `PhysicsWorld.unindexed` one by one.
import { ONE, scaled, type Vector } from '../../../math/vector.js';
import type { Body } from '../../bodies/body.js';
import type { Collider, PhysicsWorld } from '../world.js';
import { castPastEdges } from './edge-rays.js';

export interface Hit {
  readonly normal: Vector;
  readonly distance: number;
}

export interface BodyHit extends Hit {
  readonly body: Body;
}

/**
 * Returns the nearest hit in Rapier's index, and every hit on a fixed mesh or an unindexed body, unsorted.
 * @param castAtIndex - Casts through Rapier's index, at the colliders that pass the filter.
 * @param castAt - Casts at one collider.
 */
export function castThrough(
  world: PhysicsWorld,
  accepts: (body: Body) => boolean,
  castAtIndex: (filter: (collider: Collider) => boolean) => [Collider, Hit] | null,
  castAt: (collider: Collider, handle: number) => Hit | null,
): BodyHit[] {
  const hits: BodyHit[] = [];
  const separate: [Body, number][] = [];
  const first = castAtIndex(({ handle }) => {
    const body = world.bodyOf(handle);
    if (!body || world.unindexed.has(body) || world.level.wholeOf(handle) !== undefined || !accepts(body)) return false;
    if (!world.level.fixedMeshOf(handle)) return true;
    separate.push([body, handle]);
    return false;
  });
  const indexed = first && world.bodyOf(first[0].handle);
  if (indexed) hits.push({ body: indexed, ...first[1] });
  for (const body of world.unindexed)
    for (const handle of accepts(body) ? (body.handles?.colliders ?? []) : []) separate.push([body, handle]);
  for (const [body, handle] of separate) {
    const hit = castAt(world.geometryOf(handle), handle);
    if (hit) hits.push({ body, ...hit });
  }
  return hits;
}

/** Casts a ray with `castThrough`. */
export function castRay(
  world: PhysicsWorld,
  origin: Vector,
  direction: Vector,
  maxDistance: number,
  accepts: (body: Body) => boolean,
): BodyHit[] {
  const ray = new world.rapier.Ray(origin, direction);
  const none = undefined;
  return castThrough(
    world,
    accepts,
    (filter) => {
      const hit = world.raw.castRayAndGetNormal(ray, maxDistance, true, none, none, none, none, filter);
      return hit && [hit.collider, { normal: hit.normal, distance: hit.timeOfImpact }];
    },
    (collider, handle) => {
      const castFrom = (start: Vector): Hit | null => {
        const hit = collider.castRayAndGetNormal(new world.rapier.Ray(start, direction), maxDistance, true);
        return hit && { normal: hit.normal, distance: hit.timeOfImpact };
      };
      const mesh = world.level.fixedMeshOf(handle);
      return mesh && !mesh.source.field ? castPastEdges(origin, castFrom) : castFrom(origin);
    },
  );
}

/** Adds to `found` each body with a collider that passes `test`. Indexed colliders outside the cube are not tested. */
export function collectBodies(
  world: PhysicsWorld,
  centre: Vector,
  halfSide: number,
  found: Set<Body>,
  test: (collider: number, body: Body) => boolean,
): void {
  const near = [...world.unindexed].flatMap((body) => body.handles?.colliders ?? []);
  for (const { handle } of world.collidersNear(centre, scaled(ONE, halfSide))) near.push(handle);
  for (const handle of near) {
    const body = world.bodyOf(handle);
    if (body && !found.has(body) && test(handle, body)) found.add(body);
  }
}
