import { centreOf, emptyBounds, enclose, sizeOf } from '../../../math/bounds.js';
import { fromEuler, rotate, toEuler } from '../../../math/rotation.js';
import { FORWARD, add, addScaled, clamp, length, vec3, type Vector } from '../../../math/vector.js';
import type { Lens, CameraView } from '../../../render/cameras/shot.js';
import type { SceneBackend } from '../../backend/scene-backend.js';
import { trackDrag } from '../../ui/drag.js';
import type { Projector } from './projector.js';

const DEGREES_PER_PIXEL = 0.35;
/** The limits of the view's height, in metres. */
const HEIGHT = { min: 0.05, max: 20_000 };
/** Framing fits `margin` times the object's size in the view, and treats it as at least `minSize` metres. */
const FRAMING = { margin: 1.8, minSize: 2 };
const DEFAULT_FOV = 40;

interface Orbit {
  focus: Vector;
  yaw: number;
  pitch: number;
  /** The view's height at the focus, in metres. */
  height: number;
  /** The distance of an orthographic camera from the focus. Zooming does not change it. */
  readonly distance: number;
  readonly lens: Lens;
}

/** The inspector's orbit camera. It starts from the game's view, and leaves the game's cameras unchanged. */
export class FreeCamera {
  readonly #backend: SceneBackend;
  readonly #projector: () => Projector;
  #orbit: Orbit | null = null;
  /** The view that Edit mode had, while the game is played. */
  #suspended: Orbit | null = null;

  constructor(backend: SceneBackend, projector: () => Projector) {
    this.#backend = backend;
    this.#projector = projector;
  }

  get active(): boolean {
    return this.#orbit !== null;
  }

  /** Orbits by a pointer movement in CSS pixels. */
  orbit(dx: number, dy: number): void {
    this.#update((orbit) => {
      orbit.yaw -= dx * DEGREES_PER_PIXEL;
      orbit.pitch = clamp(orbit.pitch - dy * DEGREES_PER_PIXEL, -90, 90);
    });
  }

  pan(dx: number, dy: number): void {
    this.#update((orbit) => {
      const metres = orbit.height / this.#backend.view.height;
      const shift = rotate(vec3(-dx * metres, dy * metres), fromEuler(vec3(orbit.pitch, orbit.yaw)));
      orbit.focus = add(orbit.focus, shift);
    });
  }

  zoom(factor: number): void {
    this.#update((orbit) => (orbit.height = clamp(orbit.height / factor, HEIGHT.min, HEIGHT.max)));
  }

  frame(points: readonly Vector[]): void {
    const bounds = points.reduce(enclose, emptyBounds());
    this.#update((orbit) => {
      orbit.focus = centreOf(bounds);
      orbit.height = Math.max(length(sizeOf(bounds)), FRAMING.minSize) * FRAMING.margin;
    });
  }

  /** Keeps the present view, whatever the game's camera does. A split screen keeps its panes. */
  hold(): void {
    if (!this.active && this.#backend.view.panes.length === 1) this.pan(0, 0);
  }

  /** Keeps the present view until a pointer is released. */
  holdDuring(press: PointerEvent, signal: AbortSignal): void {
    if (this.active) return;
    this.hold();
    trackDrag(press, signal, { end: () => signal.aborted || this.reset() });
  }

  /** Shows the game's view, and remembers this one for `resume`. */
  suspend(): void {
    this.#suspended = this.#orbit;
    this.reset();
  }

  resume(): void {
    this.#orbit ??= this.#suspended;
    if (this.#orbit) this.pan(0, 0);
  }

  reset(): void {
    this.#orbit = null;
    this.#backend.overrideCamera(null);
  }

  #update(change: (orbit: Orbit) => unknown): void {
    const orbit = (this.#orbit ??= this.#fromGameCamera());
    change(orbit);
    this.#backend.overrideCamera(() => takeOf(orbit));
  }

  #fromGameCamera(): Orbit {
    const projector = this.#projector();
    const { eye, focus: distance } = projector.pane;
    const { x: pitch, y: yaw } = toEuler(projector.rotation);
    const focus = addScaled(eye.position, rotate(FORWARD, projector.rotation), -distance);
    const lens: Lens = {
      projection: projector.isOrthographic ? 'orthographic' : 'perspective',
      fov: 'fov' in eye ? eye.fov : DEFAULT_FOV,
      near: eye.near,
      far: eye.far,
    };
    return { focus, yaw, pitch, distance, lens, height: projector.metresPerPixel(focus) * projector.area[3] };
  }
}

function takeOf({ focus, yaw, pitch, height, lens, distance: orthographicDistance }: Orbit): CameraView {
  const rotation = fromEuler(vec3(pitch, yaw));
  const distance =
    lens.projection === 'perspective' ? height / 2 / Math.tan((lens.fov * Math.PI) / 360) : orthographicDistance;
  return {
    shot: { position: addScaled(focus, rotate(FORWARD, rotation), distance), rotation, focus, height },
    lens: { ...lens, far: Math.max(lens.far, distance * 4) },
  };
}
