import type { Point } from '../../math/vector.js';
import type { FlatProjection } from './flat-projection.js';
import { cornerPoints, curvePoints, ellipsePoints, rectanglePoints, roundedPoints } from './perspective-path.js';

type Context = CanvasRenderingContext2D;
type Methods = Record<string, (...values: never[]) => void>;

function apply({ a, b, c, d, e, f }: DOMMatrixReadOnly, { x, y }: Point): Point {
  return { x: a * x + c * y + e, y: b * x + d * y + f };
}

/** A canvas ignores calls with NaN or infinite numbers. */
function areFinite(points: readonly Point[]): boolean {
  return points.every(({ x, y }) => Number.isFinite(x * y));
}

/**
 * Adds perspective to a 2D context, whose own transform is only affine. The transform stays the one that is exact at
 * the centre of the view, and the overridden methods move each point to where the camera shows it.
 */
export class PerspectiveContext {
  readonly #context: Context;
  readonly #projection: FlatProjection;
  /** The transform from CSS pixels to canvas pixels. */
  readonly #screen: DOMMatrixReadOnly;
  /** The inverse of the context's starting transform: from canvas pixels to the plane. */
  readonly #toPlane: DOMMatrixReadOnly;
  readonly #names: string[] = [];
  /** One entry per `save`: whether the page has set its own transform, and so left the plane. */
  readonly #offPlane = [false];
  /** The start of the current subpath and the current point, on the plane. */
  #start: Point | null = null;
  #pen: Point | null = null;
  /** Whether the subpath has a point on the canvas yet. It may start behind the camera. */
  #begun = false;

