import type { Vector } from './vector.js';

const LEAF_SIZE = 8;
/** The numbers of one point: x, y, z, and its item's place in the list. */
const POINT = 4;

/** Returns how far the rest of the search must reach. */
type Visit = (rank: number, gap: number, reach: number) => number;

/** A run of the points, and the box around them. It is split in two when a search enters it for the second time. */
interface Branch {
  readonly start: number;
  readonly end: number;
  /** The least x, y and z, then the greatest. */
  readonly box: readonly number[];
  searches: number;
  low: Branch | null;
  high: Branch | null;
}

/** It uses the same arithmetic as the distance to a point inside, so that rounding never makes it the larger. */
function distanceTo({ box }: Branch, from: Vector): number {
  const x = Math.max(box[0] - from.x, 0, from.x - box[3]);
  const y = Math.max(box[1] - from.y, 0, from.y - box[4]);
  const z = Math.max(box[2] - from.z, 0, from.z - box[5]);
  return Math.sqrt(x * x + y * y + z * z);
}

/**
 * Finds things near a point: a k-d tree of where they were when it was made. Its answers are exactly those of a scan of
 * the list, so it is never part of the game's state. It grows as it is searched, so one search costs only a scan.
 */
export class PointIndex<T> {
  readonly #items: readonly T[];
  readonly #points: number[] = [];
  readonly #root: Branch;

  constructor(items: readonly T[], pointOf: (item: T) => Vector) {
    this.#items = items;
    items.forEach((item, rank) => {
      const { x, y, z } = pointOf(item);
      this.#points.push(x, y, z, rank);
    });
    this.#root = this.#branch(0, this.#points.length);
  }

  /** The nearest item within `radius` that passes a test. Of several that are equally near, the first in the list. */
  nearest(from: Vector, radius: number, passes: (item: T) => boolean): T | null {
    let best = -1;
    this.#search(this.#root, from, radius, (rank, gap, reach) => {
      if ((best >= 0 && gap === reach && rank > best) || !passes(this.#items[rank])) return reach;
      best = rank;
      return gap;
    });
    return best < 0 ? null : this.#items[best];
  }

  /** The items within `radius`, nearest first, and then in the order of the list. */
  within(from: Vector, radius: number): T[] {
    const found: [gap: number, rank: number][] = [];
    this.#search(this.#root, from, radius, (rank, gap) => (found.push([gap, rank]), radius));
    return found.sort((a, b) => a[0] - b[0] || a[1] - b[1]).map(([, rank]) => this.#items[rank]);
  }

  /** Visits each point within `reach`, and returns the reach that is left. */
  #search(branch: Branch, from: Vector, reach: number, visit: Visit): number {
    if (++branch.searches === 2 && branch.end - branch.start > LEAF_SIZE * POINT) this.#split(branch);
    const { low, high } = branch;
    if (low && high) {
      const toLow = distanceTo(low, from);
      const toHigh = distanceTo(high, from);
      if (Math.min(toLow, toHigh) <= reach) reach = this.#search(toLow < toHigh ? low : high, from, reach, visit);
      if (Math.max(toLow, toHigh) <= reach) reach = this.#search(toLow < toHigh ? high : low, from, reach, visit);
      return reach;
    }
    const points = this.#points;
    for (let at = branch.start; at < branch.end; at += POINT) {
      const x = points[at] - from.x;
      const y = points[at + 1] - from.y;
      const z = points[at + 2] - from.z;
      const gap = Math.sqrt(x * x + y * y + z * z);
      if (gap <= reach) reach = visit(points[at + 3] | 0, gap, reach);
    }
    return reach;
  }

  #branch(start: number, end: number): Branch {
    const box = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
    for (let at = start; at < end; at += POINT) {
      for (let axis = 0; axis < 3; axis++) {
        box[axis] = Math.min(box[axis], this.#points[at + axis]);
        box[axis + 3] = Math.max(box[axis + 3], this.#points[at + axis]);
      }
    }
    return { start, end, box, searches: 0, low: null, high: null };
  }

  /** Halves a branch across its longest side, unless its points are all in one place. */
  #split(branch: Branch): void {
    const { start, end, box } = branch;
    const points = this.#points;
    let axis = 0;
    for (let other = 1; other < 3; other++) if (box[other + 3] - box[other] > box[axis + 3] - box[axis]) axis = other;
    const middle = (box[axis] + box[axis + 3]) / 2;
    let cut = start;
    for (let at = start; at < end; at += POINT) {
      if (points[at + axis] >= middle) continue;
      for (let i = at; i < at + POINT; i++, cut++) {
        const kept = points[i];
        points[i] = points[cut];
        points[cut] = kept;
      }
    }
    if (cut === start || cut === end) return;
    branch.low = this.#branch(start, cut);
    branch.high = this.#branch(cut, end);
  }
}
