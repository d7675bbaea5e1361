import type { Point } from '../../math/vector.js';

/** Many sticks never quite reach 1. */
const FULL_TILT = 0.95;

/**
 * Applies a dead zone to a stick, returning null inside it. The zone is round, so no direction snaps to an axis, and
 * the value grows from 0 at its edge.
 */
export function pastDeadZone(x: number, y: number, deadZone: number): Point | null {
  const tilt = Math.sqrt(x * x + y * y);
  if (!(tilt > deadZone)) return null;
  const scale = Math.min(1, (tilt - deadZone) / (FULL_TILT - deadZone)) / tilt;
  return { x: x * scale, y: y * scale };
}
