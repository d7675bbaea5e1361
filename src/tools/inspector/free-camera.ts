import { centreOf, emptyBounds, enclose, sizeOf } from '../../math/bounds.js';
import { fromEuler, rotate, toEuler } from '../../math/rotation.js';
import { NOSE, add, addScaled, clamp, length, vec3, type Vector } from '../../math/vector.js';
import type { Lens, Take } from '../../render/shot.js';
import type { SceneProbe } from '../scene-probe.js';
import type { Projector } from './projector.js';

const DEGREES_PER_PIXEL = 0.35;
/** Metres from the bottom of the view to its top. */
const HEIGHT = { least: 0.05, most: 20_000 };
/** A framed thing is shown with this many times its size around it, and a point as if it were this large. */
const FRAMING = { margin: 1.8, leastSize: 2 };
const FLAT_FOV = 40;

interface Stance {
  focus: Vector;
  yaw: number;
  pitch: number;
  /** Of the view, at the focus. */
  height: number;
  /** An orthographic camera stays this far back, however it zooms. */
  readonly away: number;
  readonly lens: Lens;
}

/** A view of the designer's own. It sets out from the game's, whose cameras it leaves as they are. */
export class FreeCamera {
  readonly #probe: SceneProbe;
  readonly #projector: () => Projector;
  #stance: Stance | null = null;

  constructor(probe: SceneProbe, projector: () => Projector) {
    this.#probe = probe;
    this.#projector = projector;
  }

  get active(): boolean {
    return this.#stance !== null;
  }

  /** As if the scene were dragged by so many pixels. */
  orbit(across: number, down: number): void {
    this.#change((stance) => {
      stance.yaw -= across * DEGREES_PER_PIXEL;
      stance.pitch = clamp(stance.pitch - down * DEGREES_PER_PIXEL, -90, 90);
    });
  }

  pan(across: number, down: number): void {
    this.#change((stance) => {
      const metres = stance.height / this.#probe.view.height;
      const shift = rotate(vec3(-across * metres, down * metres), fromEuler(vec3(stance.pitch, stance.yaw)));
      stance.focus = add(stance.focus, shift);
    });
  }

  zoom(factor: number): void {
    this.#change((stance) => (stance.height = clamp(stance.height / factor, HEIGHT.least, HEIGHT.most)));
  }

  frame(points: readonly Vector[]): void {
    const bounds = points.reduce(enclose, emptyBounds());
    this.#change((stance) => {
      stance.focus = centreOf(bounds);
      stance.height = Math.max(length(sizeOf(bounds)), FRAMING.leastSize) * FRAMING.margin;
    });
  }

  leave(): void {
    this.#stance = null;
    this.#probe.roam(null);
  }

  #change(act: (stance: Stance) => unknown): void {
    const stance = (this.#stance ??= this.#setOut());
    act(stance);
    this.#probe.roam(() => takeOf(stance));
  }

  #setOut(): Stance {
    const projector = this.#projector();
    const { eye, focus: away } = projector.pane;
    const { x: pitch, y: yaw } = toEuler(projector.rotation);
    const focus = addScaled(eye.position, rotate(NOSE, projector.rotation), -away);
    const lens: Lens = {
      projection: projector.isFlat ? 'orthographic' : 'perspective',
      fov: 'fov' in eye ? eye.fov : FLAT_FOV,
      near: eye.near,
      far: eye.far,
    };
    return { focus, yaw, pitch, away, lens, height: projector.metresPerPixel(focus) * projector.area[3] };
  }
}

function takeOf({ focus, yaw, pitch, height, lens, away: flatAway }: Stance): Take {
  const rotation = fromEuler(vec3(pitch, yaw));
  const away = lens.projection === 'perspective' ? height / 2 / Math.tan((lens.fov * Math.PI) / 360) : flatAway;
  return {
    shot: { position: addScaled(focus, rotate(NOSE, rotation), away), rotation, focus, height },
    lens: { ...lens, far: Math.max(lens.far, away * 4) },
  };
}