  constructor(context: Context, screen: DOMMatrixReadOnly, projection: FlatProjection) {
    this.#context = context;
    this.#projection = projection;
    this.#screen = screen;
    this.#toPlane = context.getTransform().inverse();
    const offPlane = this.#offPlane;
    const leave = (): boolean => (offPlane[0] = true);
    this.#follow('save', () => offPlane.unshift(offPlane[0]));
    this.#follow('restore', () => offPlane.length > 1 && offPlane.shift());
    this.#follow('beginPath', () => (this.#start = this.#pen = null));
    for (const name of ['setTransform', 'resetTransform', 'reset']) this.#follow(name, leave);
    for (const [name, method] of Object.entries({ ...this.#pathMethods(), ...this.#paintMethods() })) {
      this.#replace(name, (...values) => (offPlane[0] ? this.#native(name, ...values) : method(...values)));
    }
  }

  /** Restores the context's native methods. */
  release(): void {
    for (const name of this.#names) Reflect.deleteProperty(this.#context, name);
  }

  #pathMethods(): Methods {
    const curve = (...values: number[]): void => {
      const controls = values.flatMap((x, i) => (i % 2 ? [] : [{ x, y: values[i + 1] }]));
      this.#trace(curvePoints([this.#penPoint() ?? controls[0], ...controls]));
    };
    const loop = (points: Point[]): void => {
      if (!areFinite(points)) return;
      this.#pen = null;
      this.#trace(points);
      this.#close();
    };
    return {
      moveTo: (x: number, y: number) => {
        if (areFinite([{ x, y }])) this.#pen = null;
        this.#trace([{ x, y }]);
      },
      lineTo: (x: number, y: number) => this.#trace([{ x, y }]),
      closePath: () => this.#close(),
      quadraticCurveTo: curve,
      bezierCurveTo: curve,
      arc: (x: number, y: number, radius: number, ...sweep: [number, number, boolean?]) =>
        this.#trace(ellipsePoints({ x, y }, { x: radius, y: radius }, 0, ...sweep)),
      ellipse: (x: number, y: number, across: number, down: number, ...sweep: [number, number, number, boolean?]) =>
        this.#trace(ellipsePoints({ x, y }, { x: across, y: down }, ...sweep)),
      arcTo: (x: number, y: number, toX: number, toY: number, radius: number) =>
        this.#trace(cornerPoints(this.#penPoint() ?? { x, y }, { x, y }, { x: toX, y: toY }, radius)),
      rect: (...box: [number, number, number, number]) => loop(rectanglePoints(...box)),
      roundRect: (x: number, y: number, width: number, height: number, radii = 0) =>
        loop(roundedPoints(rectanglePoints(x, y, width, height), radii)),
    };
  }

  #paintMethods(): Methods {
    const box =
      (paint: 'fill' | 'stroke') =>
      (...values: [number, number, number, number]): void => {
        const path = new Path2D();
        const corners = rectanglePoints(...values);
        const [toPlane, toUser] = this.#spaces();
        const onPlane = corners.map((corner) => apply(toPlane, corner));
        onPlane.forEach((corner, i) => this.#line(path, toUser, corner, onPlane[(i + 1) % onPlane.length]));
        path.closePath();
        this.#context[paint](path);
      };
    const text =
      (name: string) =>
      (words: string, x: number, y: number, ...rest: number[]): void =>
        this.#around({ x, y }, () => this.#native(name, words, x, y, ...rest));
    return {
      fillRect: box('fill'),
      strokeRect: box('stroke'),
      fillText: text('fillText'),
      strokeText: text('strokeText'),
      drawImage: (image: HTMLImageElement, ...values: number[]) => {
        const [x, y, width = image.width, height = image.height] = values.slice(-4);
        this.#around({ x: x + width / 2, y: y + height / 2 }, () => this.#native('drawImage', image, ...values));
      },
    };
  }

  /** The transforms from the page's current coordinates to the plane, and from CSS pixels to those coordinates. */
  #spaces(): [DOMMatrix, DOMMatrix] {
    const own = this.#context.getTransform();
    return [this.#toPlane.multiply(own), own.inverse().multiply(this.#screen)];
  }

  #penPoint(): Point | null {
    return this.#pen && apply(this.#spaces()[0].inverse(), this.#pen);
  }

  #trace(points: readonly Point[]): void {
    if (!areFinite(points)) return;
    const [toPlane, toUser] = this.#spaces();
    for (const point of points) {
      const to = apply(toPlane, point);
      if (!this.#pen) [this.#start, this.#begun] = [to, false];
      this.#line(null, toUser, this.#pen ?? to, to);
      this.#pen = to;
    }
  }

  #close(): void {
    if (this.#pen && this.#start) this.#line(null, this.#spaces()[1], this.#pen, this.#start);
    if (this.#begun) this.#native('closePath');
    this.#pen = this.#start;
  }

  /** Adds a line on the plane to `path`, or to the context's current path. */
  #line(path: Path2D | null, toUser: DOMMatrix, from: Point, to: Point): void {
    const part = this.#projection.visiblePart(from, to);
    for (const point of part ?? []) {
      if (point === from && from !== to && !path) continue;
      const { x, y } = apply(toUser, this.#projection.pixelAt(point.x, point.y));
      if (path) path.lineTo(x, y);
      else {
        this.#native(this.#begun ? 'lineTo' : 'moveTo', x, y);
        this.#begun = true;
      }
      if (from === to) break;
    }
  }

  /** Paints with the transform that is exact at a point. */
  #around(point: Point, paint: () => void): void {
    const own = this.#context.getTransform();
    const toPlane = this.#toPlane.multiply(own);
    const { x, y } = apply(toPlane, point);
    if (this.#projection.depthAt(x, y) < 0) return;
    this.#native(
      'setTransform',
      this.#screen.multiply(new DOMMatrix(this.#projection.affineAt(x, y))).multiply(toPlane),
    );
    paint();
    this.#native('setTransform', own);
  }

  #native(name: string, ...values: unknown[]): void {
    const method = Reflect.get(Object.getPrototypeOf(this.#context) as Context, name) as () => void;
    Reflect.apply(method, this.#context, values);
  }

  #follow(name: string, notice: () => unknown): void {
    this.#replace(name, (...values) => {
      this.#native(name, ...values);
      notice();
    });
  }

  #replace(name: string, method: (...values: never[]) => void): void {
    this.#names.push(name);
    Reflect.set(this.#context, name, method);
  }
}
