import { set, type Vec3 } from '../../../math/vector.js';
import type { FreeAxes } from '../../bodies/body.js';

/**
 * Sets the locked components of a velocity to zero, in place.
 *
 * Fault: Rapier's axis locks apply only to forces and impulses. A velocity that is set directly moves or rotates the
 * body along a locked axis.
 */
export function zeroLockedAxes(velocity: Vec3, [x, y, z]: FreeAxes): Vec3 {
  return set(velocity, x ? velocity.x : 0, y ? velocity.y : 0, z ? velocity.z : 0);
}
