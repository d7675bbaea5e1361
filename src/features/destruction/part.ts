import { emit } from '../../core/runtime/events.js';
import { copyPose, interpolate, pose, type Pose } from '../../math/pose.js';
import type { Random } from '../../math/random.js';
import { copyQuat, rotate } from '../../math/rotation.js';
import {
  ONE,
  UP,
  ZERO,
  add,
  addScaled,
  copy,
  frozen,
  normalized,
  scaled,
  subtract,
  vec3,
  type Vector,
} from '../../math/vector.js';
import type { DebrisWorld, HitListener, DebrisBody } from '../../physics/rapier/debris-world.js';
import type { SceneElement } from '../../scene/scene-element.js';
import type { DestroyableProp } from './destroyable-prop.js';
import type { ShardMaterials, ShardRenderable } from './shard-renderables.js';
import type { Shard } from './shard.js';

declare module '../../core/runtime/events.js' {
  interface EventDetails {
    'part-hit': { other: SceneElement; point: Vector; speed: number };
  }
}

/** How a prop broke. */
export interface BreakImpact {
  readonly prop: DestroyableProp;
  /** `centre` is where it broke, and `source` is the point that the parts fly away from. */
  readonly centre: Vector;
  readonly source: Vector;
  /** The prop's own velocity. */
  readonly velocity: Vector;
  readonly chained: boolean;
}

/** The settings that one prop's parts share, copied when it broke. */
export interface DebrisGroup {
  readonly prop: DestroyableProp;
  readonly source: Vector;
  readonly velocity: Vector;
  /** Released with the last part, which may outlive the prop. */
  readonly materials: ShardMaterials[];
  /** The launch speed, and the spin in radians a second. */
  readonly speed: number;
  readonly spin: number;
  /** Seconds until a part is frozen, and until it fades; 0 for never. */
  readonly sleep: number;
  readonly life: number;
  /**
   * A part does not start to fade within `near` metres of a player, and is not drawn past `distance` from the camera.
   */
  readonly near: number;
  readonly distance: number;
  readonly reportsHits: boolean;
}

/** The maximum spin about each axis, in radians a second. A chain break launches at half the speed, with more spin. */
const SPIN = { usual: 9, chain: 16 };
const FADE_SECONDS = 0.6;
/** The upward and the random parts of the launch direction, relative to the part that points away from the source. */
const THROW = { lift: 0.35, scatter: 0.45, slowest: 0.55 };
/** A part slower than this, in metres a second, is settling and fires no `part-hit`. */
const MIN_HIT_SPEED = 0.5;

const drawn = pose();
const aim = vec3();

export function debrisGroupOf({ prop, source, velocity, chained }: BreakImpact): DebrisGroup {
  return {
    prop,
    source,
    velocity,
    materials: [],
    speed: chained ? prop.debrisSpeed / 2 : prop.debrisSpeed,
    spin: SPIN[chained ? 'chain' : 'usual'],
    sleep: prop.debrisSleep,
    life: prop.debrisLife,
    near: prop.debrisNear,
    distance: prop.debrisDistance,
    reportsHits: prop.partEvents,
  };
}

/** One part of a broken prop. It waits to be launched, is simulated, freezes, and then fades. */
export class Part {
  readonly group: DebrisGroup;
  readonly renderable: ShardRenderable;
  readonly born: number;
  readonly pose: Pose;
  /** The velocity that it will be launched with, while it waits for a body. */
  launch: Vector | null;
  body: DebrisBody | null = null;
  /** True if its renderable is not at its current pose. */
  stale = true;
  readonly #shard: Shard;
  readonly #previous: Pose;
  /** Seconds since it broke off, and since it was last thrown. */
  #age = 0;
  #flight = 0;
  /** Its remaining size, which falls from 1 to 0 as it fades. */
  #left = 1;

  constructor(
    group: DebrisGroup,
    shard: Shard,
    frame: Pose,
    renderable: ShardRenderable,
    born: number,
    random: Random,
  ) {
    this.group = group;
    this.renderable = renderable;
    this.born = born;
    this.#shard = shard;
    const position = add(frame.position, rotate(shard.centre, frame.rotation));
    this.pose = { position, rotation: copyQuat(frame.rotation), scale: copy(ONE) };
    this.#previous = copyPose(this.pose);
    const away = normalized(subtract(position, group.source, aim), aim);
    addScaled(addScaled(away, UP, THROW.lift, away), randomVector(random), THROW.scatter, away);
    this.launch = addScaled(group.velocity, normalized(away, away), group.speed * random.between(THROW.slowest, 1));
  }

  get gone(): boolean {
    return this.#left <= 0;
  }

  /** Creates its physics body. If Rapier cannot make one, the part fades where it is. */
  throw(world: DebrisWorld, random: Random): void {
    const { prop, spin, reportsHits } = this.group;
    const onHit: HitListener = (point, other, speed) => {
      if (speed >= MIN_HIT_SPEED) emit(prop, 'part-hit', { other, point: frozen(point), speed });
    };
    this.body = world.add(
      this.#shard.points,
      this.pose,
      this.launch ?? ZERO,
      scaled(randomVector(random), spin),
      reportsHits ? onHit : undefined,
    );
    this.launch = null;
    this.#flight = 0;
    if (!this.body) this.#left = Math.min(this.#left, 1 - Number.EPSILON);
  }

  /** Adds to its velocity, and wakes it if it was frozen. */
  kick(velocity: Vector): void {
    if (this.body) this.body.push(velocity);
    else this.launch = add(this.launch ?? ZERO, velocity);
  }

  /** @param isWatched - Whether a player is within `metres` of a point. */
  step(dt: number, isWatched: (point: Vector, metres: number) => boolean): void {
    const { sleep, life, near, prop } = this.group;
    this.#age += dt;
    if (this.stale) copyPose(this.pose, this.#previous);
    if (this.body) {
      this.body.read(this.pose);
      this.stale = true;
      this.#flight += dt;
      if (this.body.asleep || (sleep > 0 && this.#flight >= sleep - dt / 2)) this.freeze();
    }
    // Parts outlive a prop that is taken off the page, until they have landed.
    const orphaned = !prop.isConnected && !this.body && !this.launch;
    const expired = life > 0 && this.#age >= life && this.#left === 1 && !isWatched(this.pose.position, near);
    if (this.#left === 1 && !expired && !orphaned) return;
    this.#left -= dt / FADE_SECONDS;
    scaled(ONE, Math.max(0, this.#left), this.pose.scale);
    this.stale = true;
  }

  freeze(): void {
    this.body?.remove();
    this.body = null;
    copyPose(this.pose, this.#previous);
  }

  draw(alpha: number): void {
    this.renderable.place(interpolate(this.#previous, this.pose, alpha, drawn));
    this.stale = this.body !== null || this.#left < 1;
  }
}

function randomVector(random: Random): Vector {
  return vec3(random.between(-1, 1), random.between(-1, 1), random.between(-1, 1));
}
