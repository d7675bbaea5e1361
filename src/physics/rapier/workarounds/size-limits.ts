/**
 * Metres of thickness for a flat shape.
 *
 * Fault: a box with a side of 0 has no volume and no inertia, so it cannot rotate.
 */
export const FLAT_THICKNESS = 0.02;
/** Metres. No side of a collider is shorter, for the same reason. */
export const MIN_SIDE = 0.001;

// The rest are precautions that keep zero and infinity out of Rapier. No fault is known in 0.20 without them.

export const MIN_ROPE_LENGTH = 0.001;
export const MIN_SEGMENT_HALF_LENGTH = 1e-4;
/** Stands for a ray with no limit, and is still finite as a 32-bit float. */
export const MAX_RAY_DISTANCE = 1e30;
