import { resolve } from '../../core/elements/references.js';
import { pose } from '../../math/pose.js';
import { fromEuler, rotate, type Rotation } from '../../math/rotation.js';
import {
  FORWARD,
  ZERO,
  add,
  addScaled,
  copy,
  distance,
  equal,
  length,
  scaled,
  subtract,
  vec3,
  type Vector,
} from '../../math/vector.js';
import type { SceneElement } from '../../scene/scene-element.js';
import { lookRotation } from './aimed-element.js';
import { Follower } from './follower.js';
import { Framing } from './framing.js';
import { Orbit } from './orbit.js';
import { Shake } from './shake.js';
import { spreadOf, yawOf, type Lens, type ShotContext, type Shot, type CameraView } from './shot.js';
import { SpringArm, type WallFinder } from './spring-arm.js';
import type { StageCamera } from './stage-camera.js';
import { confine } from './view-limits.js';

/** The focus distance in metres, for a camera that faces neither a point nor its plane. */
const DEFAULT_FOCUS = 15;
const MAX_FOCUS = 60;
/** The focus distance of a first-person camera. It is short, so that nearby shadows are sharp. */
const FIRST_PERSON_FOCUS = 8;
/** The default offset from the target to a follow camera, in the frame of the target's plane. */
const FOLLOW_OFFSET = { ground: vec3(0, 6, 9), backdrop: vec3(0, 0, 14) };
/** The height of the eyes above the body's centre, as a fraction of the body's height. */
const EYE_LEVEL = 0.4;

const drawn = pose();

/** Computes the position, rotation and lens of one `<stage-camera>`. */
export class CameraRig {
  readonly element: StageCamera;
  readonly orbit = new Orbit();
  readonly shake = new Shake();
  readonly #follower = new Follower();
  readonly #arm = new SpringArm();
  readonly #findWall: WallFinder;
  /**
   * The camera's last set position, and its offset from the focus at that time. It keeps the offset as the focus moves.
   */
  #start: { position: Vector; offset: Vector } | null = null;

  constructor(element: StageCamera, findWall: WallFinder) {
    this.element = element;
    this.#findWall = findWall;
  }

  /** Whether the player may rotate the camera. */
  get turnable(): boolean {
    const { mode, freeLook } = this.element;
    return mode === 'orbit' || mode === 'first-person' || (mode === 'follow' && freeLook);
  }

  /** The yaw after the last step. The simulation reads it, so it ignores everything that depends on drawn frames. */
  yaw(aspect: number): number {
    return yawOf(this.#unsmoothedShot(1, aspect).rotation);
  }

  /**
   * Records the offset from the target's starting position, since the target may move before a frame is drawn. A target
   * that does not exist yet is not reported here.
   */
  prime(aspect: number): void {
    const { element } = this;
    const waiting = [element.target, element.aim].some((name) => typeof name === 'string' && !resolve(element, name));
    if (element.mode !== 'fixed' && (element.target || this.#isMoved()) && !waiting) this.#unsmoothedShot(1, aspect);
  }

  viewAt(context: ShotContext): CameraView {
    const { projection, fov, near, far, mode } = this.element;
    const lens = { projection, fov, near, far: Math.max(far, near * 2) };
    const shot = this.#unsmoothedShot(context.alpha, context.aspect);
    return { shot: mode === 'follow' ? this.#smoothedShot(shot, lens, context) : shot, lens };
  }

  restart(): void {
    for (const part of [this.orbit, this.#follower, this.#arm]) part.reset();
    this.shake.clear();
    this.#start = null;
  }

  #unsmoothedShot(alpha: number, aspect: number): Shot {
    const { mode } = this.element;
    if (mode === 'first-person') return this.#firstPersonShot(alpha);
    const subject = mode === 'follow' ? this.element.subject : null;
    if (subject) return this.#followShot(subject, alpha);
    const placed = this.#isPlaced();
    const base = placed ? this.#ownShot(alpha) : this.#framedShot(alpha, aspect);
    const height = (this.element.projection === 'orthographic' ? this.element.viewHeight : null) ?? base.height;
    if (mode !== 'orbit') return { ...base, height };
    const offset = subtract(base.position, base.focus);
    const kept = placed ? this.#startOffset(offset) : offset;
    const { zoom } = this.orbit;
    const rotation = this.orbit.rotationFrom(kept, alpha);
    const position = addScaled(base.focus, rotate(FORWARD, rotation), length(kept) * zoom);
    const shot = this.#shotOf(position, rotation, base.focus);
    return this.element.projection === 'orthographic' && (!placed || this.element.viewHeight)
      ? { ...shot, height: height * zoom }
      : shot;
  }

  /** The offset that the camera had when its position was last set. */
  #startOffset(offset: Vector): Vector {
    const { node, runtime } = this.element;
    const { position } = node.local;
    if (!this.#start || !equal(this.#start.position, position) || !runtime.tick) {
      this.#start = { position: copy(position), offset };
    }
    return this.#start.offset;
  }

  #isPlaced(): boolean {
    const { node } = this.element;
    return this.#isMoved() || this.element.hasRotation || node.parent !== null;
  }

  #isMoved(): boolean {
    const { elementRecord, node } = this.element;
    return elementRecord.properties.isGiven('position') || !equal(node.local.position, ZERO);
  }

  #shotOf(position: Vector, rotation: Rotation, focus: Vector): Shot {
    const { projection, viewHeight, fov } = this.element;
    const height = (projection === 'orthographic' ? viewHeight : null) ?? distance(position, focus) * spreadOf(fov);
    return { position, rotation, focus, height };
  }

  #ownShot(alpha: number): Shot {
    const { position, rotation, focus } = this.element.drawnPose(alpha);
    const back = rotate(FORWARD, rotation);
    if (focus) return this.#shotOf(position, rotation, focus);
    const faced = this.element.ownPlane.crossing(position, scaled(back, -1));
    const ahead = Math.min((faced && distance(position, faced)) || DEFAULT_FOCUS, MAX_FOCUS);
    return this.#shotOf(position, rotation, addScaled(position, back, -ahead));
  }

