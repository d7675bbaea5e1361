import { clamp, equal, type Vector } from '../../../math/vector.js';
import { Grid } from './grid.js';

/** A road's centre line in the grid's space. A closed one ends with its first point. */
export interface Road {
  readonly points: readonly Vector[];
  /** In metres of the world. */
  readonly width: number;
}

export interface Levelled {
  readonly grid: Grid;
  /** The indices of the corners that are under a road or its shoulders. */
  readonly paved: readonly number[];
}

/** Metres between the top of a road and the land under it. */
const GAP = 0.06;
/** The level strip on each side of a road, in metres and in cells. Every triangle under the road must lie within it. */
const SHOULDER = { metres: 1, cells: 1.5 };
/** A bank is this many times as wide as it is high, but no narrower or wider than so many metres. */
const BANK = { ratio: 3, min: 4, max: 40 };
/** The bank's height is taken from about one point in so many metres of road. */
const BANK_SPACING = 4;

/** Sums over all roads, for each corner of the grid. */
class Earthworks {
  readonly #grid: Grid;
  readonly #scale: Vector;
  /** The height of the lowest road over the corner, or Infinity. */
  readonly #bed: Float32Array;
  /** Metres to the nearest shoulder. */
  readonly #gap: Float32Array;
  /** The heights of the roads around, each weighted by its nearness, so that the land between two has no cliff. */
  readonly #sum: Float64Array;
  readonly #weight: Float64Array;
  /** The width of the widest bank, in metres. */
  readonly #reach: number;

