import {
  UP,
  add,
  addScaled,
  copy,
  dot,
  flattened,
  length,
  normalized,
  scaled,
  subtract,
  vec3,
  type Vec3,
  type Vector,
} from '../../math/vector.js';
import type { Body, FreeAxes } from '../bodies/body.js';
import type { CharacterSettings } from './character-state.js';
import { Footing } from './footing.js';
import type { Capsule, Obstacle, ObstacleContact } from './obstacle.js';

/** The longest move between two looks at what is in the way, in radii. No wall is thin enough to be missed. */
const STRIDE = 0.5;
const MOST_STRIDES = 256;
const MOST_PUSHES = 8;
/** A way out that gains less than this for each metre is no way out. */
const GRAZING = 0.05;
/** A surface whose normal has less y than this is a ceiling. */
const CEILING = -0.7;
/** Metres of overlap, left after all pushes, at which it does not fit where it was going. */
const WEDGED = 2e-3;
/** Metres within which two things touch. */
const TOUCHING = 2e-3;

/** Decides the way out of an overlap. Floors always lift, so that nothing creeps down a slope. */
type Pass = 'across' | 'up' | 'down' | 'flight';

interface Overlap {
  readonly touch: ObstacleContact;
  readonly depth: number;
  /** The height of the step that it is. */
  readonly top: number | null;
  readonly floor: boolean;
  readonly way: Vector;
}

/** Moves a capsule among obstacles for one step: a short stride, then out of whatever that put it in. */
export class CharacterMover {
  readonly position: Vec3;
  /** The first touch of each body that it met. */
  readonly met = new Map<Body, ObstacleContact>();
  /** The height at which it stands; null in the air. */
  level: number | null = null;
  readonly #capsule: Capsule;
  readonly #obstacles: readonly Obstacle[];
  readonly #footing: Footing;
  readonly #free: FreeAxes;
  readonly #flies: boolean;
  /** Metres of overlap that it began with and could not get out of. */
  #squeezed = 0;
  /** The last floor, or in a jump the last ceiling, that it was pushed out of. */
  #stop: ObstacleContact | null = null;

  constructor(
    start: Vector,
    capsule: Capsule,
    obstacles: Obstacle[],
    gait: CharacterSettings,
    free: FreeAxes,
    flies: boolean,
  ) {
    this.position = copy(start);
    this.#capsule = capsule;
    this.#obstacles = obstacles;
    this.#footing = new Footing(capsule, obstacles, gait);
    this.#free = free;
    this.#flies = flies;
  }

  /**
   * Leaves it to Rapier to put out the loose bodies that have hit it, so that they do not shove it. It does give way
   * to what lies along `heading`, which it may have pressed into a wall.
   */
  standFirm(heading: Vector): void {
    for (const obstacle of this.#obstacles) {
      const touch = obstacle.kind === 'dynamic' ? obstacle.touch(this.position, this.#capsule, 0) : null;
      if (!touch || (!this.#flies && this.#footing.isFloor(touch, null))) continue;
      if (dot(touch.normal, heading) >= 0) obstacle.slack = -touch.gap;
    }
  }

  /** `v` without the parts that `planar` forbids. */
  allowed({ x, y, z }: Vector): Vec3 {
    return vec3(this.#free[0] ? x : 0, this.#free[1] ? y : 0, this.#free[2] ? z : 0);
  }

  /** Goes along with what it stands on, which is there already. */
  ride(delta: Vector, ground: Body): void {
    const others = this.#obstacles.filter(({ body }) => body !== ground);
    this.#inStrides(this.allowed(delta), (stride) => {
      add(this.position, stride, this.position);
      this.#separate('across', null, others);
    });
  }

  /** Gets out of what has moved into it. */
  makeRoom(): void {
    this.#squeezed = this.#separate(this.#flies ? 'flight' : 'across', null);
  }

  /** As `walk`, in any direction; it stands on nothing. */
  fly(delta: Vector): null {
    this.#inStrides(delta, (stride) => void this.#advance(stride, 'flight', null));
    return null;
  }

  /** Moves sideways, over steps and slopes while it has a `level`, and tells what it then stands on. */
  walk(delta: Vector): ObstacleContact | null {
    let ground: ObstacleContact | null = null;
    this.#inStrides(delta, (stride) => {
      const { level, position } = this;
      const travel = length(stride);
      if (travel && !this.#advance(stride, 'across', level) && level !== null) this.#advance(stride, 'across', null);
      const support = level === null ? null : this.#footing.supportUnder(position, level, travel);
      ground = support?.touch ?? null;
      this.level = ground?.point.y ?? null;
      if (!support) return;
      if (support.drop) this.#advance(vec3(0, -support.drop, 0), 'across', level);
      this.#meet(support.touch);
    });
    return ground;
  }

  /** Moves up or down, and tells the ceiling or the floor that stopped it. */
  rise(height: number): ObstacleContact | null {
    this.#stop = null;
    this.#inStrides(vec3(0, height, 0), (stride) => {
      if (this.#stop) return;
      const { y } = this.position;
      this.#advance(stride, height > 0 ? 'up' : 'down', null);
      // Wedged between slopes that are too steep, it stands all the same, and so can jump out.
      if (Math.abs(this.position.y - y) < Math.abs(stride.y) * GRAZING * GRAZING) this.#stop ??= this.#bearer(height);
    });
    return this.#stop;
  }

