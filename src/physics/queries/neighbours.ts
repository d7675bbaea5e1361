import { distance, type Vector } from '../../math/vector.js';
import { bySerial, type Body } from '../bodies/body.js';
import { reachOf } from '../colliders/collider-shape.js';
import type { PhysicsSystem } from '../physics-system.js';
import { collectBodies } from '../rapier/workarounds/unindexed-queries.js';
import type { Collider } from '../rapier/world.js';

/** Metres between two colliders that still count as touching. */
const CONTACT_MARGIN = 0.02;

/**
 * The accepted bodies that touch `body`, in the order that they were added. It also finds pairs of fixed bodies, which
 * have no contacts.
 */
export function neighboursOf(body: Body, accepts: (other: Body) => boolean): Body[] {
  const { handles } = body;
  const world = body.physics?.world;
  if (!handles || !world) return [];
  const found = new Set([body]);
  handles.colliders.forEach((handle, i) => {
    const own = world.colliderOf(handle);
    collectBodies(
      world,
      own.translation(),
      reachOf(handles.desc.shapes[i]) + CONTACT_MARGIN,
      found,
      (other, owner) => accepts(owner) && own.contactCollider(other, CONTACT_MARGIN) !== null,
    );
  });
  found.delete(body);
  return [...found].sort(bySerial);
}

/** The bodies that intersect a sphere, in the order that they were added. */
export function bodiesWithin({ world }: PhysicsSystem, centre: Vector, radius: number): Body[] {
  const found = new Set<Body>();
  const reaches = (collider: Collider): boolean => {
    const nearest = collider.projectPoint(centre, true);
    return nearest !== null && distance(nearest.point, centre) <= radius;
  };
  if (world) collectBodies(world, centre, radius, found, reaches);
  return [...found].sort(bySerial);
}
