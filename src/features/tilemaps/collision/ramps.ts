import type { Point } from '../../../math/vector.js';
import { cellKey } from '../cells.js';
import { boundsOf, clockwise, cornerKey, type Polygon } from './polygons.js';

/** A right triangle whose corners are on the grid, in cells. Its slope runs from `foot` to `head`, left to right. */
interface Ramp {
  readonly foot: Point;
  readonly head: Point;
  /** True if the right angle is in the head's column, and false if it is in the foot's. */
  readonly squareAtHead: boolean;
}

function rampOf(polygon: Polygon, cell: Point): Ramp | null {
  const corners = polygon.map(({ x, y }) => ({ x: x / cell.x, y: y / cell.y }));
  if (corners.length !== 3 || !corners.every(({ x, y }) => Number.isInteger(x) && Number.isInteger(y))) return null;
  const square = corners.find(
    (own) => corners.filter(({ x }) => x === own.x).length === 2 && corners.filter(({ y }) => y === own.y).length === 2,
  );
  if (!square) return null;
  const [foot, head] = corners.filter((corner) => corner !== square).sort((a, b) => a.x - b.x);
  return { foot, head, squareAtHead: square.x === head.x };
}

function squareOf({ foot, head, squareAtHead }: Ramp): Point {
  return squareAtHead ? { x: head.x, y: foot.y } : { x: foot.x, y: head.y };
}

/** Ramps with the same key continue from the same point, in the same direction, with the ground on the same side. */
function keyAt(point: Point, { foot, head, squareAtHead }: Ramp): string {
  return `${cornerKey(point)} ${(head.y - foot.y) / (head.x - foot.x)} ${squareAtHead}`;
}

/**
 * Joins collinear slope tiles, and the whole cells under them, into one triangle. Otherwise the corners of those cells
 * would touch the slope's surface, and catch bodies that slide down it.
 * @param cells - The solid cells. Those that a triangle absorbs are removed.
 */
export function joinRamps(polygons: readonly Polygon[], cells: Set<number>, cell: Point): Polygon[] {
  const result: Polygon[] = [];
  const ramps = new Map<string, Ramp>();
  for (const polygon of polygons) {
    const ramp = rampOf(polygon, cell);
    if (ramp && !ramps.has(keyAt(ramp.foot, ramp))) ramps.set(keyAt(ramp.foot, ramp), ramp);
    else result.push(polygon);
  }
  /** Removes the cells between two ramps' right angles, if they are all solid. */
  const takeCells = (first: Ramp, next: Ramp): boolean => {
    const { left, top, right, bottom } = boundsOf([squareOf(first), squareOf(next)]);
    const keys: number[] = [];
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        if (!cells.has(cellKey(column, row))) return false;
        keys.push(cellKey(column, row));
      }
    }
    for (const key of keys) cells.delete(key);
    return true;
  };
  for (const [key, first] of [...ramps].sort(([, a], [, b]) => a.foot.x - b.foot.x)) {
    if (!ramps.delete(key)) continue;
    let ramp = first;
    for (let next; (next = ramps.get(keyAt(ramp.head, ramp))) && takeCells(ramp, next);) {
      ramps.delete(keyAt(next.foot, next));
      ramp = { ...ramp, head: next.head };
    }
    result.push(
      clockwise([ramp.foot, ramp.head, squareOf(ramp)].map(({ x, y }) => ({ x: x * cell.x, y: y * cell.y }))),
    );
  }
  return result;
}
