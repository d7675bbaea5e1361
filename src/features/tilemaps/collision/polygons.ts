import type { Point } from '../../../math/vector.js';

/** Corners in clockwise order on screen, where y is down. */
export type Polygon = readonly Point[];

/** Corners are compared after rounding to 1/GRAIN of a pixel. */
const GRAIN = 256;
/** The tolerance for collinear corners, in pixels. */
const STRAIGHT = 1e-4;
/** Polygons are not merged into one with more corners than this. */
const MAX_CORNERS = 32;

export function rectangle(x: number, y: number, width: number, height: number): Polygon {
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
}

export function shifted(polygon: Polygon, across: number, down: number): Polygon {
  return polygon.map(({ x, y }) => ({ x: x + across, y: y + down }));
}

export function boundsOf(points: Iterable<Point>): { left: number; top: number; right: number; bottom: number } {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    [left, right] = [Math.min(left, x), Math.max(right, x)];
    [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
  }
  return { left, top, right, bottom };
}

export function gapBetween(a: Point, b: Point): number {
  return Math.sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}

/** Twice the area of a triangle: positive if it is clockwise. */
function signedDoubleArea(a: Point, b: Point, c: Point): number {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/** The signed area: negative if the corners go counter-clockwise. */
export function areaOf(points: readonly Point[]): number {
  let twice = 0;
  for (let i = 2; i < points.length; i++) twice += signedDoubleArea(points[0], points[i - 1], points[i]);
  return twice / 2;
}

export function clockwise(points: readonly Point[]): Polygon {
  return areaOf(points) < 0 ? points.toReversed() : points;
}

export function edgesOf(polygon: Polygon): [from: Point, to: Point][] {
  return polygon.map((from, i) => [from, polygon[(i + 1) % polygon.length]]);
}

export function cornerKey({ x, y }: Point): string {
  return `${Math.round(x * GRAIN)} ${Math.round(y * GRAIN)}`;
}

/** The polygon without its collinear corners, or null if it is not convex. */
function asConvex(polygon: Polygon): Polygon | null {
  const corners: Point[] = [];
  for (const [i, corner] of polygon.entries()) {
    const [before, after] = [polygon[(i || polygon.length) - 1], polygon[(i + 1) % polygon.length]];
    const bulge = signedDoubleArea(before, corner, after) / gapBetween(before, after);
    if (bulge < -STRAIGHT) return null;
    if (bulge > STRAIGHT) corners.push(corner);
  }
  return corners.length > 2 ? corners : null;
}

/** Merges convex polygons that share a whole edge, wherever the result is also convex. */
export function mergeConvex(polygons: readonly Polygon[]): Polygon[] {
  const merged: (Polygon | null)[] = [...polygons];
  const owners = new Map<string, { polygon: Polygon; index: number; edge: number }>();
  const register = (polygon: Polygon, index: number): void => {
    merged[index] = polygon;
    edgesOf(polygon).forEach(([from, to], edge) =>
      owners.set(`${cornerKey(from)} ${cornerKey(to)}`, { polygon, index, edge }),
    );
  };
  /** A polygon's corners, from the end of one edge round to just before its start. */
  const around = (polygon: Polygon, edge: number): Point[] =>
    [...polygon.slice(edge + 1), ...polygon.slice(0, edge + 1)].slice(0, -1);
  const grow = (index: number, sideways: boolean): boolean => {
    const polygon = merged[index];
    if (!polygon) return false;
    return edgesOf(polygon).some(([from, to], edge) => {
      const other = sideways && from.x !== to.x ? undefined : owners.get(`${cornerKey(to)} ${cornerKey(from)}`);
      if (!other || other.index === index || merged[other.index] !== other.polygon) return false;
      if (polygon.length + other.polygon.length - 2 > MAX_CORNERS) return false;
      const both = asConvex([...around(polygon, edge), ...around(other.polygon, other.edge)]);
      if (!both) return false;
      merged[other.index] = null;
      register(both, index);
      return true;
    });
  };
  polygons.forEach(register);
  // Merge sideways first, so that a floor has no seams.
  for (const sideways of [true, false]) for (let i = 0; i < merged.length;) if (!grow(i, sideways)) i++;
  return merged.filter((polygon) => polygon !== null);
}

/** The part of a convex polygon that is inside the unit square. */
export function clipToUnitSquare(polygon: Polygon): Polygon {
  const depths = [({ x }: Point) => x, ({ y }: Point) => y, ({ x }: Point) => 1 - x, ({ y }: Point) => 1 - y];
  const clip = (kept: Polygon, depthOf: (point: Point) => number): Polygon =>
    edgesOf(kept).flatMap(([from, to]) => {
      const [start, end] = [depthOf(from), depthOf(to)];
      const share = start / (start - end);
      const crossing = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
      return [...(start >= 0 ? [from] : []), ...(start * end < 0 ? [crossing] : [])];
    });
  return depths.reduce(clip, polygon);
}
