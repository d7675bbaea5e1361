import { NO_ROTATION, inverse, quat, rotate, type Rotation } from '../../../math/rotation.js';
import { FORWARD, RIGHT, UP, ZERO, absolute, add, addScaled, dot, set, vec3 } from '../../../math/vector.js';
import type { Vec3, Vector } from '../../../math/vector.js';

/** A convex shape around its origin. Balls and capsules are boxes with sides of 0, inflated by `radius`. */
export interface ConvexShape {
  readonly type: 'box' | 'cylinder' | 'cone' | 'hull';
  /** Half the size of a box that holds it, without `radius`. */
  readonly half: Vector;
  readonly radius: number;
  /** The corners of a hull, as x, y, z. */
  readonly points: readonly number[];
}

export interface Placement {
  readonly position: Vector;
  readonly rotation: Rotation;
}

/** A convex shape in the world. */
export interface Convex extends Placement {
  readonly shape: ConvexShape;
  /** Stretches it to all that it covers while it moves by this much. */
  readonly sweep?: Vector;
}

export const POINT: ConvexShape = { type: 'box', half: ZERO, radius: 0, points: [] };

const local = vec3();
const undo = quat();

/** Half the least thickness of a shape, roughly. */
export function innerRadiusOf({ half, radius }: ConvexShape): number {
  return radius + Math.min(half.x, half.y, half.z);
}

/** Half the size of the axis-aligned box around a rotated shape, plus `margin`. */
export function extentsOf({ half, radius }: ConvexShape, rotation: Rotation, margin: number): Vec3 {
  const extents = vec3(radius + margin, radius + margin, radius + margin);
  addScaled(extents, absolute(rotate(RIGHT, rotation, local), local), half.x, extents);
  addScaled(extents, absolute(rotate(UP, rotation, local), local), half.y, extents);
  return addScaled(extents, absolute(rotate(FORWARD, rotation, local), local), half.z, extents);
}

/**
 * The shape's farthest point in a direction, without its radius.
 * @param shrink - From 0 for the shape itself to 1 for a core with no thickness.
 */
export function supportOf(convex: Convex, direction: Vector, shrink: number, out: Vec3): Vec3 {
  const { type, half, points } = convex.shape;
  const turned = convex.rotation !== NO_ROTATION;
  const { x, y, z } = turned ? rotate(direction, inverse(convex.rotation, undo), local) : direction;
  const inset = shrink * Math.min(half.x, half.y, half.z);
  const keep = 1 - shrink;
  if (type === 'hull') {
    let best = 0;
    for (let i = 0, farthest = -Infinity; i < points.length; i += 3) {
      const along = points[i] * x + points[i + 1] * y + points[i + 2] * z;
      if (along <= farthest) continue;
      farthest = along;
      best = i;
    }
    set(out, points[best] * keep, points[best + 1] * keep, points[best + 2] * keep);
  } else if (type === 'box') {
    set(out, toward(x, half.x - inset), toward(y, half.y - inset), toward(z, half.z - inset));
  } else {
    const across = Math.sqrt(x * x + z * z);
    const rim = (type === 'cone' ? half.x * keep : half.x - inset) / (across || 1);
    if (type === 'cylinder') set(out, x * rim, toward(y, half.y - inset), z * rim);
    else if (2 * y * half.y > across * half.x) set(out, 0, half.y * keep, 0);
    else set(out, x * rim, -half.y * keep, z * rim);
  }
  add(turned ? rotate(out, convex.rotation, out) : out, convex.position, out);
  return convex.sweep && dot(convex.sweep, direction) > 0 ? add(out, convex.sweep, out) : out;
}

function toward(direction: number, size: number): number {
  return direction < 0 ? -size : size;
}
