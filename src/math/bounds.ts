import { toWorld, type Pose } from './pose.js';
import { lerp, set, subtract, vec3, type Vec3, type Vector } from './vector.js';

/** An axis-aligned bounding box. */
export interface Bounds {
  readonly min: Vec3;
  readonly max: Vec3;
}

export function emptyBounds(): Bounds {
  return { min: vec3(Infinity, Infinity, Infinity), max: vec3(-Infinity, -Infinity, -Infinity) };
}

export function isEmpty({ min, max }: Bounds): boolean {
  return min.x > max.x;
}

export function enclose(bounds: Bounds, { x, y, z }: Vector): Bounds {
  const { min, max } = bounds;
  set(min, Math.min(min.x, x), Math.min(min.y, y), Math.min(min.z, z));
  set(max, Math.max(max.x, x), Math.max(max.y, y), Math.max(max.z, z));
  return bounds;
}

/** The bounds of a flat list of x, y, z. */
export function boundsOf(points: ArrayLike<number>, bounds = emptyBounds()): Bounds {
  const point = vec3();
  for (let i = 0; i < points.length; i += 3) enclose(bounds, set(point, points[i], points[i + 1], points[i + 2]));
  return bounds;
}

export function centreOf({ min, max }: Bounds): Vec3 {
  return lerp(min, max, 0.5);
}

export function sizeOf({ min, max }: Bounds): Vec3 {
  return subtract(max, min);
}

/** The eight corners, transformed by `frame` when there is one. */
export function cornersOf({ min, max }: Bounds, frame?: Pose): Vec3[] {
  const corners: Vec3[] = [];
  for (let i = 0; i < 8; i++) {
    const corner = vec3(i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z);
    corners.push(frame ? toWorld(frame, corner, corner) : corner);
  }
  return corners;
}
