import { RADIANS_PER_DEGREE } from '../../math/trig.js';
import { ZERO, addScaled, copy, set, vec3, type Vec3, type Vector } from '../../math/vector.js';
import type { SceneElement } from '../../scene/scene-element.js';
import type { NodeOwner, SceneNode } from '../../scene/transform/scene-node.js';
import { STANDING, isDashing, type CharacterSettings, type CharacterState } from '../character/character-state.js';
import { boxOf, type ColliderShape } from '../colliders/collider-shape.js';
import type { CollisionDetail } from '../contacts/contact-events.js';
import type { PhysicsSystem } from '../physics-system.js';

/** Whether each of x, y and z is unlocked. */
export type FreeAxes = readonly [boolean, boolean, boolean];
export const ALL_FREE: FreeAxes = [true, true, true];

/** Describes an element's body. It is plain data, so an edit that leaves it equal makes no call to Rapier. */
export interface BodyDesc {
  readonly kind: 'dynamic' | 'fixed' | 'kinematic' | 'character';
  /** A sensor detects overlaps and blocks nothing. */
  readonly sensor: boolean;
  readonly shapes: readonly ColliderShape[];
  readonly mass: number;
  readonly friction: number;
  readonly bounce: number;
  readonly damping: number;
  readonly gravityScale: number;
  readonly moves: FreeAxes;
  readonly turns: FreeAxes;
  readonly ccd: boolean;
  /** Null means every layer. */
  readonly layers: readonly string[] | null;
  readonly collidesWith: readonly string[] | null;
}

export const DEFAULT_BODY_DESC: Omit<BodyDesc, 'shapes'> = {
  kind: 'fixed',
  sensor: false,
  mass: 1,
  friction: 0.5,
  bounce: 0,
  damping: 0,
  gravityScale: 1,
  moves: ALL_FREE,
  turns: ALL_FREE,
  ccd: false,
  layers: null,
  collidesWith: null,
};

/** The interface through which physics calls the element that owns a body. */
export interface BodyOwner {
  /** Returns null while a model that a collider needs is loading. */
  desc(): BodyDesc | null;
  /** The initial velocity, and the initial spin in degrees per second. */
  start?(): { velocity: Vector; spin: Vector };
  /** A passive body, such as a ground plane, does not cause Rapier to be loaded. */
  readonly passive?: boolean;
  /** Debris passes through the body, even if it is fixed. */
  readonly breakable?: boolean;
  /** Called before each physics step, once enabled with `PhysicsSystem.steer()`. */
  steer?(dt: number): void;
  /** Only characters have this. */
  characterSettings?(): CharacterSettings;
  /** Called after the element's `collision-start` event. */
  onCollision?(detail: CollisionDetail): void;
  /** For a sensor: `senses` filters overlaps, and `entered` and `exited` are called when one starts and ends. */
  senses?(other: SceneElement): boolean;
  entered?(other: SceneElement): void;
  exited?(other: SceneElement): void;
}

/** A body's handles in Rapier, and the description that it was built from. */
export interface BodyHandles {
  readonly desc: BodyDesc;
  readonly handle: number;
  readonly colliders: readonly number[];
  /** The order in which the body was added to the world. Events are sorted by it. */
  readonly serial: number;
}

/** An impulse that waits for the next commit. */
export interface Impulse {
  readonly linear: Vector;
  readonly angular: Vector;
  readonly point: Vector | null;
}

export interface BodyState {
  readonly handles: BodyHandles | null;
  readonly velocity: Vector;
  readonly spin: Vector;
  readonly sleeping: boolean;
  readonly lost: boolean;
  readonly drive: Vector | null;
  readonly stride: CharacterState;
  readonly pushes: readonly Impulse[];
  readonly velocityChanged: boolean;
  readonly move: Body['move'];
}

const NO_IMPULSES: readonly Impulse[] = [];

/** One element's body: its current state, and the changes that Rapier has yet to receive. */
export class Body implements NodeOwner {
  readonly element: SceneElement;
  readonly node: SceneNode;
  readonly owner: BodyOwner;
  physics: PhysicsSystem | null = null;
  handles: BodyHandles | null = null;
  /** The velocity that the element's `move()` maintains. */
  drive: Vector | null = null;
  /** The way to face in place of `drive`. It is set anew in each step, after `move()`, so snapshots leave it out. */
  heading: Vector | null = null;
  /** The player who controls the body. */
  player: number | null = null;
  /** True once the element has been detached from the stage. */
  retired = false;
  /** Marks the last physics step in which Rapier moved the body. */
  awakeAt = -1;

  pushes = NO_IMPULSES;
  /** True if `velocity` or `spin` was set and Rapier does not have it yet. */
  velocityChanged = false;
  move: 'none' | 'glide' | 'jump' = 'none';
  readonly #velocity = vec3();
  readonly #spin = vec3();
  /**
   * Velocity and spin from the last step, copied to the vectors only when read. See `PoseStore` for why it is an array.
   */
  readonly #motion = [0.5, 0, 0, 0, 0, 0];
  #motionPending = false;
  #sleeping = false;
  #lost = false;
  #characterState = STANDING;

