import { cos, sin } from '../math/trig.js';
import { rotate } from '../math/rotation.js';
import { NOSE, ZERO, add, addScaled, copy, distance, equal, subtract, type Vector } from '../math/vector.js';
import { looking } from './aimed-element.js';
import type { Framing, Shot } from './framing.js';
import { Orbit } from './orbit.js';
import type { StageCamera } from './stage-camera.js';

/** Metres ahead that a camera is taken to look when it faces neither a point nor the ground. */
const USUAL_FOCUS = 15;
const FARTHEST_FOCUS = 60;

/** Works out where one `<stage-camera>` stands. */
export class CameraRig {
  readonly element: StageCamera;
  readonly orbit = new Orbit();
  /** Where the camera was put, and from its centre to there at that time: an orbit keeps it while the centre moves. */
  #start: { position: Vector; offset: Vector } | null = null;

  constructor(element: StageCamera) {
    this.element = element;
  }

  shot(alpha: number, framing: Framing, aspect: number): Shot {
    const { element, orbit } = this;
    const placed = this.#isPlaced();
    const base = placed ? this.#ownShot(alpha) : this.#framedShot(alpha, framing, aspect);
    const height = element.viewHeight ?? base.height;
    if (element.mode !== 'orbit') return { ...base, height };
    const { position } = element.node.world;
    if (!placed || !this.#start || !equal(this.#start.position, position) || !element.runtime.tick) {
      this.#start = { position: copy(position), offset: subtract(base.position, base.focus) };
    }
    const around = orbit.positionAround(base.focus, this.#start.offset);
    return { position: around, rotation: looking(around, base.focus), focus: base.focus, height: height * orbit.zoom };
  }

  #isPlaced(): boolean {
    const { member, node } = this.element;
    const { properties } = member;
    return (
      properties.isGiven('position') ||
      properties.isGiven('rotation') ||
      !equal(node.world.position, ZERO) ||
      node.parent !== null
    );
  }

  #ownShot(alpha: number): Shot {
    const { position, rotation, focus } = this.element.standpoint(alpha);
    const back = rotate(NOSE, rotation);
    const toGround = back.y > 0 && position.y > 0 ? Math.min(position.y / back.y, FARTHEST_FOCUS) : USUAL_FOCUS;
    const point = focus ?? addScaled(position, back, -toGround);
    const half = this.element.fov / 2;
    return { position, rotation, focus: point, height: (2 * distance(position, point) * sin(half)) / cos(half) };
  }

  #framedShot(alpha: number, framing: Framing, aspect: number): Shot {
    const shot = framing.shot(this.element.fov, aspect);
    const focus = this.element.aimPoint(alpha);
    return focus ? { ...shot, focus, position: add(focus, subtract(shot.position, shot.focus)) } : shot;
  }
}
