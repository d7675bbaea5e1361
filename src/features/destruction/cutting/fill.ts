import { RIGHT, UP, cross, dot, lerp, normalized, subtract, type Vector } from '../../../math/vector.js';
import type { Budget } from './budget.js';
import type { Cap } from './cell.js';
import type { DisjointSets } from './disjoint-sets.js';
import { meanOf, type Corner } from './polygon.js';

/** A convex part of a cap, counter-clockwise about the cap's normal. */
export interface Tile {
  readonly corners: readonly Vector[];
  readonly normal: Vector;
  /** The id of a corner on the outline that contains the tile. */
  readonly anchor: number;
}

/** An edge of a cap, in the cap's plane, from its lower end to its upper. */
interface Segment {
  readonly low: Corner;
  readonly high: Corner;
  readonly x0: number;
  readonly y0: number;
  readonly x1: number;
  readonly y1: number;
  /** 1 if the edge runs downward, as a solid's left side does, and -1 if upward. */
  readonly winding: number;
}

/** A trapezoid whose top is not known yet. */
interface Span {
  readonly right: Segment;
  readonly bottom: number;
}

/** Lengths under this fraction of a cap's size are rounding errors. */
const TOLERANCE = 1e-7;
/** The budget cost of one tile, and of one segment in one slab, in steps. */
const COST = { tile: 40, segment: 3 };

const shareAt = ({ y0, y1 }: Segment, y: number): number => (y - y0) / (y1 - y0);
const xAt = (segment: Segment, y: number): number => segment.x0 + (segment.x1 - segment.x0) * shareAt(segment, y);
const pointAt = (segment: Segment, y: number): Vector => lerp(segment.low, segment.high, shareAt(segment, y));

/** Two directions in a plane. The second is a quarter turn counter-clockwise from the first. */
export function axesOf(normal: Vector): [Vector, Vector] {
  const across = normalized(cross(Math.abs(normal.y) < 0.9 ? UP : RIGHT, normal));
  return [across, cross(normal, across)];
}

/** Most caps are one star-shaped loop, which a triangle fan fills. Returns null for any other cap. */
function fanOf({ normal, edges }: Cap, segments: readonly Segment[], middle: Vector): Tile[] | null {
  const turnsLeft = ({ x0, y0, x1, y1, winding }: Segment): boolean => winding * (x0 * y1 - x1 * y0) <= 0;
  const passes = segments.filter(({ y0, y1 }) => y0 <= 0 && y1 > 0).length;
  if (passes !== 2 || !segments.every(turnsLeft)) return null;
  return edges.map(([from, to]) => ({ corners: [from, to, middle], normal, anchor: from.id }));
}

/** A height between `bottom` and `top` at which two neighbours in the row cross, if there is one. */
function crossingIn(row: readonly Segment[], bottom: number, top: number, tolerance: number): number | null {
  for (let i = 1; i < row.length; i++) {
    const below = xAt(row[i], bottom) - xAt(row[i - 1], bottom);
    const above = xAt(row[i], top) - xAt(row[i - 1], top);
    if (Math.min(below, above) >= -tolerance) continue;
    const y = bottom + ((top - bottom) * below) / (below - above);
    if (y > bottom + tolerance && y < top - tolerance) return y;
  }
  return null;
}

/** Sweeps upward through slabs in which no segments begin, end or cross, and returns the solid trapezoids. */
function sweep(segments: Segment[], normal: Vector, islands: DisjointSets, budget: Budget): Tile[] {
  const waiting = segments.filter(({ y0, y1 }) => y0 < y1).sort((a, b) => b.y0 - a.y0);
  const stops = [...new Set(waiting.flatMap(({ y0, y1 }) => [y0, y1]))].sort((a, b) => b - a);
  const tolerance = TOLERANCE * waiting.reduce((most, { x0, y0 }) => Math.max(most, Math.abs(x0), Math.abs(y0)), 0);
  const tiles: Tile[] = [];
  const spans = new Map<Segment, Span>();
  const close = (left: Segment, { right, bottom }: Span, top: number): void => {
    spans.delete(left);
    const wide = (y: number): boolean => xAt(right, y) - xAt(left, y) > tolerance;
    if (!wide(bottom) && !wide(top)) return;
    budget.spend(COST.tile);
    const corners = [pointAt(left, top), pointAt(left, bottom)];
    for (const y of [bottom, top]) if (wide(y)) corners.push(pointAt(right, y));
    tiles.push({ corners, normal, anchor: left.low.id });
  };

  let row: Segment[] = [];
  let bottom = stops.pop() ?? 0;
  while (stops.length) {
    const top = stops[stops.length - 1];
    const middle = (bottom + top) / 2;
    row = row.filter(({ y1 }) => y1 > bottom);
    while (waiting.length && waiting[waiting.length - 1].y0 <= bottom) row.push(waiting.pop() as Segment);
    budget.spend(COST.segment * (row.length + 1));
    row.sort((a, b) => xAt(a, middle) - xAt(b, middle));
    const crossing = crossingIn(row, bottom, top, tolerance);
    if (crossing !== null) {
      stops.push(crossing);
      continue;
    }
    let winding = 0;
    let left = row[0];
    for (const segment of row) {
      if (winding) islands.join(left.low.id, segment.low.id);
      else left = segment;
      winding += segment.winding;
      const span = spans.get(segment);
      if (span && segment !== left) close(segment, span, bottom);
      if (winding) continue;
      const open = spans.get(left);
      if (open?.right === segment) continue;
      if (open) close(left, open, bottom);
      spans.set(left, { right: segment, bottom });
    }
    for (const segment of row) {
      const span = segment.y1 <= top && spans.get(segment);
      if (span) close(segment, span, top);
    }
    bottom = stops.pop() as number;
  }
  return tiles;
}

/**
 * Fills a cap by the non-zero winding rule. Ear clipping needs simple outlines, and the sections of real models
 * touch, overlap and cross themselves. Outlines that the same solid area lies between are joined in `islands`.
 */
export function fill(cap: Cap, islands: DisjointSets, budget: Budget): Tile[] {
  const [across, up] = axesOf(cap.normal);
  const middle = meanOf(cap.edges.map(([from]) => from));
  const segments = cap.edges.map(([from, to]): Segment => {
    islands.join(from.id, to.id);
    const [a, b] = [subtract(from, middle), subtract(to, middle)];
    const [ax, ay, bx, by] = [dot(a, across), dot(a, up), dot(b, across), dot(b, up)];
    return ay > by
      ? { low: to, high: from, x0: bx, y0: by, x1: ax, y1: ay, winding: 1 }
      : { low: from, high: to, x0: ax, y0: ay, x1: bx, y1: by, winding: -1 };
  });
  return fanOf(cap, segments, middle) ?? sweep(segments, cap.normal, islands, budget);
}