  constructor(element: SceneElement, owner: BodyOwner) {
    this.element = element;
    this.node = element.sceneNode;
    this.owner = owner;
  }

  /** In world space, as of the last step or write. */
  get velocity(): Vec3 {
    this.#syncMotion();
    return this.#velocity;
  }

  /** In world space, in degrees per second. */
  get spin(): Vec3 {
    this.#syncMotion();
    return this.#spin;
  }

  get passive(): boolean {
    return this.owner.passive === true;
  }

  get middle(): Vector {
    const shapes = this.handles?.desc.shapes ?? [];
    return shapes.reduce((sum, shape) => addScaled(sum, boxOf(shape).position, 1 / shapes.length), ZERO);
  }

  get wanted(): boolean {
    return !this.retired && !this.#lost && this.element.elementRecord.active;
  }

  get sleeping(): boolean {
    return this.#sleeping;
  }

  set sleeping(sleeping: boolean) {
    if (sleeping !== this.#sleeping && !this.retired) this.element.elementRecord.setState('sleeping', sleeping);
    this.#sleeping = sleeping;
  }

  get stride(): CharacterState {
    return this.#characterState;
  }

  set stride(stride: CharacterState) {
    const last = this.#characterState;
    this.#characterState = stride;
    if (this.retired) return;
    const { elementRecord } = this.element;
    if (stride.grounded !== last.grounded) elementRecord.setState('grounded', stride.grounded);
    if (isDashing(stride) !== isDashing(last)) elementRecord.setState('dashing', isDashing(stride));
  }

  /** True if the body is out of bounds. It is removed from Rapier until its position is set again. */
  get lost(): boolean {
    return this.#lost;
  }

  set lost(lost: boolean) {
    if (lost === this.#lost) return;
    this.#lost = lost;
    if (lost) this.stride = STANDING;
    if (!this.retired) this.element.elementRecord.setState('out-of-bounds', lost);
    this.physics?.mark(this);
  }

  /** Sets the velocity and spin. A new velocity discards the pending impulses. */
  setVelocity(velocity: Vector, spin: Vector): void {
    if (velocity !== this.velocity) this.pushes = NO_IMPULSES;
    copy(velocity, this.velocity);
    copy(spin, this.spin);
    this.velocityChanged = true;
    this.physics?.markDirty(this);
  }

  /** Stores the result of a physics step. `spin` is in radians per second. */
  simulate(velocity: Float32Array, spin: Float32Array): void {
    for (let i = 0; i < 3; i++) {
      this.#motion[i] = velocity[i];
      this.#motion[3 + i] = spin[i] * (1 / RADIANS_PER_DEGREE);
    }
    this.#motionPending = true;
  }

  push(linear: Vector, angular: Vector, point: Vector | null = null): void {
    this.pushes = [...this.pushes, { linear, angular, point }];
    this.physics?.markDirty(this);
  }

  /** Call once Rapier has received the pending changes. */
  clearPending(): void {
    this.pushes = NO_IMPULSES;
    this.velocityChanged = false;
    this.move = 'none';
  }

  /** Resets the body to the initial motion that its attributes give. */
  restart(): void {
    const { velocity = ZERO, spin = ZERO } = this.owner.start?.() ?? {};
    this.setVelocity(velocity, spin);
    const walks = this.owner.characterSettings !== undefined && velocity !== ZERO;
    this.drive = walks ? velocity : null;
    this.stride = walks ? { ...STANDING, rise: velocity.y, pace: velocity } : STANDING;
    this.sleeping = this.lost = false;
  }

  moved(jumped: boolean): void {
    if (this.move !== 'jump') this.move = jumped ? 'jump' : 'glide';
    this.lost = false;
    this.physics?.markDirty(this);
  }

  reshaped(): void {
    this.element.elementRecord.edit('inside');
  }

  save(): BodyState {
    const { handles, sleeping, lost, drive, stride, pushes, velocityChanged, move } = this;
    return {
      handles,
      velocity: copy(this.velocity),
      spin: copy(this.spin),
      sleeping,
      lost,
      drive,
      stride,
      pushes,
      velocityChanged,
      move,
    };
  }

  load({ velocity, spin, ...rest }: BodyState): void {
    copy(velocity, this.velocity);
    copy(spin, this.spin);
    Object.assign(this, rest);
    this.heading = null;
  }

  #syncMotion(): void {
    if (!this.#motionPending) return;
    this.#motionPending = false;
    const motion = this.#motion;
    set(this.#velocity, motion[0], motion[1], motion[2]);
    set(this.#spin, motion[3], motion[4], motion[5]);
  }
}

/** Sorts bodies in the order that they were added to the world. */
export function bySerial(a: Body, b: Body): number {
  return (a.handles?.serial ?? -1) - (b.handles?.serial ?? -1);
}
