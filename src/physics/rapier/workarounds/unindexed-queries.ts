// Fault: Rapier updates the index that its scene queries use only during a step. Until the next step, they miss a
// collider that was added or teleported. These queries test the bodies in `PhysicsWorld.unindexed` one by one.
import { ONE, scaled, type Vector } from '../../../math/vector.js';
import type { Body } from '../../bodies/body.js';
import type { PhysicsWorld } from '../world.js';

export interface BodyHit {
  readonly body: Body;
  readonly normal: Vector;
  readonly distance: number;
}

/** Returns the nearest hit in Rapier's index, and every hit on a fixed mesh or an unindexed body, unsorted. */
export function castRay(
  world: PhysicsWorld,
  origin: Vector,
  direction: Vector,
  maxDistance: number,
  accepts: (body: Body) => boolean,
): BodyHit[] {
  const ray = new world.rapier.Ray(origin, direction);
  const hits: BodyHit[] = [];
  const separate: [Body, number][] = [];
  const hit = world.raw.castRayAndGetNormal(
    ray,
    maxDistance,
    true,
    undefined,
    undefined,
    undefined,
    undefined,
    ({ handle }) => {
      const body = world.bodyOf(handle);
      if (!body || world.unindexed.has(body) || world.level.wholeOf(handle) !== undefined || !accepts(body))
        return false;
      if (!world.level.fixedMeshOf(handle)) return true;
      separate.push([body, handle]);
      return false;
    },
  );
  const indexed = hit && world.bodyOf(hit.collider.handle);
  if (indexed) hits.push({ body: indexed, normal: hit.normal, distance: hit.timeOfImpact });
  for (const body of world.unindexed)
    for (const handle of accepts(body) ? (body.handles?.colliders ?? []) : []) separate.push([body, handle]);
  for (const [body, handle] of separate) {
    const own = world.geometryOf(handle).castRayAndGetNormal(ray, maxDistance, true);
    if (own) hits.push({ body, normal: own.normal, distance: own.timeOfImpact });
  }
  return hits;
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