  /** Adds what it merely rests against to `met`, and tells whether it has met a floor. */
  feel(): boolean {
    for (const obstacle of this.#obstacles) {
      const touch = this.met.has(obstacle.body) ? null : obstacle.touch(this.position, this.#capsule, TOUCHING);
      if (touch) this.#meet(touch);
    }
    return [...this.met.values()].some((touch) => this.#footing.isFloor(touch, null));
  }

  #bearer(height: number): ObstacleContact | null {
    return [...this.met.values()].find(({ normal }) => normal.y * Math.sign(height) < -GRAZING) ?? null;
  }

  #meet(touch: ObstacleContact): void {
    if (!this.met.has(touch.obstacle.body)) this.met.set(touch.obstacle.body, touch);
  }

  #inStrides(delta: Vector, take: (stride: Vector) => void): void {
    const count = Math.min(MOST_STRIDES, Math.ceil(length(delta) / (STRIDE * this.#capsule.radius)) || 1);
    const stride = scaled(delta, 1 / count);
    for (let i = 0; i < count; i++) take(stride);
  }

  /** Takes one stride, or none where it does not fit. */
  #advance(stride: Vector, pass: Pass, level: number | null): boolean {
    const from = copy(this.position);
    add(from, stride, this.position);
    if (this.#separate(pass, level) <= this.#squeezed + WEDGED) return true;
    copy(from, this.position);
    return false;
  }

  /** Pushes it out of the deepest overlap until none is left, and tells the depth that remains. */
  #separate(pass: Pass, level: number | null, obstacles = this.#obstacles): number {
    const { position } = this;
    const { radius, half } = this.#capsule;
    let wall: Vector | null = null;
    for (let pushes = 0; ; pushes++) {
      const overlap = this.#worstOverlap(pass, level, obstacles);
      if (!overlap || pushes === MOST_PUSHES) return overlap?.depth ?? 0;
      const { touch, depth, top, floor } = overlap;
      this.#meet(touch);
      if (pass === 'up' ? touch.normal.y < CEILING : floor) this.#stop = touch;
      if (top !== null) {
        const off = length(flattened(subtract(touch.point, position), UP));
        const edge = touch.normal.y > GRAZING ? touch.point.y : top;
        position.y = Math.max(position.y + depth, edge + half + Math.sqrt(Math.max(0, radius * radius - off * off)));
        continue;
      }
      // In a corner it leaves the second wall along the first, and is not passed to and fro between them.
      const along: Vector | null = wall && !floor && dot(overlap.way, wall) < 0 ? flattened(overlap.way, wall) : null;
      const way: Vector = along && length(along) > GRAZING ? normalized(along) : overlap.way;
      const most = touch.obstacle.kind === 'fixed' ? depth + STRIDE * radius : STRIDE * radius;
      addScaled(position, way, Math.min(depth / Math.max(GRAZING, dot(way, touch.normal)), most), position);
      if (!floor) wall = overlap.way;
      if (touch.obstacle.kind !== 'kinematic') continue;
      // Caught between something that moves and something fixed, it gives way to the fixed one.
      this.#separate(
        pass,
        level,
        obstacles.filter(({ kind }) => kind === 'fixed'),
      );
    }
  }

  /** The deepest, so that the seam between two tiles catches nothing; steps last, since a wall may keep it off them. */
  #worstOverlap(pass: Pass, level: number | null, obstacles: readonly Obstacle[]): Overlap | null {
    let worst: Overlap | null = null;
    for (const obstacle of obstacles) {
      const touch = obstacle.touch(this.position, this.#capsule, 0);
      const depth = touch ? -touch.gap - obstacle.slack : 0;
      if (!touch || depth <= obstacle.slop) continue;
      const floor = pass !== 'flight' && this.#footing.isFloor(touch, level);
      const top = floor || level === null ? null : this.#footing.topOfStep(touch, level);
      const way = floor || top !== null ? UP : this.#wayOut(touch.normal, pass);
      if (dot(way, touch.normal) < GRAZING && top === null) continue;
      const sameKind = worst !== null && (top === null) === (worst.top === null);
      if (!worst || (sameKind ? depth > worst.depth : top === null)) worst = { touch, depth, top, floor, way };
    }
    return worst;
  }

  #wayOut(normal: Vector, pass: Pass): Vector {
    if (pass === 'up' && normal.y < CEILING) return scaled(UP, -1);
    const way = this.allowed(normal);
    // Walking into a slope that is too steep gains no height; falling onto one slides down it.
    if (pass !== 'flight' && pass !== 'down' && length(flattened(way, UP)) > GRAZING) way.y = 0;
    return normalized(way);
  }
}
