import type { Point } from '../../math/vector.js';

/** Two edges that meet at less than this cosine (40°) keep a sharp crease; the others are shaded as one curve. */
const CREASE = 0.766;

/** The self-intersection test is quadratic, so outlines with more points than this are not checked. */
const MAX_CHECKED_POINTS = 256;

/** One edge of an outline, with the outward normal at each of its ends. */
export interface Edge {
  readonly from: Point;
  readonly to: Point;
  readonly fromNormal: Point;
  readonly toNormal: Point;
}

function unit(x: number, y: number): Point {
  const size = Math.sqrt(x * x + y * y);
  return { x: x / size, y: y / size };
}

/** Positive when the points run counter-clockwise. */
export function signedArea(points: readonly Point[]): number {
  return points.reduce((sum, a, i) => {
    const b = points[(i + 1) % points.length];
    return sum + (a.x * b.y - b.x * a.y) / 2;
  }, 0);
}

/** Whether two edges of a closed outline pass through each other. Touching does not count. */
export function crossesItself(points: readonly Point[]): boolean {
  if (points.length > MAX_CHECKED_POINTS) return false;
  const side = (a: Point, b: Point, p: Point): number => (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
  const parts = (a: Point, b: Point, c: Point, d: Point): boolean => side(a, b, c) * side(a, b, d) < 0;
  return points.some((a, i) => {
    for (let j = i + 2; j < points.length; j++) {
      const [b, c, d] = [points[i + 1], points[j], points[(j + 1) % points.length]];
      if (parts(a, b, c, d) && parts(c, d, a, b)) return true;
    }
    return false;
  });
}

export function samePoint(a: Point, b: Point): boolean {
  return a.x === b.x && a.y === b.y;
}

/** The points without repeats, running counter-clockwise. */
export function normalizeOutline(points: readonly Point[]): Point[] {
  const distinct = points.filter((point, i) => !i || !samePoint(point, points[i - 1]));
  return signedArea(distinct) < 0 ? distinct.reverse() : distinct;
}

/** The edges along a normalized path. It is a loop when it ends where it began. */
export function edgesOf(path: readonly Point[]): Edge[] {
  const normals = path.slice(1).map((to, i) => unit(to.y - path[i].y, path[i].x - to.x));
  const loop = samePoint(path[0], path[path.length - 1]);
  const shared = (own: Point, neighbour: number): Point => {
    const other = loop ? normals.at(neighbour % normals.length) : normals[neighbour];
    return other && own.x * other.x + own.y * other.y > CREASE ? unit(own.x + other.x, own.y + other.y) : own;
  };
  return normals.map((normal, i) => ({
    from: path[i],
    to: path[i + 1],
    fromNormal: shared(normal, i - 1),
    toNormal: shared(normal, i + 1),
  }));
}
