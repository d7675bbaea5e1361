import type { Vector } from '../../../math/vector.js';
import type { Levelled } from '../heights/levelling.js';
import type { Grid } from '../heights/grid.js';

/** The quads along each side of a chunk, at any level. */
export const QUADS = 16;

/**
 * A chunk is always split within `near` of its own widths from the eye, and never past `far`. So no chunk has a
 * neighbour that is more than 8 times its size, and its corners lie on that neighbour's vertices.
 */
const SPLIT = { near: 0.75, far: 3 };
/** Between those it is split if its error, seen from the eye, is more than this many radians. */
const MAX_ERROR = 1 / 500;

/** A square of the grid, drawn with every `stride`th row and column. */
export interface Chunk {
  readonly left: number;
  readonly top: number;
  readonly stride: number;
  /** The most that a height which it leaves out is from its surface. */
  readonly error: number;
  readonly children: readonly Chunk[];
  /** The number of the last choice in which it was split. */
  splitIn: number;
}

/** A quadtree of chunks over a grid, from which those to draw are chosen. */
export class ChunkTree {
  readonly grid: Grid;
  readonly #paved: readonly number[];
  readonly #root: Chunk;
  /** By stride, then by the index of a corner. */
  readonly #drops = new Map<number, Map<number, number>>();
  #choice = 0;

  constructor({ grid, paved }: Levelled) {
    this.grid = grid;
    this.#paved = paved;
    let stride = 1;
    while (stride * QUADS < Math.max(grid.columns, grid.rows)) stride *= 2;
    this.#root = this.#build(0, 0, stride);
  }

  /**
   * The chunks that cover the grid, in enough detail for all the eyes.
   * @param eyes - In the grid's space, with `y` the height above the land.
   */
  choose(eyes: readonly Vector[]): Chunk[] {
    const { grid } = this;
    const cell = Math.max(grid.cellWidth, grid.cellDepth);
    const chosen: Chunk[] = [];
    this.#choice++;
    const visit = (chunk: Chunk): void => {
      const cells = chunk.stride * QUADS;
      let squared = Infinity;
      for (const { x, y, z } of eyes) {
        const across = Math.max(grid.xOf(chunk.left) - x, 0, x - grid.xOf(chunk.left + cells));
        const down = Math.max(grid.zOf(chunk.top) - z, 0, z - grid.zOf(chunk.top + cells));
        squared = Math.min(squared, across * across + y * y + down * down);
      }
      const within = Math.max(SPLIT.near * cells * cell, Math.min(SPLIT.far * cells * cell, chunk.error / MAX_ERROR));
      if (!chunk.children.length || squared >= within * within) return void chosen.push(chunk);
      chunk.splitIn = this.#choice;
      for (const child of chunk.children) visit(child);
    };
    visit(this.#root);
    return chosen;
  }

  /** The stride of the chosen chunk that has a cell, or `least` if that is more or the cell is past the edges. */
  strideAt(column: number, row: number, least: number): number {
    if (column < 0 || row < 0 || column >= this.grid.columns || row >= this.grid.rows) return least;
    let chunk = this.#root;
    while (chunk.stride > least && chunk.splitIn === this.#choice) {
      const half = (chunk.stride * QUADS) / 2;
      const left = column - (column % half);
      const top = row - (row % half);
      for (const child of chunk.children) if (child.left === left && child.top === top) chunk = child;
    }
    return chunk.stride;
  }

  /** How far to lower corners at a stride, by their index, so that no coarse triangle rises through a road. */
  dropsAt(stride: number): ReadonlyMap<number, number> {
    let drops = this.#drops.get(stride);
    if (drops) return drops;
    this.#drops.set(stride, (drops = new Map<number, number>()));
    const { grid } = this;
    const { columns, rows, heights } = grid;
    for (const index of stride > 1 ? this.#paved : []) {
      const [column, row] = [index % (columns + 1), Math.floor(index / (columns + 1))];
      const excess = grid.interpolate(column, row, stride) - heights[index];
      if (excess <= 0) continue;
      for (let i = 0; i < 4; i++) {
        const across = Math.min(column - (column % stride) + (i & 1) * stride, columns);
        const corner = Math.min(row - (row % stride) + (i >> 1) * stride, rows) * (columns + 1) + across;
        drops.set(corner, Math.max(excess, drops.get(corner) ?? 0));
      }
    }
    return drops;
  }

  #build(left: number, top: number, stride: number): Chunk {
    const { grid } = this;
    const children: Chunk[] = [];
    if (stride === 1) return { left, top, stride, error: 0, children, splitIn: 0 };
    const [finer, cells] = [stride / 2, stride * QUADS];
    for (let row = top; row < Math.min(top + cells, grid.rows); row += cells / 2)
      for (let column = left; column < Math.min(left + cells, grid.columns); column += cells / 2)
        children.push(this.#build(column, row, finer));
    let own = 0;
    for (let row = top; row <= Math.min(top + cells, grid.rows); row += finer)
      for (let column = left; column <= Math.min(left + cells, grid.columns); column += finer)
        own = Math.max(own, Math.abs(grid.interpolate(column, row, stride) - grid.at(column, row)));
    return { left, top, stride, error: own + Math.max(...children.map(({ error }) => error)), children, splitIn: 0 };
  }
}
