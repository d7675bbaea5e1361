import { vec3, type Point, type Vec3 } from '../../../math/vector.js';
import type { Plane } from '../../../scene/transform/planes.js';

/** How a map's cells become 3D. Model units are tile widths along the plane, and metres along its normal. */
export interface Relief {
  readonly kind: Plane['kind'];
  /** The size of a tile, in pixels. */
  readonly cell: Point;
  /** Where blocks begin and end along the plane's normal. */
  readonly span: readonly [back: number, front: number];
}

/** Converts a column, a row and a height above the plane to model space. */
export function modelPoint({ kind, cell }: Omit<Relief, 'span'>, column: number, row: number, out: number): Vec3 {
  const down = (row * cell.y) / cell.x;
  return kind === 'ground' ? vec3(column, out, down) : vec3(column, -down, out);
}

/** Converts a point in model space to the map's pixels, with its height above the plane in `z`. */
export function mapPixel({ kind, cell }: Omit<Relief, 'span'>, { x, y, z }: Vec3): Vec3 {
  return kind === 'ground' ? vec3(x * cell.x, z * cell.x, y) : vec3(x * cell.x, -y * cell.x, z);
}

/** The scale from model units to metres. */
export function stretchOf({ kind }: Relief, tileSize: number): Vec3 {
  return kind === 'ground' ? vec3(tileSize, 1, tileSize) : vec3(tileSize, tileSize, 1);
}
