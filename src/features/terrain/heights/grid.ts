import { mixBits } from '../../../math/random.js';
import { clamp, normalized, vec3, type Vec3, type Vector } from '../../../math/vector.js';

/** Heights from 0 to 1 in rows, from −Z to +Z, as a height map or the `heights` attribute gives them. */
export interface Samples {
  readonly across: number;
  readonly down: number;
  readonly values: ArrayLike<number>;
}

/** A place this many cells past an edge is still on the grid, so that rounding does not lose the edge itself. */
const EDGE = 1e-6;
/** Metres by which a sweep errs on the side of finding a triangle. */
const SLACK = 1e-7;

/**
 * Heights in metres at the corners of equal cells, centred on the origin in x and z. It never changes. Each cell is two
 * triangles, which meet from its (+X, −Z) corner to its (−X, +Z) corner, as Rapier's do.
 */
export class Grid {
  /** The number of cells along X and Z. */
  readonly columns: number;
  readonly rows: number;
  readonly width: number;
  readonly depth: number;
  readonly cellWidth: number;
  readonly cellDepth: number;
  /** Row by row. */
  readonly heights: Float32Array;
  readonly lowest: number;
  readonly highest: number;
  readonly checksum: number;

  constructor(
    { columns, rows, width, depth }: Pick<Grid, 'columns' | 'rows' | 'width' | 'depth'>,
    heights: Float32Array,
  ) {
    this.columns = columns;
    this.rows = rows;
    this.width = width;
    this.depth = depth;
    this.cellWidth = width / columns;
    this.cellDepth = depth / rows;
    this.heights = heights;
    const bits = new Int32Array(heights.buffer);
    let [lowest, highest, checksum] = [Infinity, -Infinity, columns];
    for (let i = 0; i < heights.length; i++) {
      if (heights[i] < lowest) lowest = heights[i];
      if (heights[i] > highest) highest = heights[i];
      checksum = mixBits(checksum + 1 + bits[i]);
    }
    this.lowest = lowest;
    this.highest = highest;
    this.checksum = checksum;
  }

  equals(other: Grid): boolean {
    const sides = ['checksum', 'columns', 'rows', 'width', 'depth'] as const;
    return sides.every((key) => this[key] === other[key]) && this.heights.every((y, i) => y === other.heights[i]);
  }

  /** The height at a corner. One past the far edges is taken from that edge. */
  at(column: number, row: number): number {
    return this.heights[Math.min(row, this.rows) * (this.columns + 1) + Math.min(column, this.columns)];
  }

  xOf(column: number): number {
    return column * this.cellWidth - this.width / 2;
  }

  zOf(row: number): number {
    return row * this.cellDepth - this.depth / 2;
  }

  /** A fractional column. */
  columnOf(x: number): number {
    return (x + this.width / 2) / this.cellWidth;
  }

  rowOf(z: number): number {
    return (z + this.depth / 2) / this.cellDepth;
  }

  /** The index of the triangle over or under a place, or −1 past the edges. Each cell has two in a row. */
  triangleAt(x: number, z: number): number {
    const [u, v] = [this.columnOf(x), this.rowOf(z)];
    if (!(u > -EDGE && v > -EDGE && u < this.columns + EDGE && v < this.rows + EDGE)) return -1;
    const [column, row] = [clamp(Math.floor(u), 0, this.columns - 1), clamp(Math.floor(v), 0, this.rows - 1)];
    return 2 * (row * this.columns + column) + (u - column + v - row > 1 ? 1 : 0);
  }

  /** Null past the edges. */
  heightAt(x: number, z: number): number | null {
    return this.triangleAt(x, z) < 0 ? null : this.interpolate(this.columnOf(x), this.rowOf(z), 1);
  }

  /** The height at a fractional column and row, on the coarser grid that keeps only every `stride`th of each. */
  interpolate(u: number, v: number, stride: number): number {
    const { columns, rows } = this;
    const left = Math.floor(clamp(u, 0, columns - 1) / stride) * stride;
    const top = Math.floor(clamp(v, 0, rows - 1) / stride) * stride;
    const across = (u - left) / Math.min(stride, columns - left);
    const down = (v - top) / Math.min(stride, rows - top);
    const [right, below] = [this.at(left + stride, top), this.at(left, top + stride)];
    if (across + down <= 1) return this.at(left, top) * (1 - across - down) + right * across + below * down;
    return this.at(left + stride, top + stride) * (across + down - 1) + right * (1 - down) + below * (1 - across);
  }

