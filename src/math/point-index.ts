import { emptyBounds, enclose, type Bounds } from './bounds.js';
import { AXES, clamp, copy, distance, set, vec3, type Vector } from './vector.js';

const LEAF_SIZE = 8;

interface Entry<T> {
  readonly item: T;
  readonly point: Vector;
  /** Its place in the list that the index was given. The earlier wins a tie. */
  readonly rank: number;
}

/** A box around some entries. It is split in two when a search enters it for the second time. */
interface Branch<T> extends Bounds {
  readonly entries: readonly Entry<T>[];
  searches: number;
  halves: readonly [Branch<T>, Branch<T>] | null;
}

const closest = vec3();

function branchOf<T>(entries: readonly Entry<T>[]): Branch<T> {
  const bounds = emptyBounds();
  for (const { point } of entries) enclose(bounds, point);
  return { min: bounds.min, max: bounds.max, entries, searches: 0, halves: null };
}

/** Halves a box across its longest side. Null if its points are all in one place. */
function halvesOf<T>({ min, max, entries }: Branch<T>): Branch<T>['halves'] {
  const axis = AXES.reduce((a, b) => (max[b] - min[b] > max[a] - min[a] ? b : a));
  const middle = (min[axis] + max[axis]) / 2;
  const low: Entry<T>[] = [];
  const high: Entry<T>[] = [];
  for (const entry of entries) (entry.point[axis] < middle ? low : high).push(entry);
  return low.length && high.length ? [branchOf(low), branchOf(high)] : null;
}

/** It uses the same arithmetic as the distance to a point inside, so that rounding never makes it the larger. */
function distanceTo({ min, max }: Bounds, from: Vector): number {
  set(closest, clamp(from.x, min.x, max.x), clamp(from.y, min.y, max.y), clamp(from.z, min.z, max.z));
  return distance(closest, from);
}

/**
 * Finds things near a point: a k-d tree of where they were when it was made. Its answers are exactly those of a scan of
 * the list, so it is never part of the game's state. It grows as it is searched, so one search costs only a scan.
 */
export class PointIndex<T> {
  readonly #root: Branch<T>;

  constructor(items: readonly T[], pointOf: (item: T) => Vector) {
    this.#root = branchOf(items.map((item, rank) => ({ item, point: copy(pointOf(item)), rank })));
  }

  /** The nearest item within `radius` that passes a test. Of several that are equally near, the first in the list. */
  nearest(from: Vector, radius: number, passes: (item: T) => boolean): T | null {
    let best = null as Entry<T> | null;
    this.#search(this.#root, from, radius, (entry, gap, reach) => {
      if ((best && gap === reach && entry.rank > best.rank) || !passes(entry.item)) return reach;
      best = entry;
      return gap;
    });
    return best && best.item;
  }

  /** The items within `radius`, nearest first, and then in the order of the list. */
  within(from: Vector, radius: number): T[] {
    const found: [gap: number, entry: Entry<T>][] = [];
    this.#search(this.#root, from, radius, (entry, gap) => (found.push([gap, entry]), radius));
    return found.sort((a, b) => a[0] - b[0] || a[1].rank - b[1].rank).map(([, { item }]) => item);
  }

  /** Calls `visit` for each entry within `reach`. `visit` returns the reach for the rest of the search, and so does this. */
  #search(
    branch: Branch<T>,
    from: Vector,
    reach: number,
    visit: (entry: Entry<T>, gap: number, reach: number) => number,
  ): number {
    if (++branch.searches === 2 && branch.entries.length > LEAF_SIZE) branch.halves = halvesOf(branch);
    if (!branch.halves) {
      for (const entry of branch.entries) {
        const gap = distance(entry.point, from);
        if (gap <= reach) reach = visit(entry, gap, reach);
      }
      return reach;
    }
    const [low, high] = branch.halves;
    const toLow = distanceTo(low, from);
    const toHigh = distanceTo(high, from);
    if (Math.min(toLow, toHigh) <= reach) reach = this.#search(toLow < toHigh ? low : high, from, reach, visit);
    if (Math.max(toLow, toHigh) <= reach) reach = this.#search(toLow < toHigh ? high : low, from, reach, visit);
    return reach;
  }
}
