import { dot, vec3, type Vector } from '../../../math/vector.js';
import type { Rapier } from '../../../physics/rapier/engine.js';
import { FRONT, ROUGH, SMOOTH, kindOf, type Field } from '../../../physics/rapier/level/field.js';
import type { Collider, PhysicsWorld } from '../../../physics/rapier/world.js';
import { writeCells, type Grid } from '../heights/grid.js';
import { createQueryCollider } from './query-collider.js';

/** The cells along each side of a chunk. */
const CHUNK = 4;
/** The most cells along a side that `debug` draws. */
const MAX_OUTLINE_CELLS = 256;

/** How a triangle meets its neighbours. */
const Joins = { Unknown: 0, Smooth: 1, Rough: 2 } as const;

/** A grid as the physics sees it. Its triangles are worked out when a body comes near, so its size costs a step nothing. */
export class GridCollider implements Field {
  readonly #grid: Grid;
  readonly #joins: Uint8Array;

  constructor(grid: Grid) {
    this.#grid = grid;
    this.#joins = new Uint8Array(2 * grid.columns * grid.rows);
  }

  sweep(centre: Vector, extents: Vector, sweep: Vector): number[] {
    return this.#grid.sweep(centre, extents, sweep);
  }

  cornersOf(triangle: number, scale: Vector): Vector[] {
    return this.#grid
      .cornersOf(triangle)
      .map(({ x, y, z }) => vec3(Math.fround(x * scale.x), Math.fround(y * scale.y), Math.fround(z * scale.z)));
  }

  /** A chunk is numbered by its first triangle. Land has no back, so a body that has sunk in is not held under it. */
  chunksOf(triangles: readonly number[], _centre: Vector, singly: boolean): number[] {
    const { columns } = this.#grid;
    const chunks = new Set<number>();
    for (const triangle of triangles) {
      const [column, row] = [(triangle >> 1) % columns, Math.floor((triangle >> 1) / columns)];
      const corner = (row - (row % CHUNK)) * columns + column - (column % CHUNK);
      const first = singly ? this.#joins.length + triangle : 2 * corner;
      chunks.add(~(3 * first + (this.#isRough(triangle) ? ROUGH : FRONT)));
    }
    return [...chunks];
  }

  trianglesOf(chunk: number): number[] {
    const { columns, rows } = this.#grid;
    const first = Math.floor(~chunk / 3);
    if (first >= this.#joins.length) return [first - this.#joins.length];
    const [left, top] = [(first >> 1) % columns, Math.floor((first >> 1) / columns)];
    const triangles: number[] = [];
    for (let down = 0; down < Math.min(CHUNK, rows - top); down++)
      for (let i = 0; i < 2 * Math.min(CHUNK, columns - left); i++) triangles.push(first + 2 * down * columns + i);
    return triangles.filter((triangle) => this.#isRough(triangle) === (kindOf(chunk) === ROUGH));
  }

  createCollider(rapier: Rapier, world: PhysicsWorld['raw'], scale: Vector): Collider {
    return createQueryCollider(rapier, world, this.#grid, scale);
  }

  outline(): { points: Float32Array; indices: Uint32Array } {
    const grid = this.#grid;
    const stride = Math.ceil(Math.max(grid.columns, grid.rows) / MAX_OUTLINE_CELLS);
    const [columns, rows] = [Math.ceil(grid.columns / stride), Math.ceil(grid.rows / stride)];
    const points = new Float32Array(3 * (columns + 1) * (rows + 1));
    for (let at = 0; at < points.length / 3; at++) {
      const column = Math.min((at % (columns + 1)) * stride, grid.columns);
      const row = Math.min(Math.floor(at / (columns + 1)) * stride, grid.rows);
      points.set([grid.xOf(column), grid.at(column, row), grid.zOf(row)], 3 * at);
    }
    const indices = new Uint32Array(6 * columns * rows);
    writeCells(indices, 0, 0, columns, rows);
    return { points, indices };
  }

  /** Whether a triangle is at the rim or at a crease. */
  #isRough(triangle: number): boolean {
    if (this.#joins[triangle] === Joins.Unknown) {
      const grid = this.#grid;
      const { columns, rows } = grid;
      const [column, row] = [(triangle >> 1) % columns, Math.floor((triangle >> 1) / columns)];
      const atRim = triangle & 1 ? column === columns - 1 || row === rows - 1 : !column || !row;
      const offsets = triangle & 1 ? [-1, 1, 2 * columns - 1] : [1, -1, 1 - 2 * columns];
      const normal = grid.normalOf(triangle);
      const smooth = !atRim && offsets.every((offset) => dot(normal, grid.normalOf(triangle + offset)) > SMOOTH);
      this.#joins[triangle] = smooth ? Joins.Smooth : Joins.Rough;
    }
    return this.#joins[triangle] === Joins.Rough;
  }
}
