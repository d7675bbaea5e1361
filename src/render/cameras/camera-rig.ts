import { resolve } from '../../core/elements/references.js';
import type { Sight } from '../../input/sight.js';
import { pose } from '../../math/pose.js';
import { aboutAxis, combine, eulerFacing, fromEuler, inverse, rotate, type Rotation } from '../../math/rotation.js';
import { atan2 } from '../../math/trig.js';
import {
  FORWARD,
  UP,
  ZERO,
  absolute,
  add,
  addScaled,
  clamp,
  copy,
  distance,
  equal,
  flattened,
  length,
  multiply,
  scaled,
  subtract,
  vec3,
  type Vector,
} from '../../math/vector.js';
import type { SceneElement } from '../../scene/scene-element.js';
import { lookRotation } from './aimed-element.js';
import { Chase } from './chase.js';
import { Follower } from './follower.js';
import { Framing } from './framing.js';
import { Orbit } from './orbit.js';
import type { Pan } from './pan.js';
import { Shake } from './shake.js';
import { spreadOf, yawOf, type Lens, type ShotContext, type Shot, type CameraView } from './shot.js';
import { SpringArm, overShoulder, type WallFinder } from './spring-arm.js';
import type { StageCamera } from './stage-camera.js';
import { confine } from './view-limits.js';

/** The focus distance in metres, for a camera that faces neither a point nor its plane. */
const DEFAULT_FOCUS = 15;
const MAX_FOCUS = 60;
/** The focus distance of a first-person camera. It is short, so that nearby shadows are sharp. */
const FIRST_PERSON_FOCUS = 8;
/** The default offset from the target to a follow camera, in the frame of the target's plane. */
const FOLLOW_OFFSET = { ground: vec3(0, 6, 9), backdrop: vec3(0, 0, 14) };
/** The default offset of a chase camera, along its target's own axes. */
const CHASE_OFFSET = vec3(0, 2.8, -7);
/** The default `zoom-range` of an orbit camera and of a pan camera. */
const ZOOM = { orbit: { min: 0.05, max: 20 }, pan: { min: 0.25, max: 2 } };
/** The size that is assumed for a subject that has none. */
const PERSON = vec3(0.6, 1.8, 0.6);
/** The height of the eyes above the body's centre, as a fraction of the body's height. */
const EYE_LEVEL = 0.4;

const drawn = pose();

/** Computes the position, rotation and lens of one `<stage-camera>`. */
export class CameraRig {
  readonly element: StageCamera;
  readonly orbit = new Orbit();
  readonly shake = new Shake();
  readonly chase = new Chase();
  /** Set for a pan camera, once its code has loaded. */
  pan: Pan | null = null;
  /** True if walls left no room for the last view to show its subject. */
  cramped = false;
  readonly #follower = new Follower();
  readonly #arm = new SpringArm();
  readonly #findWall: WallFinder;
  /**
   * The camera's last set position, and its offset from the focus at that time. It keeps the offset as the focus moves.
   */
  #start: { position: Vector; offset: Vector } | null = null;
  /** The subject of the last shot, and how often it had been teleported. */
  #watched: { subject: SceneElement; teleports: number } | null = null;

  constructor(element: StageCamera, findWall: WallFinder) {
    this.element = element;
    this.#findWall = findWall;
  }

  /** Whether the player may rotate or pan the camera. */
  get controllable(): boolean {
    const { mode, freeLook, follows } = this.element;
    return follows ? freeLook : mode !== 'fixed';
  }

  zoomBy(factor: number): void {
    const { zoomRange, mode } = this.element;
    const { min, max } = zoomRange ?? ZOOM[mode === 'pan' ? mode : 'orbit'];
    this.orbit.zoom = clamp(this.orbit.zoom * factor, min, max);
  }

  /** The subject of a chase camera. */
  get chased(): SceneElement | null {
    return this.element.mode === 'chase' && this.isReady() ? this.followed() : null;
  }

  /** Swings a chase camera after its subject, at the end of a step. */
  swing(dt: number): void {
    const { element } = this;
    const subject = this.chased;
    const offset = element.offset ?? this.#start?.offset ?? CHASE_OFFSET;
    if (subject) this.chase.step(subject, dt, element.smoothing, length(flattened(offset, UP)) || Infinity);
    else this.chase.reset();
  }

  /** The element that the camera follows. If that has been teleported, or replaces one that has left, the view cuts. */
  followed(): SceneElement | null {
    const subject = this.element.follows ? this.element.subject : null;
    if (!subject) return null;
    const last = this.#watched;
    const { teleports } = subject.sceneNode;
    if (last && (last.subject === subject ? last.teleports !== teleports : !last.subject.elementRecord.present))
      this.cut();
    this.#watched = { subject, teleports };
    return subject;
  }

