import { RADIANS_PER_DEGREE } from '../../math/trig.js';
import { ZERO, copy, set, vec3, type Vec3, type Vector } from '../../math/vector.js';
import type { SceneElement } from '../../scene/scene-element.js';
import type { NodeOwner, SceneNode } from '../../scene/transform/scene-node.js';
import { STANDING, type CharacterSettings, type CharacterState } from '../character/character-state.js';
import type { ColliderShape } from '../colliders/collider-shape.js';
import type { CollisionDetail } from '../contacts/contact-events.js';
import type { PhysicsSystem } from '../physics-system.js';

/** Which of x, y and z are free. */
export type FreeAxes = readonly [boolean, boolean, boolean];
export const ALL_FREE: FreeAxes = [true, true, true];

/** What an element wants its body to be. Plain data, so that an edit that changes nothing here costs Rapier nothing. */
export interface BodyDesc {
  readonly kind: 'dynamic' | 'fixed' | 'kinematic' | 'character';
  /** It senses what overlaps it and blocks nothing. */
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
  /** Null is every layer. */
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

/** What the physics asks of the element that has a body. */
export interface BodyOwner {
  /** Null while a model that gives a collider is loading. */
  desc(): BodyDesc | null;
  /** The velocity and the spin, in degrees a second, that it starts with. */
  start?(): { velocity: Vector; spin: Vector };
  /** A ground alone is not worth loading Rapier for. */
  readonly passive?: boolean;
  /** Debris does not hit it, although it is fixed. */
  readonly breakable?: boolean;
  /** Before each physics step, for a body that is driven. */
  steer?(dt: number): void;
  /** Present on a character. */
  characterSettings?(): CharacterSettings;
  /** After its `collision-start`. */
  onCollision?(detail: CollisionDetail): void;
  /** For a sensor: whether to notice an overlap, and its start and end. */
  senses?(other: SceneElement): boolean;
  entered?(other: SceneElement): void;
  exited?(other: SceneElement): void;
}

/** A body as Rapier has it. */
export interface BodyHandles {
  readonly desc: BodyDesc;
  readonly handle: number;
  readonly colliders: readonly number[];
  /** Counts bodies in the order that they joined, which orders their events. */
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

/** One element's body: its live state, and what is waiting to reach Rapier. */
export class Body implements NodeOwner {
  readonly element: SceneElement;
  readonly node: SceneNode;
  readonly owner: BodyOwner;
  physics: PhysicsSystem | null = null;
  handles: BodyHandles | null = null;
  /** The velocity that `move` holds it at. */
  drive: Vector | null = null;
  /** The player who controls it. */
  player: number | null = null;
  /** Its element has left the stage for good. */
  retired = false;
  /** The last step in which Rapier moved it. */
  awakeAt = -1;

  pushes = NO_IMPULSES;
  /** `velocity` or `spin` was written. */
  velocityChanged = false;
  move: 'none' | 'glide' | 'jump' = 'none';
  readonly #velocity = vec3();
  readonly #spin = vec3();
  /** Both as the last step left them, until they are asked for. Track says why these are plain numbers. */
  readonly #motion = [0.5, 0, 0, 0, 0, 0];
  #motionPending = false;
  #sleeping = false;
  #lost = false;
  #characterState = STANDING;

  constructor(element: SceneElement, owner: BodyOwner) {
    this.element = element;
    this.node = element.node;
    this.owner = owner;
  }

  /** In the world, after the last step or write. */
  get velocity(): Vec3 {
    this.#syncMotion();
    return this.#velocity;
  }

  /** In the world, in degrees a second. */
  get spin(): Vec3 {
    this.#syncMotion();
    return this.#spin;
  }

  get passive(): boolean {
    return this.owner.passive === true;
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
    if (stride.grounded !== this.#characterState.grounded && !this.retired)
      this.element.elementRecord.setState('grounded', stride.grounded);
    this.#characterState = stride;
  }

  /** It fell out of the world, and costs nothing until it is put back. */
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

  /** Sets its motion, over any impulses that were waiting. */
  setVelocity(velocity: Vector, spin: Vector): void {
    if (velocity !== this.velocity) this.pushes = NO_IMPULSES;
    copy(velocity, this.velocity);
    copy(spin, this.spin);
    this.velocityChanged = true;
    this.physics?.markDirty(this);
  }

  /** The physics step's result, with the spin in radians a second. */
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

  /** Rapier has all that was waiting. */
  clearPending(): void {
    this.pushes = NO_IMPULSES;
    this.velocityChanged = false;
    this.move = 'none';
  }

  /** Back to how its attributes start it. */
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
  }

  #syncMotion(): void {
    if (!this.#motionPending) return;
    this.#motionPending = false;
    const motion = this.#motion;
    set(this.#velocity, motion[0], motion[1], motion[2]);
    set(this.#spin, motion[3], motion[4], motion[5]);
  }
}

/** Orders bodies as they joined the world. */
export function bySerial(a: Body, b: Body): number {
  return (a.handles?.serial ?? -1) - (b.handles?.serial ?? -1);
}
