import { vec3, type Point, type Vec3 } from '../../../math/vector.js';
import type { Plane } from '../../../scene/transform/planes.js';

/** How a map's cells become 3D. The model's units are tile widths along the plane, and metres out of it. */
export interface Relief {
  readonly kind: Plane['kind'];
  /** A tile, in pixels. */
  readonly cell: Point;
  /** Where blocks begin and end, out of the plane. */
  readonly span: readonly [back: number, front: number];
}

/** A point of the map, in cells and out of its plane, in the model's space. */
export function modelPoint({ kind, cell }: Omit<Relief, 'span'>, column: number, row: number, out: number): Vec3 {
  const down = (row * cell.y) / cell.x;
  return kind === 'ground' ? vec3(column, out, down) : vec3(column, -down, out);
}

/** A point of the model's space in the map's pixels, with `z` for how far it is out of the plane. */
export function mapPixel({ kind, cell }: Omit<Relief, 'span'>, { x, y, z }: Vec3): Vec3 {
  return kind === 'ground' ? vec3(x * cell.x, z * cell.x, y) : vec3(x * cell.x, -y * cell.x, z);
}

/** From the model's units to metres. */
export function stretchOf({ kind }: Relief, tileSize: number): Vec3 {
  return kind === 'ground' ? vec3(tileSize, 1, tileSize) : vec3(tileSize, tileSize, 1);
}
