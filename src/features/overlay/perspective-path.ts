import type { Point } from '../../math/vector.js';

const TURN = 2 * Math.PI;
/** Segments in a full circle. This keeps a circle of radius 400 pixels within a quarter of a pixel. */
const CIRCLE_PIECES = 96;
const CURVE_PIECES = 32;

/** Points along a canvas's `ellipse`. */
export function ellipsePoints(
  centre: Point,
  radii: Point,
  rotation: number,
  start: number,
  end: number,
  counterclockwise = false,
): Point[] {
  const way = counterclockwise ? -1 : 1;
  const asked = (end - start) * way;
  const whole = asked >= TURN || (asked < 0 && asked % TURN === 0);
  const sweep = way * (whole ? TURN : ((asked % TURN) + TURN) % TURN);
  const pieces = Math.ceil((Math.abs(sweep) / TURN) * CIRCLE_PIECES) || 1;
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  return Array.from({ length: pieces + 1 }, (_, i) => {
    const angle = start + (sweep * i) / pieces;
    const [x, y] = [radii.x * Math.cos(angle), radii.y * Math.sin(angle)];
    return { x: centre.x + x * cos - y * sin, y: centre.y + x * sin + y * cos };
  });
}

/** Points along a Bézier curve of any degree, by de Casteljau's algorithm. */
export function curvePoints(controls: readonly Point[]): Point[] {
  return Array.from({ length: CURVE_PIECES + 1 }, (_, i) => {
    const t = i / CURVE_PIECES;
    let points = controls;
    while (points.length > 1) {
      const from = points;
      points = from.slice(1).map(({ x, y }, j) => ({ x: from[j].x * (1 - t) + x * t, y: from[j].y * (1 - t) + y * t }));
    }
    return points[0];
  });
}

/** Points along a canvas's `arcTo`. */
export function cornerPoints(from: Point, corner: Point, to: Point, radius: number): Point[] {
  const [back, on] = [from, to].map(({ x, y }) => Math.atan2(y - corner.y, x - corner.x));
  const opening = Math.atan2(Math.sin(on - back), Math.cos(on - back));
  if (Math.abs(Math.sin(opening)) < 1e-9) return [corner];
  const reach = radius / Math.abs(Math.sin(opening / 2));
  const middle = back + opening / 2;
  const centre = { x: corner.x + reach * Math.cos(middle), y: corner.y + reach * Math.sin(middle) };
  const quarter = (Math.sign(opening) * Math.PI) / 2;
  return ellipsePoints(centre, { x: radius, y: radius }, 0, back - quarter, on + quarter, opening > 0);
}

export function rectanglePoints(x: number, y: number, width: number, height: number): Point[] {
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
}

/** Points around a canvas's `roundRect`. */
export function roundedPoints(
  corners: readonly Point[],
  radii: number | DOMPointInit | Iterable<number | DOMPointInit>,
): Point[] {
  const given = (typeof radii === 'object' && Symbol.iterator in radii ? [...radii] : [radii]).map((radius) =>
    typeof radius === 'number' ? radius : (radius.x ?? 0),
  );
  const most = Math.min(Math.abs(corners[2].x - corners[0].x), Math.abs(corners[2].y - corners[0].y)) / 2;
  return corners.flatMap((corner, i) => {
    const radius = Math.min(most, given.at(i) ?? given.at(i % 2) ?? given[0]);
    return cornerPoints(corners[(i + 3) % 4], corner, corners[(i + 1) % 4], radius);
  });
}
