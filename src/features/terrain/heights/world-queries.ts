import { toLocal, type Pose } from '../../../math/pose.js';
import { inverse, rotate } from '../../../math/rotation.js';
import { AXES, ZERO, cross, divide, dot, length, normalized, scaled, subtract, vec3 } from '../../../math/vector.js';
import type { Vector } from '../../../math/vector.js';
import type { Grid } from './grid.js';

/** A ray that misses a triangle by this fraction of its size hits it, so that none slips between two. */
const OVERLAP = 1e-9;
const MIN_SCALE = 1e-3;

export interface GridHit {
  /** In lengths of the ray's direction. */
  readonly distance: number;
  readonly triangle: number;
}

/** A pose whose scale is positive, since Rapier cannot mirror or flatten a height field. */
export function unmirrored({ position, rotation, scale }: Pose): Pose {
  return { position, rotation, scale: vec3(...AXES.map((axis) => Math.max(Math.abs(scale[axis]), MIN_SCALE))) };
}

/** Where a ray in the world first meets a grid that stands at `frame`: its top, or with `twoSided` either side. */
export function castAtGrid(
  grid: Grid,
  frame: Pose,
  origin: Vector,
  direction: Vector,
  { limit = Infinity, twoSided = false } = {},
): GridHit | null {
  const from = toLocal(frame, origin);
  const ray = divide(rotate(direction, inverse(frame.rotation)), frame.scale);
  const across = length(vec3(grid.width, Math.abs(grid.highest) + Math.abs(grid.lowest), grid.depth));
  const reach = Math.min(limit, (length(from) + across) / length(ray));
  let first: GridHit | null = null;
  for (const triangle of grid.sweep(from, ZERO, scaled(ray, reach))) {
    const [a, b, c] = grid.cornersOf(triangle);
    const [u, v, toCorner] = [subtract(b, a), subtract(c, a), subtract(a, from)];
    const [normal, aside] = [cross(u, v), cross(toCorner, ray)];
    const facing = dot(normal, ray);
    const [distance, s, t] = [dot(normal, toCorner) / facing, dot(v, aside) / facing, -dot(u, aside) / facing];
    const hits =
      (twoSided || facing < 0) && distance >= 0 && distance <= limit && Math.min(s, t, 1 - s - t) >= -OVERLAP;
    if (hits && distance < (first?.distance ?? Infinity)) first = { distance, triangle };
  }
  return first;
}

export function worldNormalOf(grid: Grid, { rotation, scale }: Pose, triangle: number): Vector {
  return normalized(rotate(divide(grid.normalOf(triangle), scale), rotation));
}

/** The height and the triangle of a grid that stands at `frame`, at a place in the world. Null past its edges. */
export function surfaceAt(grid: Grid, frame: Pose, x: number, z: number): { y: number; triangle: number } | null {
  const { position, rotation, scale } = frame;
  if (rotation.x || rotation.z) {
    const top = position.y + length(scale) * (grid.width + grid.depth + Math.abs(grid.highest) + Math.abs(grid.lowest));
    const hit = castAtGrid(grid, frame, vec3(x, top, z), vec3(0, -1, 0));
    return hit && { y: top - hit.distance, triangle: hit.triangle };
  }
  const local = toLocal(frame, vec3(x, position.y, z));
  const y = grid.heightAt(local.x, local.z);
  return y === null ? null : { y: position.y + y * scale.y, triangle: grid.triangleAt(local.x, local.z) };
}