  #framedShot(alpha: number, aspect: number): Shot {
    const { runtime, fov, offset } = this.element;
    const shot = runtime.system(Framing).shot(fov, aspect);
    const focus = this.element.aimPoint(alpha);
    if (!focus) return shot;
    if (offset && length(offset)) return this.#shotOf(add(focus, offset), lookRotation(offset, ZERO), focus);
    return { ...shot, focus, position: add(focus, subtract(shot.position, shot.focus)) };
  }

  #followShot(subject: SceneElement, alpha: number): Shot {
    const { element } = this;
    const focus = copy(subject.node.drawn(alpha, drawn).position);
    const plane = element.followedPlane;
    const defaultOffset = rotate(FOLLOW_OFFSET[plane.kind], plane.frame.rotation);
    const own = element.hasRotation ? element.ownRotation : null;
    let offset =
      element.offset ?? (this.#isMoved() ? this.#startOffset(subtract(element.node.world.position, focus)) : null);
    if (!offset || !length(offset)) offset = own ? scaled(rotate(FORWARD, own), length(defaultOffset)) : defaultOffset;
    if (element.freeLook) {
      const rotation = this.orbit.rotationFrom(offset, alpha);
      return this.#shotOf(addScaled(focus, rotate(FORWARD, rotation), length(offset)), rotation, focus);
    }
    const position = add(focus, offset);
    const aim = element.aim === null ? null : element.aimPoint(alpha);
    return this.#shotOf(position, aim ? lookRotation(position, aim) : (own ?? lookRotation(offset, ZERO)), focus);
  }

  /** Applies smoothing, `bounds` and wall collision to a follow shot. */
  #smoothedShot(shot: Shot, lens: Lens, { time, aspect }: ShotContext): Shot {
    const { element } = this;
    const { bounds, subject, followedPlane: plane } = element;
    if (!subject) return shot;
    const within = bounds ? confine({ shot, lens }, aspect, plane, bounds) : (focus: Vector): Vector => focus;
    const focus = within(this.#follower.follow(within(shot.focus), time, element.smoothing));
    const position = add(focus, subtract(shot.position, shot.focus));
    // Moving closer has no effect on an orthographic view, and a side view is meant to pass behind things.
    if (element.noCollide || lens.projection === 'orthographic' || plane.kind === 'backdrop') {
      return { ...shot, position, focus };
    }
    return this.#shotOf(this.#arm.reach(shot.focus, position, time, this.#findWall, subject), shot.rotation, focus);
  }

  #firstPersonShot(alpha: number): Shot {
    const { element } = this;
    const { subject, offset } = element;
    const centre = (subject ?? element).node.drawn(alpha, drawn).position;
    const bodyHeight = ((subject as { size?: Vector } | null)?.size?.y ?? 0) * (subject?.node.world.scale.y ?? 1);
    const seat =
      subject && subject.node === element.node.parent && this.#isMoved() ? element.node.local.position : null;
    const position = add(centre, offset ?? seat ?? vec3(0, bodyHeight * EYE_LEVEL, 0));
    const rotation = this.orbit.rotationFrom(this.#startOffset(this.#startingBack(position)), alpha);
    return this.#shotOf(position, rotation, addScaled(position, rotate(FORWARD, rotation), -FIRST_PERSON_FOCUS));
  }

  #startingBack(position: Vector): Vector {
    const { element } = this;
    const aim = element.aim === null ? null : element.aimPoint(1);
    if (aim) return subtract(position, aim);
    if (element.hasRotation) return rotate(FORWARD, element.ownRotation);
    const properties = element.subject?.elementRecord.properties;
    if (!properties?.isGiven('rotation')) return FORWARD;
    return scaled(rotate(FORWARD, fromEuler(properties.start('rotation') as Vector)), -1);
  }
}
