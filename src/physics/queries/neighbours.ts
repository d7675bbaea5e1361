import { distance, type Vector } from '../../math/vector.js';
import { bySerial, type Body } from '../bodies/body.js';
import { reachOf } from '../colliders/collider-shape.js';
import type { PhysicsSystem } from '../physics-system.js';
import { collectBodies } from '../rapier/workarounds/unindexed-queries.js';
import type { PhysicsWorld } from '../rapier/world.js';

/** Metres between two colliders that still count as touching. */
const CONTACT_MARGIN = 0.02;

function touch(world: PhysicsWorld, first: number, second: number): boolean {
  const [a, b] = [first, second].map((handle) => {
    const mesh = world.level.fixedMeshOf(handle);
    return mesh ? reachOf(mesh.source) : 0;
  });
  if (!a && !b) return world.colliderOf(first).contactCollider(world.colliderOf(second), CONTACT_MARGIN) !== null;
  // A fixed mesh is in another world, so the other shape is copied there. Of two meshes, the smaller is.
  const small = world.geometryOf(a > b ? second : first);
  const [shape, position, rotation] = [small.shape, small.translation(), small.rotation()];
  return world.geometryOf(a > b ? first : second).contactShape(shape, position, rotation, CONTACT_MARGIN) !== null;
}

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
    collectBodies(
      world,
      world.geometryOf(handle).translation(),
      reachOf(handles.desc.shapes[i]) + CONTACT_MARGIN,
      found,
      (other, owner) => accepts(owner) && touch(world, handle, other),
    );
  });
  found.delete(body);
  return [...found].sort(bySerial);
}

/** The bodies that intersect a sphere, in the order that they were added. */
export function bodiesWithin({ world }: PhysicsSystem, centre: Vector, radius: number): Body[] {
  const found = new Set<Body>();
  const reaches = (collider: number): boolean => {
    const nearest = world?.geometryOf(collider).projectPoint(centre, true);
    return !!nearest && distance(nearest.point, centre) <= radius;
  };
  if (world) collectBodies(world, centre, radius, found, reaches);
  return [...found].sort(bySerial);
}
