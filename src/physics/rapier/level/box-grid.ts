import { longestSide, type Vector } from '../../../math/vector.js';

/** An axis-aligned box. */
export interface Box {
  readonly position: Vector;
  readonly extents: Vector;
}

const MIN_CELL = 0.5;
/** Cell keys repeat after this many cells, so that they stay small integers. */
const WRAP = 1024;

const keyOf = (x: number, y: number, z: number): number => ((x & 1023) << 20) | ((y & 1023) << 10) | (z & 1023);

function cellSizeOf({ extents }: Box): number {
  let size = MIN_CELL;
  while (size < 2 * longestSide(extents)) size *= 2;
  return size;
}

function cellOf({ position: { x, y, z } }: Box, size: number): number {
  return keyOf(Math.floor(x / size), Math.floor(y / size), Math.floor(z / size));
}

/** Finds boxes by place. Each is in one cell, of the finest grid that it fits, so adding or removing one costs the same in any level. */
export class BoxGrid<Item extends Box> {
  /** By cell size, then by cell. */
  readonly #grids = new Map<number, Map<number, Set<Item>>>();

  add(item: Item): void {
    const size = cellSizeOf(item);
    const cells = this.#grids.get(size) ?? new Map<number, Set<Item>>();
    const key = cellOf(item, size);
    this.#grids.set(size, cells.set(key, (cells.get(key) ?? new Set<Item>()).add(item)));
  }

  delete(item: Item): void {
    const size = cellSizeOf(item);
    const cells = this.#grids.get(size);
    const key = cellOf(item, size);
    const cell = cells?.get(key);
    cell?.delete(item);
    if (!cell?.size) cells?.delete(key);
    if (!cells?.size) this.#grids.delete(size);
  }

  /** The items that intersect a box, in no certain order. */
  near({ x, y, z }: Vector, reach: Vector): Item[] {
    const found: Item[] = [];
    const test = (item: Item): void => {
      const { position, extents } = item;
      if (
        Math.abs(position.x - x) <= extents.x + reach.x &&
        Math.abs(position.y - y) <= extents.y + reach.y &&
        Math.abs(position.z - z) <= extents.z + reach.z
      )
        found.push(item);
    };
    this.#grids.forEach((cells, size) => {
      const [left, right] = [Math.floor((x - reach.x) / size - 0.5), Math.floor((x + reach.x) / size + 0.5)];
      const [low, high] = [Math.floor((y - reach.y) / size - 0.5), Math.floor((y + reach.y) / size + 0.5)];
      const [back, front] = [Math.floor((z - reach.z) / size - 0.5), Math.floor((z + reach.z) / size + 0.5)];
      const count = (right - left + 1) * (high - low + 1) * (front - back + 1);
      if (count > cells.size || 2 * longestSide(reach) > (WRAP - 4) * size) cells.forEach((cell) => cell.forEach(test));
      else
        // Counted from 0, since adding 1 does not change a huge coordinate.
        for (let i = 0; i <= right - left; i++)
          for (let j = 0; j <= high - low; j++)
            for (let k = 0; k <= front - back; k++) cells.get(keyOf(left + i, low + j, back + k))?.forEach(test);
    });
    return found;
  }
}
