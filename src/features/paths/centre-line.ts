import { distance, multiply, vec3, type Vec3, type Vector } from '../../math/vector.js';
import type { PathPoint } from './scene-path.js';
import { roundedSpans, sample, smoothSpans, straightSpans, type Span } from './spline.js';

/** The most metres between two vertices of a line that bends or lies on land. */
const SPACING = 2;
/** A longer line has its vertices further apart, so that it has about this many. */
const MAX_VERTICES = 50_000;
/** A road evens out the land over this many of its widths, before and after each place. */
const EVENING = 2;

export interface LineOptions {
  readonly closed: boolean;
  readonly smooth: boolean;
  readonly width: number;
  readonly scale: Vector;
  /** The height of the land at a place, or null if there is none. */
  readonly ground: ((place: Vector) => number | null) | null;
}

/** A vertex, and how far it takes the land's height in place of its own, from 0 to 1. */
type Vertex = Vec3 & { grounded: number };

function distinct<T extends Vector>(points: readonly T[]): T[] {
  return points.filter((point, i) => !i || distance(point, points[i - 1]) > 1e-6);
}

/** The mean of the values within `reach` of each distance. Past an open end they are mirrored, which keeps the end. */
function averaged(values: readonly number[], distances: readonly number[], reach: number, closed: boolean): number[] {
  const last = values.length - 1;
  const length = distances[last];
  const areas = [0];
  for (let i = 0; i < last; i++)
    areas.push(areas[i] + ((values[i] + values[i + 1]) * (distances[i + 1] - distances[i])) / 2);
  const areaTo = (at: number): number => {
    if (at < 0) return closed ? areaTo(at + length) - areas[last] : areaTo(-at) + 2 * at * values[0];
    if (at > length)
      return closed ? areaTo(at - length) + areas[last] : areaTo(2 * length - at) + 2 * (at - length) * values[last];
    let [low, high] = [0, last - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (distances[middle] <= at) low = middle;
      else high = middle - 1;
    }
    const into = at - distances[low];
    const slope = (values[low + 1] - values[low]) / (distances[low + 1] - distances[low]);
    return areas[low] + into * (values[low] + (slope * into) / 2);
  };
  const half = Math.min(reach, length / 4);
  return distances.map((at) => (areaTo(at + half) - areaTo(at - half)) / (2 * half));
}

/** Lays the grounded vertices on the land. A road goes through its bumps and over its dips. */
function layOnLand(line: readonly Vertex[], { ground, width, closed }: LineOptions): void {
  let heights = line.map((vertex) => ground?.(vertex) ?? vertex.y);
  if (width) {
    let length = 0;
    const distances = line.map((vertex, i) => (i ? (length += distance(line[i - 1], vertex)) : 0));
    for (let pass = 0; pass < 2; pass++) heights = averaged(heights, distances, (EVENING * width) / 2, closed);
  }
  line.forEach((vertex, i) => (vertex.y += (heights[i] - vertex.y) * vertex.grounded));
  if (closed) line[line.length - 1].y = line[0].y;
}

/** The vertices of a path, scaled. A closed one ends with its first again. There are fewer than two if all coincide. */
export function centreLine(given: readonly PathPoint[], options: LineOptions): Vector[] {
  const { closed, smooth, width, scale, ground } = options;
  const placed = given.map(({ x, y, z }): Vertex => {
    const point = multiply(vec3(x, y ?? 0, z), scale);
    const height = y === undefined ? (ground?.(point) ?? null) : null;
    return { ...point, y: height ?? point.y, grounded: height === null ? 0 : 1 };
  });
  const points = distinct(closed ? [...placed, ...placed.slice(0, 1)] : placed);
  const onLand = points.some(({ grounded }) => grounded);
  if (points.length < 2 || !(smooth || width || onLand)) return points;

  const rounded = width > 0 && !smooth;
  const spans: Span[] = smooth
    ? smoothSpans(points, closed)
    : rounded
      ? roundedSpans(points, closed, width)
      : straightSpans(points);
  const total = points.reduce((sum, point, i) => sum + (i && distance(point, points[i - 1])), 0);
  const spacing = Math.max(SPACING, total / MAX_VERTICES);
  const vertices = spans.flatMap((span, i) => {
    // Rounded spans come in pairs: a side, and then the corner at its end.
    const side = rounded ? i >> 1 : i;
    const [from, to] = [points[rounded && i % 2 ? side + 1 : side].grounded, points[side + 1].grounded];
    return sample(span, spacing).map((vertex, n, { length }): Vertex => {
      const t = (n + 1) / length;
      return { ...vertex, grounded: from + (to - from) * t * t * (3 - 2 * t) };
    });
  });
  const line = distinct([{ ...spans[0][0], grounded: points[0].grounded }, ...vertices]);
  if (onLand && line.length > 1) layOnLand(line, options);
  return distinct(line);
}