  /** Turns a first-person view to a line of sight, at once or over the current step. */
  face(sight: Sight | undefined, smoothly: boolean): void {
    if (!sight) return;
    const { x, y } = eulerFacing(rotate(FORWARD, this.#firstPersonShot(1).rotation));
    this.orbit.steer(((y - sight.yaw + 540) % 360) - 180, x - sight.pitch);
    if (!smoothly) this.orbit.steer(0, 0);
  }

  /** Brings what the camera holds to its view. */
  carry({ position, rotation }: Pick<Shot, 'position' | 'rotation'>): void {
    const { hands, mode, sceneNode } = this.element;
    if (!hands) return;
    const hidden = mode !== 'first-person' || !sceneNode.visible;
    if (hidden === hands.visible) hands.setHidden(hidden, true);
    const { world } = hands;
    const still = equal(position, world.position) && equal(rotation, world.rotation) && rotation.w === world.rotation.w;
    if (!still) hands.setWorld(position, rotation, 'placed');
  }

  /** Drops all lag behind the subject. */
  cut(): void {
    for (const part of [this.#follower, this.#arm, this.chase]) part.reset();
  }

  /** The yaw after the last step. The simulation reads it, so it ignores everything that depends on drawn frames. */
  yaw(aspect: number): number {
    return yawOf(this.unsmoothedShot(1, aspect).rotation);
  }

  /**
   * Records the offset from the target's starting position, since the target may move before a frame is drawn. A target
   * that does not exist yet is not reported here.
   */
  prime(aspect: number): void {
    const { element } = this;
    if (element.mode !== 'fixed' && (element.target || this.#isMoved()) && this.isReady())
      this.unsmoothedShot(1, aspect);
  }

  viewAt(context: ShotContext): CameraView {
    const { projection, near, far, mode, follows, minAspect } = this.element;
    const taller = Math.max(1, minAspect / context.aspect);
    const fov = taller > 1 ? 2 * atan2(spreadOf(this.element.fov) * taller, 2) : this.element.fov;
    const lens = { projection, fov, near, far: Math.max(far, near * 2) };
    const own = this.unsmoothedShot(context.alpha, context.aspect);
    const shot = { ...own, height: own.height * taller };
    this.cramped = false;
    if (follows) return { shot: this.#smoothedShot(shot, lens, context), lens };
    return { shot: (mode === 'pan' ? this.pan?.apply({ shot, lens }, context) : null) ?? shot, lens };
  }

  /** Takes a snapshot's chase heading. The view cuts, unless a rollback is about to bring the game back to now. */
  restore(heading: number | null, rollingBack: boolean): void {
    if (!rollingBack) this.cut();
    if (this.#watched) this.#watched.teleports = this.#watched.subject.sceneNode.teleports;
    this.chase.reset(heading);
  }

  restart(): void {
    this.cut();
    this.orbit.reset();
    this.pan?.reset();
    this.shake.clear();
    this.#start = null;
  }

  /** The shot without lag, walls or a pan. */
  unsmoothedShot(alpha: number, aspect: number): Shot {
    const { mode } = this.element;
    if (mode === 'first-person') return this.#firstPersonShot(alpha);
    const subject = this.followed();
    if (subject) return this.#followShot(subject, alpha);
    const placed = this.#isPlaced();
    const base = placed ? this.#ownShot(alpha) : this.#framedShot(alpha, aspect);
    const height = (this.element.projection === 'orthographic' ? this.element.viewHeight : null) ?? base.height;
    if (mode !== 'orbit' && mode !== 'pan') return { ...base, height };
    const offset = subtract(base.position, base.focus);
    const kept = placed ? this.#startOffset(offset) : offset;
    const { zoom } = this.orbit;
    const rotation = mode === 'pan' && this.element.hasRotation ? base.rotation : this.orbit.rotationFrom(kept, alpha);
    const position = addScaled(base.focus, rotate(FORWARD, rotation), length(kept) * zoom);
    const shot = this.#shotOf(position, rotation, base.focus);
    return this.element.projection === 'orthographic' && (!placed || this.element.viewHeight)
      ? { ...shot, height: height * zoom }
      : shot;
  }

  /** The offset that the camera had when its position was last set. */
  #startOffset(offset: Vector): Vector {
    const { sceneNode, runtime } = this.element;
    const { position } = sceneNode.local;
    if (!this.#start || !equal(this.#start.position, position) || !runtime.tick) {
      this.#start = { position: copy(position), offset };
    }
    return this.#start.offset;
  }

  /** Whether the elements that the camera names exist. */
  isReady(): boolean {
    const { element } = this;
    return [element.target, element.aim].every((name) => typeof name !== 'string' || resolve(element, name));
  }

  #isPlaced(): boolean {
    const { sceneNode } = this.element;
    return this.#isMoved() || this.element.hasRotation || sceneNode.parent !== null;
  }

  #isMoved(): boolean {
    const { elementRecord, sceneNode } = this.element;
    return elementRecord.properties.isGiven('position') || !equal(sceneNode.local.position, ZERO);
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
    const focus = copy(subject.sceneNode.drawn(alpha, drawn).position);
    const plane = element.followedPlane;
    const turn = element.mode === 'chase' ? aboutAxis(UP, this.chase.headingAt(subject, alpha)) : null;
    const defaultOffset = turn ? CHASE_OFFSET : rotate(FOLLOW_OFFSET[plane.kind], plane.frame.rotation);
    const own = element.hasRotation ? element.ownRotation : null;
    let offset = element.offset;
    if (!offset && this.#isMoved()) {
      const placed = subtract(element.sceneNode.world.position, focus);
      offset = this.#startOffset(turn ? rotate(placed, inverse(turn)) : placed);
    }
    if (!offset || !length(offset)) offset = own ? scaled(rotate(FORWARD, own), length(defaultOffset)) : defaultOffset;
    const turned = (rotation: Rotation): Rotation => (turn ? combine(turn, rotation) : rotation);
    if (element.freeLook) {
      const rotation = turned(this.orbit.rotationFrom(offset, alpha));
      return this.#shotOf(addScaled(focus, rotate(FORWARD, rotation), length(offset)), rotation, focus);
    }
    const position = add(focus, turn ? rotate(offset, turn) : offset);
    const aim = element.aim === null ? null : element.aimPoint(alpha);
    return this.#shotOf(position, aim ? lookRotation(position, aim) : turned(own ?? lookRotation(offset, ZERO)), focus);
  }

  /** Applies smoothing, `bounds` and wall collision to a follow shot. */
  #smoothedShot(shot: Shot, lens: Lens, { time, aspect, alpha }: ShotContext): Shot {
    const { element } = this;
    const { bounds, subject, followedPlane: plane } = element;
    if (!subject) return shot;
    const within = bounds ? confine({ shot, lens }, aspect, plane, bounds) : (focus: Vector): Vector => focus;
    const goal = within(shot.focus);
    const trailing = this.#follower.follow(goal, time, element.smoothing);
    // A chase camera lags only in height, so that its subject is the same size at any speed.
    const focus = within(element.mode === 'chase' ? { ...goal, y: trailing.y } : trailing);
    const position = add(focus, subtract(shot.position, shot.focus));
    // Moving closer has no effect on an orthographic view, and a side view is meant to pass behind things.
    if (element.noCollide || lens.projection === 'orthographic' || plane.kind === 'backdrop') {
      return { ...shot, position, focus };
    }
    // A model's origin is often at its feet, from where a ray may start under the ground.
    const middle = rotate(subject.sceneNode.owner?.middle ?? ZERO, subject.sceneNode.drawn(alpha, drawn).rotation);
    const pivot = addScaled(shot.focus, UP, Math.max(0, middle.y));
    const reached = this.#arm.reach(pivot, position, time, this.#findWall, subject);
    const near = this.#shotOf(reached, shot.rotation, focus);
    if (reached === position) return near;
    const size = absolute(
      multiply((subject as { size?: Vector | null }).size ?? PERSON, subject.sceneNode.world.scale),
    );
    const ceilingAbove = (point: Vector, reach: number): number =>
      this.#findWall(point, UP, reach, subject)?.distance ?? reach;
    const raised = overShoulder(near, pivot, size, distance(pivot, position), lens.fov, ceilingAbove);
    this.cramped = !raised;
    return raised ?? near;
  }

  #firstPersonShot(alpha: number): Shot {
    const { element } = this;
    const { subject, offset } = element;
    const centre = (subject ?? element).sceneNode.drawn(alpha, drawn).position;
    const bodyHeight = ((subject as { size?: Vector } | null)?.size?.y ?? 0) * (subject?.sceneNode.world.scale.y ?? 1);
    const seat =
      subject && subject.sceneNode === element.sceneNode.parent && this.#isMoved()
        ? element.sceneNode.local.position
        : null;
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
