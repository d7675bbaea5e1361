import { AXES, addScaled, clamp, length, scaled, subtract, vec3, type Vec3, type Vector } from './vector.js';

/** Below this distance the segment counts as inside the box, and the nearest point no longer gives the normal. */
const INSIDE = 1e-9;

export interface Nearest {
  /** Negative when the segment is inside the box: minus the penetration depth. */
  readonly distance: number;
  /** On the box. */
  readonly point: Vec3;
  /** Out of the box, toward the segment. */
  readonly normal: Vec3;
}

const beyond = (value: number, half: number): number => value - clamp(value, -half, half);

/**
 * Half the derivative of the squared distance to the box, at `t` along the segment. It never decreases as `t` grows.
 */
function slopeAt(t: number, centre: Vector, arm: Vector, half: Vector): number {
  return (
    arm.x * beyond(centre.x + arm.x * t, half.x) +
    arm.y * beyond(centre.y + arm.y * t, half.y) +
    arm.z * beyond(centre.z + arm.z * t, half.z)
  );
}

/** The slope is linear between the places where the segment crosses the plane of a face, so its root is exact. */
function nearestAlong(centre: Vector, arm: Vector, half: Vector): number {
  let [low, high] = [-1, 1];
  let [atLow, atHigh] = [slopeAt(low, centre, arm, half), slopeAt(high, centre, arm, half)];
  if (atLow >= 0) return low;
  if (atHigh <= 0) return high;
  for (const axis of AXES) {
    for (let side = -1; side <= 1; side += 2) {
      const t = (side * half[axis] - centre[axis]) / arm[axis];
      if (!(t > low && t < high)) continue;
      const slope = slopeAt(t, centre, arm, half);
      if (slope < 0) [low, atLow] = [t, slope];
      else [high, atHigh] = [t, slope];
    }
  }
  return low + ((high - low) * atLow) / (atLow - atHigh);
}

/** The closest approach of the segment `centre ± arm` to a box centred on the origin, whose sides may be 0. */
export function nearestOnBox(centre: Vector, arm: Vector, half: Vector): Nearest {
  const own = addScaled(centre, arm, nearestAlong(centre, arm, half));
  const point = vec3(clamp(own.x, -half.x, half.x), clamp(own.y, -half.y, half.y), clamp(own.z, -half.z, half.z));
  const distance = length(subtract(own, point, own));
  if (distance > INSIDE) return { distance, point, normal: scaled(own, 1 / distance, own) };
  const depths = AXES.map((axis) => half[axis] + Math.abs(arm[axis]) - Math.abs(centre[axis]));
  const depth = Math.min(...depths);
  const axis = AXES[depths.indexOf(depth)];
  const normal = vec3();
  normal[axis] = centre[axis] < 0 ? -1 : 1;
  point[axis] = normal[axis] * half[axis];
  return { distance: -depth, point, normal };
}
