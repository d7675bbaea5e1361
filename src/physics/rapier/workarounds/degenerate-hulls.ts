import type { Collider } from '@dimforge/rapier3d-compat';

/** A hull is flat if its volume is at most this fraction of its bounding box's. */
const MIN_HULL_FILL = 1e-4;

/**
 * Runs `create`, which builds a collider from a model's points, and returns null if it throws.
 *
 * Fault: for collinear points `ColliderDesc.convexHull()` does not return null. `createCollider()` throws instead. The
 * world stays usable.
 */
export function tryCreateCollider(create: () => Collider | null): Collider | null {
  try {
    return create();
  } catch {
    return null;
  }
}

/** Fault: Rapier accepts coplanar points, and builds a hull that has no volume and therefore no mass. */
export function hasVolume(hull: Collider, boundingVolume: number): boolean {
  return hull.volume() > MIN_HULL_FILL * boundingVolume;
}
