import { ShapeUtils, Vector2 } from 'three';
import { cos, sin } from '../../../math/trig.js';
import type { Point } from '../../../math/vector.js';
import { placeShape, type Transform } from '../placement.js';
import { Budget } from '../tiled/budget.js';
import type { Shape } from '../tiled/shapes.js';
import { areaOf, clockwise, gapBetween, mergeConvex, rectangle, type Polygon } from './polygons.js';

/** Sides in a quarter of an ellipse. The error is then under 0.5% of the radius. */
const SIDES_PER_QUARTER = 8;
/** The thickness of a polyline's wall, in tile widths. */
const LINE_THICKNESS = 1 / 64;
/** A polygon with a smaller area, in square pixels, is degenerate. */
const MIN_AREA = 1e-4;

/** A rectangle with its corners rounded by these radii, which makes an ellipse or a capsule too. */
function rounded({ width, height }: Shape, radiusX: number, radiusY: number): Point[] {
  return rectangle(radiusX, radiusY, width - 2 * radiusX, height - 2 * radiusY).flatMap((centre, quarter) =>
    Array.from({ length: SIDES_PER_QUARTER + 1 }, (_, i) => {
      const degrees = 90 * (quarter + 2 + i / SIDES_PER_QUARTER);
      return { x: centre.x + radiusX * cos(degrees), y: centre.y + radiusY * sin(degrees) };
    }),
  );
}

function withoutRepeats(ring: readonly Point[]): Point[] {
  return ring.filter((point, i) => gapBetween(point, ring[(i + 1) % ring.length]) > 0);
}

/** Decomposes Tiled's shapes into convex polygons for the physics engine. */
export class ConvexShapes {
  readonly #thickness: number;
  readonly #report: (text: string) => void;
  readonly #budget = new Budget();
  /** The parts of each shape, in its own pixels. A part of two points is a line. */
  readonly #known = new Map<Shape, readonly (readonly Point[])[]>();

  constructor(cell: Point, report: (text: string) => void) {
    this.#thickness = cell.x * LINE_THICKNESS;
    this.#report = report;
  }

  /** @param place - The transform from the pixels of the tile or layer that has the shapes. */
  of(shapes: readonly Shape[], place: Transform = (point) => point): Polygon[] {
    return shapes.flatMap((shape) => {
      const parts = this.#known.get(shape) ?? this.#partsOf(shape);
      this.#known.set(shape, parts);
      const own = placeShape(shape);
      return parts.flatMap((part) => {
        this.#budget.spend('corners in all its collision shapes', part.length);
        const points = part.map((point) => place(own(point)));
        const polygon = clockwise(points.length === 2 ? this.#wall(points[0], points[1]) : points);
        return areaOf(polygon) > MIN_AREA ? [polygon] : [];
      });
    });
  }

  #wall(from: Point, to: Point): Point[] {
    const scale = this.#thickness / 2 / (gapBetween(from, to) || 1);
    const beside = ({ x, y }: Point, side: number): Point => ({
      x: x + (to.y - from.y) * scale * side,
      y: y - (to.x - from.x) * scale * side,
    });
    return [beside(from, 1), beside(to, 1), beside(to, -1), beside(from, -1)];
  }

  #partsOf(shape: Shape): readonly (readonly Point[])[] {
    const { kind, width, height, points } = shape;
    this.#budget.spend('points in its different collision shapes', points.length);
    if (kind === 'polyline' || points.length === 2) return points.slice(1).map((to, i) => [points[i], to]);
    if (kind === 'polygon') return this.#split(shape);
    if (kind === 'rectangle' || !width || !height) return [withoutRepeats(rectangle(0, 0, width, height))];
    const radius = Math.min(width, height) / 2;
    return [
      withoutRepeats(kind === 'capsule' ? rounded(shape, radius, radius) : rounded(shape, width / 2, height / 2)),
    ];
  }

  #split({ points, where }: Shape): Polygon[] {
    new Budget().spend('points in one solid polygon', points.length);
    const ring = clockwise(withoutRepeats(points));
    const triangles = ShapeUtils.triangulateShape(
      ring.map(({ x, y }) => new Vector2(x, y)),
      [],
    ).map((corners) => clockwise(corners.map((i) => ring[i])));
    const covered = triangles.reduce((sum, triangle) => sum + areaOf(triangle), 0);
    if (Math.abs(covered - areaOf(ring)) > Math.max(1, covered / 100))
      this.#report(`${where} is a polygon that crosses itself, so what is solid may differ from it.`);
    return mergeConvex(triangles.filter((triangle) => areaOf(triangle) > 0));
  }
}
