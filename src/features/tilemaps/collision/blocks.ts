import type { Point } from '../../../math/vector.js';
import { cellKey } from '../cells.js';
import { Budget } from '../tiled/budget.js';
import type { Collision } from './collision.js';
import { areaOf, boundsOf, clipToUnitSquare, shifted, type Polygon } from './polygons.js';

/** A part that covers less than this fraction of a cell is ignored there. */
const GRAZING = 1e-6;

/** The cells of a map that are extruded into blocks. */
export interface Blocks {
  /** The index of the lowest layer that makes each cell a block. */
  readonly layers: ReadonlyMap<number, number>;
  /** For a block that does not fill its cell: its parts, within the unit square. */
  readonly outlines: ReadonlyMap<number, readonly Polygon[]>;
}

export const NO_BLOCKS: Blocks = { layers: new Map(), outlines: new Map() };

export function blocksOf({ cells, parts }: Collision, cell: Point): Blocks {
  const [layers, outlines, budget] = [new Map(cells), new Map<number, Polygon[]>(), new Budget()];
  for (const { polygon, layer } of parts) {
    if (layer === null) continue;
    const inCells = polygon.map(({ x, y }) => ({ x: x / cell.x, y: y / cell.y }));
    const { left, top, right, bottom } = boundsOf(inCells);
    for (let row = Math.floor(top); row < bottom; row++) {
      for (let column = Math.floor(left); column < right; column++) {
        budget.spend('corners in all its collision shapes', polygon.length);
        const [key, outline] = [cellKey(column, row), clipToUnitSquare(shifted(inCells, -column, -row))];
        if (cells.has(key) || areaOf(outline) < GRAZING) continue;
        if (!layers.has(key)) layers.set(key, layer);
        if (!outlines.get(key)?.push(outline)) outlines.set(key, [outline]);
      }
    }
  }
  return { layers, outlines };
}
