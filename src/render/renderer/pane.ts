import { Matrix4, OrthographicCamera, PerspectiveCamera } from 'three';
import { numbersFrom } from '../../core/attributes/numbers.js';
import { parser, type Parser } from '../../core/attributes/parsers.js';
import { distance } from '../../math/vector.js';
import type { CameraView } from '../cameras/shot.js';

/** A part of the stage, in fractions of its width and height from its top left corner. */
export interface Viewport {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export const WHOLE_STAGE: Viewport = Object.freeze({ x: 0, y: 0, width: 1, height: 1 });
/** A tolerance, since people write thirds as 0.33, 0.34 or 0.667. */
const ROUNDING = 0.011;

export function viewport(): Parser<Viewport> {
  return parser('left, top, width and height as shares of the stage from 0 to 1, like "0.5 0 0.5 1"', (input) => {
    const read = numbersFrom(input, ['x', 'y', 'width', 'height'], [4]);
    if (!read) return undefined;
    const [x, y, width, height] = read;
    const fits = (start: number, size: number): boolean => start >= 0 && size > 0 && start + size <= 1 + ROUNDING;
    return fits(x, width) && fits(y, height) ? Object.freeze({ x, y, width, height }) : undefined;
  });
}

export function sameViewport(a: Viewport, b: Viewport): boolean {
  return a.x === b.x && a.y === b.y && a.width === b.width && a.height === b.height;
}

/** Whether a viewport covers a point, given in fractions of the stage. */
export function covers({ x: left, y: top, width, height }: Viewport, x: number, y: number): boolean {
  return x >= left && x <= left + width && y >= top && y <= top + height;
}

const clip = new Matrix4();

/** One camera's picture on the stage. A split screen has several. */
export class Pane {
  viewport = WHOLE_STAGE;
  /** The `<stage-camera>` that the pane shows, or null for the default camera. */
  camera: Element | null = null;
  /** The element that a first-person camera looks out from. It is hidden in this pane. */
  firstPersonBody: Element | null = null;
  /** Metres from the camera to its focus, for fitting shadows. */
  focus = 10;
  eye: PerspectiveCamera | OrthographicCamera;
  readonly #perspective = new PerspectiveCamera();
  readonly #orthographic = new OrthographicCamera();
  readonly #clip = new Matrix4();

  constructor() {
    this.eye = this.#perspective;
  }

  /** Updates the three.js camera, and returns whether its view or projection changed. */
  aim({ shot, lens }: CameraView, aspect: number): boolean {
    const { position, rotation, focus, height } = shot;
    const eye = (this.eye = lens.projection === 'perspective' ? this.#perspective : this.#orthographic);
    this.focus = distance(position, focus);
    eye.near = lens.near;
    eye.far = lens.far;
    if (eye instanceof PerspectiveCamera) {
      eye.fov = lens.fov;
      eye.aspect = aspect;
    } else {
      eye.bottom = -(eye.top = height / 2);
      eye.left = -(eye.right = (height / 2) * aspect);
    }
    eye.position.copy(position);
    eye.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
    eye.updateProjectionMatrix();
    eye.updateMatrixWorld();
    if (clip.multiplyMatrices(eye.projectionMatrix, eye.matrixWorldInverse).equals(this.#clip)) return false;
    this.#clip.copy(clip);
    return true;
  }
}
