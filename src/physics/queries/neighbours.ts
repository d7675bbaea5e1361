import type { Collider } from '@dimforge/rapier3d-compat';
import { ONE, distance, scaled, type Vector } from '../../math/vector.js';
import { bySerial, type Body } from '../bodies/body.js';
import { reachOf } from '../colliders/collider-shape.js';
import type { PhysicsSystem } from '../physics-system.js';
import type { PhysicsWorld } from '../rapier/world.js';

/** Metres between two colliders that still count as touching. */
const TOUCHING = 0.02;

/** Adds to `found` the bodies with a collider that is within a cube and passes `test`. */
function search(
  world: PhysicsWorld,
  centre: Vector,
  reach: number,
  found: Set<Body>,
  test: (collider: Collider, body: Body) => boolean,
): void {
  const near = [...world.unindexed].flatMap((body) => body.handles?.colliders ?? []);
  for (const { handle } of world.collidersNear(centre, scaled(ONE, reach))) near.push(handle);
  for (const handle of near) {
    const body = world.bodyOf(handle);
    if (body && !found.has(body) && test(world.raw.getCollider(handle), body)) found.add(body);
  }
}

/** The `wanted` bodies that touch one, in the order that they joined. Fixed ones count, which have no contacts. */
export function neighboursOf(body: Body, wanted: (other: Body) => boolean): Body[] {
  const { handles } = body;
  const world = body.physics?.world;
  if (!handles || !world) return [];
  const found = new Set([body]);
  handles.colliders.forEach((handle, i) => {
    const own = world.raw.getCollider(handle);
    search(
      world,
      own.translation(),
      reachOf(handles.desc.shapes[i]) + TOUCHING,
      found,
      (other, owner) => wanted(owner) && own.contactCollider(other, TOUCHING) !== null,
    );
  });
  found.delete(body);
  return [...found].sort(bySerial);
}

/** The bodies that have any part within a ball, in the order that they joined. */
export function bodiesWithin({ world }: PhysicsSystem, centre: Vector, radius: number): Body[] {
  const found = new Set<Body>();
  const reaches = (collider: Collider): boolean => {
    const nearest = collider.projectPoint(centre, true);
    return nearest !== null && distance(nearest.point, centre) <= radius;
  };
  if (world) search(world, centre, radius, found, reaches);
  return [...found].sort(bySerial);
}
