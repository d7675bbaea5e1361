import {
  add,
  addScaled,
  clamp,
  distance,
  dot,
  lerp,
  normalized,
  scaled,
  subtract,
  type Vec3,
  type Vector,
} from '../../math/vector.js';

/** The four control points of a cubic Bézier curve. */
export type Span = readonly [Vector, Vector, Vector, Vector];

/** Two directions count as one if they differ by less than this, in radians. A sampled curve turns this much a piece. */
const TURN = 0.04;

/** The most pieces in one span. */
const MAX_PIECES = 2048;

export function straightSpans(points: readonly Vector[]): Span[] {
  return points.slice(1).map((end, i) => [points[i], lerp(points[i], end, 1 / 3), lerp(points[i], end, 2 / 3), end]);
}

/**
 * Spans that pass smoothly through the points. Evenly spaced points on a circle give that circle, a point affects only
 * the two spans on each side of it, and no span is higher or lower than both of its ends.
 * @param points - A closed list ends with its first point again.
 */
export function smoothSpans(points: readonly Vector[], closed: boolean): Span[] {
  const count = points.length - 1;
  if (count < 2) return straightSpans(points);
  const chords = points.slice(1).map((end, i) => subtract(end, points[i]));
  const lengths = points.slice(1).map((end, i) => distance(end, points[i]));
  const units = chords.map((chord) => normalized(chord));

  /** The handles on each side of a point, as offsets along the direction of travel. */
  const handles = points.map((_, i): [Vec3, Vec3] => {
    const atEnd = !closed && !(i % count);
    const after = atEnd ? Math.min(i, count - 1) : i % count;
    const before = atEnd ? after : (i + count - 1) % count;
    let tangent = normalized(add(units[before], units[after]));
    if (atEnd) {
      // Mirroring the direction at the span's other end makes the span an arc.
      const other = normalized(add(units[after], units[i ? after - 1 : 1]));
      tangent = subtract(scaled(units[after], 2 * dot(other, units[after])), other);
    }
    const [into, out] = [before, after].map((span) => {
      const reach = Math.min(lengths[span], Math.sqrt(lengths[before] * lengths[after]));
      return (2 * reach) / (3 * (1 + dot(tangent, units[span])));
    });
    const [rise, next] = [chords[before].y, chords[after].y];
    const steepest = rise * next > 0 ? Math.min(Math.abs(rise) / into, Math.abs(next) / out) : 0;
    tangent.y = rise < 0 ? clamp(tangent.y, -steepest, 0) : clamp(tangent.y, 0, steepest);
    return [scaled(tangent, into), scaled(tangent, out)];
  });
  return chords.map((_, i) => [
    points[i],
    add(points[i], handles[i][1]),
    subtract(points[i + 1], handles[i + 1][0]),
    points[i + 1],
  ]);
}

/** Straight spans whose corners are cut by arcs of `radius`, or of less where the sides are too short. */
export function roundedSpans(points: readonly Vector[], closed: boolean, radius: number): Span[] {
  const count = points.length - 1;
  const corners = points.map((point, i): Span => {
    if (!closed && !(i % count)) return [point, point, point, point];
    const [before, after] = [points[(i + count - 1) % count], points[(i % count) + 1]];
    const [into, out] = [normalized(subtract(point, before)), normalized(subtract(after, point))];
    const cosine = clamp(dot(into, out), -0.999, 1);
    const wanted = radius * Math.sqrt((1 - cosine) / (1 + cosine));
    const cut = Math.min(wanted, distance(before, point) / 2, distance(point, after) / 2);
    const halfCosine = Math.sqrt((1 + cosine) / 2);
    const inner = cut * (1 - (4 * halfCosine) / (3 * (1 + halfCosine)));
    return [
      addScaled(point, into, -cut),
      addScaled(point, into, -inner),
      addScaled(point, out, inner),
      addScaled(point, out, cut),
    ];
  });
  return corners.slice(1).flatMap((corner, i) => [...straightSpans([corners[i][3], corner[0]]), corner]);
}

/**
 * The vertices of a span after its first, close enough together to follow its bend.
 * @param spacing - The most metres between two of them.
 */
export function sample([a, b, c, d]: Span, spacing: number): Vec3[] {
  const [first, second, third] = [subtract(b, a), subtract(c, b), subtract(d, c)].map((side) => normalized(side));
  const turn = distance(first, second) + distance(second, third);
  const length = distance(a, b) + distance(b, c) + distance(c, d);
  const pieces = clamp(Math.ceil(Math.max(turn / TURN, length / spacing)), 1, MAX_PIECES);
  return Array.from({ length: pieces }, (_, i) => {
    if (i === pieces - 1) return { ...d };
    const t = (i + 1) / pieces;
    const middle = lerp(b, c, t);
    return lerp(lerp(lerp(a, b, t), middle, t), lerp(middle, lerp(c, d, t), t), t);
  });
}
