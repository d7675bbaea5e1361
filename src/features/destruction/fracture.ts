import { Random } from '../../math/random.js';
import { distance, type Vector } from '../../math/vector.js';
import { Budget, OverBudget } from './cutting/budget.js';
import { cellOf } from './cutting/cell.js';
import { chunksOf, islandsOf, type Island } from './cutting/islands.js';
import { seedsIn } from './cutting/seeds.js';
import { shardOf } from './cutting/shard-faces.js';
import { closed, stepFor, weld, type Surface } from './cutting/surface.js';
import { MAX_TRIANGLES, type PlainMesh, type Shard } from './shard.js';

/** What to break, as plain data that a worker can be sent. */
export interface FractureTask {
  /** The meshes of each node. One node's meshes form one surface. */
  readonly nodes: readonly (readonly PlainMesh[])[];
  /** How many Voronoi cells to cut. Null where each node is a ready-made part. */
  readonly count: number | null;
  /** The same seed always gives the same pieces. */
  readonly seed: number;
  /** The maximum number of pieces. */
  readonly most: number;
}

export interface Pieces {
  /** Empty for a model that has no area. */
  readonly shards: readonly Shard[];
  /** How many cells were cut. It is below the task's `count` if that many would have exceeded the budget. */
  readonly cells: number | null;
}

/** The work budget for one attempt at cutting, in steps. */
const BUDGET = 20_000_000;
/**
 * Each attempt has this many times fewer cells than the last. If none fits the budget, this many are cut with no caps.
 */
const FEWER = 4;
/** Separate solids in a cell become separate pieces, up to `each` per cell or `least` in all, whichever is more. */
const ISLANDS = { each: 4, least: 32 };

function cut(surfaces: readonly Surface[], seeds: readonly Vector[], budget: Budget): Island[][] {
  return seeds.map((seed) => {
    const others = seeds.filter((other) => distance(other, seed) > 0);
    others.sort((a, b) => distance(a, seed) - distance(b, seed));
    return surfaces.flatMap((surface) => islandsOf(cellOf(surface, seed, others, budget), budget));
  });
}

function asSheet({ polygons, corners }: Surface): Surface {
  return { polygons: polygons.map((polygon) => ({ ...polygon, solid: false })), corners };
}

/** The islands of each cell. Every attempt has a budget except the last, which makes no cut. */
function cutWithinBudget(surfaces: readonly Surface[], seeds: readonly Vector[]): Island[][] {
  const attempt = (of: readonly Surface[], count: number): Island[][] | null => {
    try {
      return cut(of, seeds.slice(0, count), new Budget(BUDGET));
    } catch (error) {
      if (error instanceof OverBudget) return null;
      throw error;
    }
  };
  for (let count = seeds.length; count > 1; count = Math.ceil(count / FEWER)) {
    const cells = attempt(surfaces, count);
    if (cells) return cells;
  }
  return attempt(surfaces.map(asSheet), FEWER) ?? cut(surfaces, seeds.slice(0, 1), new Budget(0));
}

export function fracture({ nodes, count, seed, most }: FractureTask): Pieces {
  const step = stepFor(nodes.flat(), count === null ? MAX_TRIANGLES.parts : MAX_TRIANGLES.cut);
  const welded = nodes.map((meshes) => weld(meshes, step));
  if (count === null) {
    const parts = welded.filter(({ polygons }) => polygons.length);
    return { shards: parts.map(({ polygons }) => shardOf({ outer: polygons, inner: [] })), cells: null };
  }
  const surfaces = welded.map(closed);
  const seeds = seedsIn(surfaces, count, new Random(seed));
  const cells = cutWithinBudget(surfaces, seeds);
  const chunks = chunksOf(cells, Math.min(most, Math.max(ISLANDS.each * count, ISLANDS.least)));
  return { shards: chunks.map(shardOf), cells: seeds.length ? cells.length : count };
}
