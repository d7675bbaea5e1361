// Queries on single colliders. They do not use Rapier's index, so they also work on unindexed colliders.
import type { Collider, RayIntersection, ShapeCastHit, ShapeContact } from '@dimforge/rapier3d-compat';
import { NO_ROTATION } from '../../math/rotation.js';
import { ZERO, add, copy, length, lerp, scaled, vec3, type Vector } from '../../math/vector.js';
import { MIN_SEGMENT_HALF_LENGTH } from './workarounds/size-limits.js';
import type { PhysicsWorld } from './world.js';

export interface ContactGeometry {
  readonly point: Vector;
  /** From the second collider toward the first. */
  readonly normal: Vector;
  readonly depth: number;
}

/** Metres within which two colliders are searched for their nearest points, if their manifolds have no points left. */
const SEARCH_DISTANCE = 1;
const DOWN = vec3(0, -1, 0);

const sum = vec3();
const deepest = vec3();
const scratch = vec3();

/**
 * The mean of two colliders' contact points, and the normal of the deepest one. Null if they are far apart.
 * The vectors are valid until the next call.
 */
export function contactBetween(world: PhysicsWorld, first: number, second: number): ContactGeometry | null {
  copy(ZERO, sum);
  copy(ZERO, deepest);
  let count = 0;
  let nearest = Infinity;
  world.raw.narrowPhase.contactPair(first, second, world.raw.bodies, (manifold, flipped) => {
    for (let i = manifold.numSolverContacts() - 1; i >= 0; i--, count++)
      add(sum, manifold.solverContactPoint(i, scratch) ?? scratch, sum);
    for (let i = manifold.numContacts() - 1; i >= 0; i--) {
      const gap = manifold.contactDist(i);
      if (gap >= nearest) continue;
      nearest = gap;
      // A manifold's normal points out of its own first collider.
      scaled(manifold.normal(scratch), flipped ? 1 : -1, deepest);
    }
  });
  if (count && length(deepest))
    return { point: scaled(sum, 1 / count, sum), normal: deepest, depth: Math.max(0, -nearest) };
  const near = world.colliderOf(first).contactCollider(world.colliderOf(second), SEARCH_DISTANCE);
  return (
    near && { point: lerp(near.point1, near.point2, 0.5), normal: near.normal2, depth: Math.max(0, -near.distance) }
  );
}

/**
 * The nearest points of a collider and a vertical segment, if they are within `maxDistance`.
 *
 * Fault: the same search with a capsule shape is off by about 1 cm over a box 100 m wide, and 20 cm over one of 1 km.
 * Searching from the capsule's segment and subtracting the radius avoids that.
 */
export function nearestToSegment(
  { rapier }: PhysicsWorld,
  collider: Collider,
  centre: Vector,
  halfLength: number,
  maxDistance: number,
): ShapeContact | null {
  const half = Math.max(halfLength, MIN_SEGMENT_HALF_LENGTH);
  const segment = new rapier.Segment(vec3(0, -half, 0), vec3(0, half, 0));
  return collider.contactShape(segment, centre, NO_ROTATION, maxDistance);
}

/** Where two colliders that each move by their travel first come within `gap`. The hit is in the frame of `own`. */
export function castAt(
  world: PhysicsWorld,
  own: Collider,
  travel: Vector,
  handle: number,
  otherTravel: Vector,
  gap: number,
): Pick<ShapeCastHit, 'time_of_impact' | 'normal1' | 'witness1'> | null {
  const other = world.geometryOf(handle);
  if (!world.level.fixedMeshOf(handle)) return own.castCollider(travel, other, otherTravel, gap, 1, false);
  const hit = other.castShape(otherTravel, own.shape, own.translation(), own.rotation(), travel, gap, 1, false);
  return hit && { time_of_impact: hit.time_of_impact, normal1: hit.normal2, witness1: hit.witness2 };
}

/** Casts a ray straight down at one collider. `timeOfImpact` is in metres, and 0 if `origin` is inside the collider. */
export function castDown(
  { rapier }: PhysicsWorld,
  collider: Collider,
  origin: Vector,
  maxDistance: number,
): RayIntersection | null {
  return collider.castRayAndGetNormal(new rapier.Ray(origin, DOWN), maxDistance, true);
}