  /** Counter-clockwise from above. */
  cornersOf(triangle: number): Vec3[] {
    const [column, row] = [(triangle >> 1) % this.columns, Math.floor((triangle >> 1) / this.columns)];
    const corner = (right: number, down: number): Vec3 =>
      vec3(this.xOf(column + right), this.at(column + right, row + down), this.zOf(row + down));
    return triangle & 1 ? [corner(1, 1), corner(1, 0), corner(0, 1)] : [corner(0, 0), corner(0, 1), corner(1, 0)];
  }

  normalOf(triangle: number): Vec3 {
    const [column, row] = [(triangle >> 1) % this.columns, Math.floor((triangle >> 1) / this.columns)];
    const far = triangle & 1;
    const alongX = (this.at(column, row + far) - this.at(column + 1, row + far)) / this.cellWidth;
    const alongZ = (this.at(column + far, row) - this.at(column + far, row + 1)) / this.cellDepth;
    return normalized(vec3(alongX, 1, alongZ));
  }

  /** The normal that a corner is shaded with. */
  smoothNormalAt(column: number, row: number, out: Vec3): Vec3 {
    const left = Math.max(column - 1, 0);
    const right = Math.min(column + 1, this.columns);
    const top = Math.max(row - 1, 0);
    const bottom = Math.min(row + 1, this.rows);
    out.x = (this.at(left, row) - this.at(right, row)) / ((right - left) * this.cellWidth);
    out.y = 1;
    out.z = (this.at(column, top) - this.at(column, bottom)) / ((bottom - top) * this.cellDepth);
    return normalized(out, out);
  }

  /** The triangles whose bounds a box meets while it moves by `sweep`. It visits only the cells along the way. */
  sweep(centre: Vector, extents: Vector, sweep: Vector): number[] {
    const found: number[] = [];
    const [enter, leave] = during(centre.y, sweep.y, this.lowest - extents.y, this.highest + extents.y, 0, 1);
    if (enter > leave) return found;
    const [nearZ, farZ] = covered(centre.z, sweep.z, extents.z, enter, leave);
    const lastRow = Math.min(Math.floor(this.rowOf(farZ) + EDGE), this.rows - 1);
    for (let row = Math.max(Math.floor(this.rowOf(nearZ) - EDGE), 0); row <= lastRow; row++) {
      const inRow = during(centre.z, sweep.z, this.zOf(row) - extents.z, this.zOf(row + 1) + extents.z, enter, leave);
      if (inRow[0] > inRow[1]) continue;
      const [nearX, farX] = covered(centre.x, sweep.x, extents.x, ...inRow);
      const lastColumn = Math.min(Math.floor(this.columnOf(farX) + EDGE), this.columns - 1);
      for (let column = Math.max(Math.floor(this.columnOf(nearX) - EDGE), 0); column <= lastColumn; column++) {
        const [from, to] = during(
          centre.x,
          sweep.x,
          this.xOf(column) - extents.x,
          this.xOf(column + 1) + extents.x,
          ...inRow,
        );
        if (from > to) continue;
        const [low, high] = covered(centre.y, sweep.y, extents.y + SLACK, from, to);
        const [right, below] = [this.at(column + 1, row), this.at(column, row + 1)];
        for (let far = 0; far < 2; far++) {
          const own = this.at(column + far, row + far);
          if (Math.min(own, right, below) <= high && Math.max(own, right, below) >= low)
            found.push(2 * (row * this.columns + column) + far);
        }
      }
    }
    return found;
  }
}

/** The part of the times from `enter` to `leave` in which a moving value is from `low` to `high`. It may be reversed. */
function during(
  start: number,
  speed: number,
  low: number,
  high: number,
  enter: number,
  leave: number,
): [number, number] {
  if (!speed) return start < low - SLACK || start > high + SLACK ? [1, 0] : [enter, leave];
  const [a, b] = [(low - SLACK - start) / speed, (high + SLACK - start) / speed];
  return [Math.max(enter, Math.min(a, b)), Math.min(leave, Math.max(a, b))];
}

/** The least and greatest values that a moving span covers between two times. */
function covered(start: number, speed: number, half: number, enter: number, leave: number): [number, number] {
  const [a, b] = [start + speed * enter, start + speed * leave];
  return [Math.min(a, b) - half, Math.max(a, b) + half];
}

/** The indices of a block of cells whose corners are numbered row by row from `first`. */
export function writeCells(out: Uint32Array, at: number, first: number, columns: number, rows: number): void {
  for (let row = 0; row < rows; row++) {
    for (let corner = first + row * (columns + 1), end = corner + columns; corner < end; corner++) {
      const below = corner + columns + 1;
      out[at] = corner;
      out[at + 1] = out[at + 5] = below;
      out[at + 2] = out[at + 4] = corner + 1;
      out[at + 3] = below + 1;
      at += 6;
    }
  }
}
