import { Matrix4, Vector4, type Camera } from 'three';
import { subtract, type Point, type Vector } from '../../math/vector.js';
import type { Plane } from '../../scene/transform/planes.js';

/** One pane's camera, and its rectangle on the stage in CSS pixels. */
export interface OverlayView {
  readonly eye: Camera;
  /** Its `<stage-camera>`, if it has one. */
  readonly camera: Element | null;
  /** The element that a first-person camera looks out from. It is hidden in this view. */
  readonly firstPersonBody: Element | null;
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** The arguments of a canvas's `transform`. */
export type Affine = [a: number, b: number, c: number, d: number, e: number, f: number];

/** A relative change of depth per unit below this is rounding error. */
const AFFINE_EPSILON = 1e-7;

const clip = new Matrix4();

/** Maps a flat 2D space, lying anywhere in the world, to the stage's CSS pixels. */
export class FlatProjection {
  /**
   * The origin and the two unit axes in homogeneous form: x and y are pixels times w, and z is the depth past the near
   * plane.
   */
  readonly #origin = new Vector4();
  readonly #right = new Vector4();
  readonly #down = new Vector4();

  set({ eye, left, top, width, height }: OverlayView, origin: Vector, right: Vector, down: Vector): this {
    clip.multiplyMatrices(eye.projectionMatrix, eye.matrixWorldInverse);
    const project = (out: Vector4, from: Vector, isPoint: number): void => {
      const { x, y, z, w } = out.set(from.x, from.y, from.z, isPoint).applyMatrix4(clip);
      out.set(left * w + ((w + x) * width) / 2, top * w + ((w - y) * height) / 2, z + w, w);
    };
    project(this.#origin, origin, 1);
    project(this.#right, right, 0);
    project(this.#down, down, 0);
    return this;
  }

  setPlane(overlayView: OverlayView, plane: Plane): this {
    const origin = plane.worldOf({ x: 0, y: 0 });
    const along = (x: number, y: number): Vector => subtract(plane.worldOf({ x, y }), origin);
    return this.set(overlayView, origin, along(1, 0), along(0, 1));
  }

  /** Whether one affine transform is exact everywhere: the view is orthographic, or faces the plane squarely. */
  get isAffine(): boolean {
    return Math.abs(this.#right.w) + Math.abs(this.#down.w) < AFFINE_EPSILON * Math.abs(this.#origin.w);
  }

  /** A point's depth past the near plane. A point with a negative depth is not on screen. */
  depthAt(x: number, y: number): number {
    return this.#origin.z + x * this.#right.z + y * this.#down.z;
  }

  pixelAt(x: number, y: number): Point {
    const [origin, right, down] = [this.#origin, this.#right, this.#down];
    const w = origin.w + x * right.w + y * down.w;
    return { x: (origin.x + x * right.x + y * down.x) / w, y: (origin.y + x * right.y + y * down.y) / w };
  }

  /** The point that is drawn at a pixel, or null if the pixel's ray misses the plane. */
  pointAt(pixel: Point): Point | null {
    const [origin, right, down] = [this.#origin, this.#right, this.#down].map(({ x, y, w }) => ({
      x: x - pixel.x * w,
      y: y - pixel.y * w,
    }));
    const area = right.x * down.y - right.y * down.x;
    const x = (origin.y * down.x - origin.x * down.y) / area;
    const y = (origin.x * right.y - origin.y * right.x) / area;
    return Number.isFinite(x + y) && this.depthAt(x, y) > 0 ? { x, y } : null;
  }

  /** The canvas transform that is exact at a point, and nearly so around it. */
  affineAt(x: number, y: number): Affine {
    const [right, down] = [this.#right, this.#down];
    const w = this.#origin.w + x * right.w + y * down.w;
    const pixel = this.pixelAt(x, y);
    const [a, b] = [(right.x - pixel.x * right.w) / w, (right.y - pixel.y * right.w) / w];
    const [c, d] = [(down.x - pixel.x * down.w) / w, (down.y - pixel.y * down.w) / w];
    return [a, b, c, d, pixel.x - a * x - c * y, pixel.y - b * x - d * y];
  }

  /** Clips a line to the near plane. Null if all of it is behind the camera. */
  visiblePart(from: Point, to: Point): readonly [Point, Point] | null {
    const [start, end] = [this.depthAt(from.x, from.y), this.depthAt(to.x, to.y)];
    if (start >= 0 && end >= 0) return [from, to];
    if (!(start >= 0 || end >= 0)) return null;
    const share = start / (start - end);
    const cut = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
    return start < 0 ? [cut, to] : [from, cut];
  }
}
