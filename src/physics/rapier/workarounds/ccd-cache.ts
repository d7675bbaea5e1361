import type { World } from '@dimforge/rapier3d-compat';
import type { Rapier } from '../engine.js';

/**
 * Call before a step if a collider was added or removed, or a fixed one moved.
 *
 * Fault: Rapier's CCD solver caches the colliders that fast bodies may hit, and refreshes the cache only if a body is
 * fast in the same step as the change. A body that becomes fast later tunnels through new colliders, and a removed
 * collider makes Rapier panic. A new solver starts with no cache.
 */
export function resetCcdCache(rapier: Rapier, world: World): void {
  world.ccdSolver.free();
  world.ccdSolver = new rapier.CCDSolver();
}