  constructor(grid: Grid, scale: Vector, roads: readonly Road[]) {
    const count = grid.heights.length;
    this.#grid = grid;
    this.#scale = scale;
    this.#bed = new Float32Array(count).fill(Infinity);
    this.#gap = new Float32Array(count).fill(Infinity);
    this.#sum = new Float64Array(count);
    this.#weight = new Float64Array(count);
    const tallest = roads.reduce((most, road) => Math.max(most, this.#tallestBankOf(road)), 0);
    this.#reach = clamp(tallest * BANK.ratio, BANK.min, BANK.max);
  }

  add(road: Road): void {
    const { points } = road;
    const half = this.#halfWidthOf(road);
    const closed = equal(points[0], points[points.length - 1]);
    for (let i = 1; i < points.length; i++)
      this.#pave(
        i === 1 && closed ? points.at(-2) : points[i - 2],
        points[i - 1],
        points[i],
        !closed && i === points.length - 1,
        half,
      );
    for (let from = 0, to = 1; to < points.length; to++) {
      const [x, z] = this.#between(points[from], points[to]);
      if (to < points.length - 1 && x * x + z * z < (BANK_SPACING * BANK_SPACING) / 2) continue;
      this.#bank(points[from], points[to], half);
      from = to;
    }
  }

  finish(): Levelled {
    const [bed, gap, scale] = [this.#bed, this.#gap, this.#scale];
    const paved: number[] = [];
    const heights = this.#grid.heights.map((natural, i) => {
      if (bed[i] < Infinity) {
        paved.push(i);
        return bed[i] - GAP / scale.y;
      }
      if (!this.#weight[i]) return natural;
      const road = this.#sum[i] / this.#weight[i] - GAP / scale.y;
      const t = Math.min(1, gap[i] / clamp(Math.abs(natural - road) * scale.y * BANK.ratio, BANK.min, this.#reach));
      return t < 1 ? road + (natural - road) * t * t * (3 - 2 * t) : natural;
    });
    return { grid: new Grid(this.#grid, heights), paved };
  }

  #halfWidthOf({ width }: Road): number {
    const cell = Math.max(this.#grid.cellWidth * this.#scale.x, this.#grid.cellDepth * this.#scale.z);
    return width / 2 + SHOULDER.metres + SHOULDER.cells * cell;
  }

  #tallestBankOf(road: Road): number {
    const [scale, aside] = [this.#scale, this.#halfWidthOf(road) + BANK.min];
    let tallest = 0;
    for (const { x, y, z } of road.points) {
      for (const [right, down] of [
        [-1, 0],
        [1, 0],
        [0, -1],
        [0, 1],
        [0, 0],
      ]) {
        const natural = this.#grid.heightAt(x + (right * aside) / scale.x, z + (down * aside) / scale.z) ?? y;
        tallest = Math.max(tallest, Math.abs(natural - y) * scale.y);
      }
    }
    return tallest;
  }

  /** Metres along X and Z. */
  #between(from: Vector, to: Vector): [number, number] {
    return [(to.x - from.x) * this.#scale.x, (to.z - from.z) * this.#scale.z];
  }

  /** Visits the corners that may be within `reach` metres of a segment, with their metres from its start. */
  #around(a: Vector, b: Vector, reach: number, visit: (index: number, x: number, z: number) => void): void {
    const [grid, scale] = [this.#grid, this.#scale];
    const left = Math.max(0, Math.ceil(grid.columnOf(Math.min(a.x, b.x) - reach / scale.x)));
    const right = Math.min(grid.columns, grid.columnOf(Math.max(a.x, b.x) + reach / scale.x));
    const top = Math.max(0, Math.ceil(grid.rowOf(Math.min(a.z, b.z) - reach / scale.z)));
    const bottom = Math.min(grid.rows, grid.rowOf(Math.max(a.z, b.z) + reach / scale.z));
    for (let row = top; row <= bottom; row++) {
      const z = (grid.zOf(row) - a.z) * scale.z;
      for (let column = left; column <= right; column++)
        visit(row * (grid.columns + 1) + column, (grid.xOf(column) - a.x) * scale.x, z);
    }
  }

  /**
   * Levels the corners for which the segment from `a` to `b` is nearer than the road just before and after it. Where
   * two stretches cover a corner the lower wins, so a road that crosses above another is a bridge.
   */
  #pave(before: Vector | undefined, a: Vector, b: Vector, last: boolean, half: number): void {
    const [alongX, alongZ] = this.#between(a, b);
    const [cameX, cameZ] = this.#between(before ?? a, a);
    const squared = alongX * alongX + alongZ * alongZ || 1;
    this.#around(a, b, half, (index, x, z) => {
      const share = (x * alongX + z * alongZ) / squared;
      if (share < 0 ? x * cameX + z * cameZ < 0 : share > 1 && !last) return;
      const t = clamp(share, 0, 1);
      const [asideX, asideZ] = [x - t * alongX, z - t * alongZ];
      if (asideX * asideX + asideZ * asideZ <= half * half)
        this.#bed[index] = Math.min(this.#bed[index], a.y + (b.y - a.y) * t);
    });
  }

  #bank(a: Vector, b: Vector, half: number): void {
    const [alongX, alongZ] = this.#between(a, b);
    const squared = alongX * alongX + alongZ * alongZ || 1;
    const [reach, gaps, sums, weights] = [this.#reach, this.#gap, this.#sum, this.#weight];
    this.#around(a, b, half + reach, (index, x, z) => {
      const t = clamp((x * alongX + z * alongZ) / squared, 0, 1);
      const asideX = x - t * alongX;
      const asideZ = z - t * alongZ;
      const gap = Math.max(Math.sqrt(asideX * asideX + asideZ * asideZ) - half, 1e-3);
      if (gap >= reach) return;
      const nearness = (reach - gap) / gap;
      const weight = nearness * nearness * nearness;
      if (gap < gaps[index]) gaps[index] = gap;
      sums[index] += weight * (a.y + (b.y - a.y) * t);
      weights[index] += weight;
    });
  }
}

/**
 * Makes the land level across each road, and joins that to the natural land with banks.
 * @param scale - Metres of the world for each unit of the grid.
 */
export function levelled(natural: Grid, scale: Vector, roads: readonly Road[]): Levelled {
  if (!roads.length) return { grid: natural, paved: [] };
  const earthworks = new Earthworks(natural, scale, roads);
  for (const road of roads) earthworks.add(road);
  return earthworks.finish();
}
