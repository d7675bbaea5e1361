import type { Ray } from '../../../input/devices/pointer-input.js';
import { rotate, type Rotation } from '../../../math/rotation.js';
import { FORWARD, lerp, normalized, subtract, vec3, type Point, type Vec3, type Vector } from '../../../math/vector.js';
import type { Pane } from '../../../render/renderer/pane.js';
import type { SceneBackend } from '../../backend/scene-backend.js';

/** Projects world points to CSS pixels from the stage's top left corner for one pane, and pointers to rays. */
export class Projector {
  readonly pane: Pane;
  readonly #backend: SceneBackend;

  constructor(backend: SceneBackend, pane: Pane) {
    this.#backend = backend;
    this.pane = pane;
  }

  get isOrthographic(): boolean {
    return 'isOrthographicCamera' in this.pane.eye;
  }

  get rotation(): Rotation {
    const { x, y, z, w } = this.pane.eye.quaternion;
    return { x, y, z, w };
  }

  /** The pane's left, top, width and height. */
  get area(): [number, number, number, number] {
    const { width, height } = this.#backend.view;
    const { viewport } = this.pane;
    return [viewport.x * width, viewport.y * height, viewport.width * width, viewport.height * height];
  }

  /** Returns null for a point behind the camera. */
  pointOf(world: Vector): Point | null {
    const seen = this.#fromEye(world);
    return -seen.z < this.pane.eye.near ? null : this.#onScreen(seen);
  }

  /** Projects a segment, clipped to the near plane. */
  lineOf(from: Vector, to: Vector): [Point, Point] | null {
    const [a, b] = [this.#fromEye(from), this.#fromEye(to)];
    const limit = -this.pane.eye.near;
    if (a.z > limit && b.z > limit) return null;
    const cut = (end: Vec3): Vec3 => (end.z > limit ? lerp(a, b, (limit - a.z) / (b.z - a.z)) : end);
    return [this.#onScreen(cut(a)), this.#onScreen(cut(b))];
  }

  metresPerPixel(world: Vector): number {
    const depth = this.isOrthographic ? 1 : -this.#fromEye(world).z;
    return (2 * depth) / (this.pane.eye.projectionMatrix.elements[5] * this.area[3]);
  }

  directionToCamera(world: Vector): Vec3 {
    return this.isOrthographic ? rotate(FORWARD, this.rotation) : normalized(subtract(this.pane.eye.position, world));
  }

  rayOf({ clientX, clientY }: Pick<MouseEvent, 'clientX' | 'clientY'>): Ray {
    const backend = this.#backend;
    return backend.rayThrough(this.pane, backend.shareOf(backend.view, clientX, clientY) ?? { x: 0.5, y: 0.5 });
  }

  #fromEye({ x, y, z }: Vector): Vec3 {
    const m = this.pane.eye.matrixWorldInverse.elements;
    return vec3(
      m[0] * x + m[4] * y + m[8] * z + m[12],
      m[1] * x + m[5] * y + m[9] * z + m[13],
      m[2] * x + m[6] * y + m[10] * z + m[14],
    );
  }

  #onScreen({ x, y, z }: Vector): Point {
    const m = this.pane.eye.projectionMatrix.elements;
    const { view } = this.#backend;
    const { viewport } = this.pane;
    const w = m[11] * z + m[15];
    return {
      x: (viewport.x + (viewport.width * (1 + (m[0] * x) / w)) / 2) * view.width,
      y: (viewport.y + (viewport.height * (1 - (m[5] * y) / w)) / 2) * view.height,
    };
  }
}
