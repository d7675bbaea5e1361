import { cos, sin } from '../../math/trig.js';
import {
  UP,
  ZERO,
  approach,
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

/** The longest move between two overlap tests, in capsule radii. It is too short to tunnel through any wall. */
const MAX_SUBSTEP = 0.5;
const MAX_SUBSTEPS = 256;
const MAX_ITERATIONS = 8;
/** A direction that removes less overlap than this per metre moved is not used for separation. */
const GRAZING = 0.05;
/** A surface whose normal has less y than this is a ceiling. */
const CEILING_NORMAL_Y = -0.7;
/** Metres. A move is rejected if it adds more overlap than this that separation cannot remove. */
const MAX_RESIDUAL_OVERLAP = 2e-3;
/** Metres within which two shapes count as touching. */
const CONTACT_MARGIN = 2e-3;

/** Metres. Characters that overlap by more did not walk into each other, but were put there. */
const CROWDED = 5e-3;
/** Degrees. Its multiples point in well spread directions. */
const GOLDEN_ANGLE = 137.508;

/**
 * Selects the direction in which overlaps are resolved. Floors always push straight up, so nothing creeps down a slope.
 */
type Pass = 'across' | 'up' | 'down' | 'flight';

interface Overlap {
  readonly contact: ObstacleContact;
  readonly depth: number;
  /** The height of the step's top, if the obstacle is a step. */
  readonly top: number | null;
  readonly floor: boolean;
  readonly direction: Vector;
}

/** Moves a capsule among obstacles for one step. It advances in short substeps, and resolves overlaps after each. */
export class CharacterMover {
  readonly position: Vec3;
  /** The first contact with each body that the capsule touched. */
  readonly contacts = new Map<Body, ObstacleContact>();
  /** The height of the ground under the character, or null in the air. */
  level: number | null = null;
  readonly #capsule: Capsule;
  readonly #obstacles: readonly Obstacle[];
  readonly #footing: Footing;
  readonly #free: FreeAxes;
  readonly #flies: boolean;
  /** Metres of overlap that the capsule began with and could not resolve. */
  #initialOverlap = 0;
  /** The last floor, or in a jump the last ceiling, that the capsule was pushed out of. */
  #stop: ObstacleContact | null = null;

  constructor(
    start: Vector,
    capsule: Capsule,
    obstacles: Obstacle[],
    settings: CharacterSettings,
    free: FreeAxes,
    flies: boolean,
  ) {
    this.position = copy(start);
    this.#capsule = capsule;
    this.#obstacles = obstacles;
    this.#footing = new Footing(capsule, obstacles, settings);
    this.#free = free;
    this.#flies = flies;
  }

  /**
   * Ignores existing overlaps with dynamic bodies, so that Rapier pushes them out and they do not shove the character.
   * Bodies along `heading` still block it, since it may have pressed them into a wall.
   */
  ignoreDynamicOverlaps(heading: Vector): void {
    for (const obstacle of this.#obstacles) {
      const contact = obstacle.kind === 'dynamic' ? obstacle.contactWith(this.position, this.#capsule, 0) : null;
      if (!contact || (!this.#flies && this.#footing.isFloor(contact, null))) continue;
      if (dot(contact.normal, heading) >= 0) obstacle.ignoredOverlap = -contact.gap;
    }
  }

  /**
   * Steps sideways out of the characters that it is inside. It moves away from all of them at once, since leaving the
   * deepest first would only swap places in a crowd. What overlap remains may not grow, and is left for the next step.
   * @param serial - Chooses the direction in which to leave one that is on the very same spot.
   */
  leaveCrowd(serial: number): void {
    const { position } = this;
    const { radius } = this.#capsule;
    let crowded = false;
    const away = vec3();
    for (const obstacle of this.#obstacles) {
      const contact = obstacle.kind === 'character' ? obstacle.contactWith(position, this.#capsule, 0) : null;
      // A character that stands on another's head is lifted out as usual.
      if (!contact || -contact.gap < (Math.abs(contact.normal.y) > -CEILING_NORMAL_Y ? radius : CROWDED)) continue;
      const apart = this.allowed(flattened(subtract(position, obstacle.body.node.world.position), UP));
      const aside = this.allowed(vec3(cos(serial * GOLDEN_ANGLE), 0, sin(serial * GOLDEN_ANGLE)));
      addScaled(away, normalized(addScaled(apart, aside, CROWDED)), -contact.gap, away);
      crowded = true;
    }
    if (!crowded) return;
    add(position, approach(ZERO, away, MAX_SUBSTEP * radius), position);
    this.#separate(
      'across',
      null,
      this.#obstacles.filter(({ kind }) => kind !== 'character'),
    );
    for (const obstacle of this.#obstacles)
      if (obstacle.kind === 'character')
        obstacle.ignoredOverlap = -(obstacle.contactWith(position, this.#capsule, 0)?.gap ?? 0);
  }

  /** Returns a vector without the components that `planar` locks. */
  allowed({ x, y, z }: Vector): Vec3 {
    return vec3(this.#free[0] ? x : 0, this.#free[1] ? y : 0, this.#free[2] ? z : 0);
  }

  /** Moves with the platform `ground`, which has already moved. */
  ride(delta: Vector, ground: Body): void {
    const others = this.#obstacles.filter(({ body }) => body !== ground);
    this.#inSubsteps(this.allowed(delta), (substep) => {
      add(this.position, substep, this.position);
      this.#separate('across', null, others);
    });
  }

  /** Resolves overlaps with bodies that have moved into the capsule. */
  depenetrate(): void {
    this.#initialOverlap = this.#separate(this.#flies ? 'flight' : 'across', null);
  }

  /** Like `walk`, but in any direction. Returns null, since a flying character has no ground. */
  fly(delta: Vector): null {
    this.#inSubsteps(delta, (substep) => void this.#advance(substep, 'flight', null));
    return null;
  }

  /** Moves horizontally, following steps and slopes while `level` is set. Returns the contact with the ground. */
  walk(delta: Vector): ObstacleContact | null {
    let ground: ObstacleContact | null = null;
    this.#inSubsteps(delta, (substep) => {
      const { level, position } = this;
      const travel = length(substep);
      if (travel && !this.#advance(substep, 'across', level) && level !== null) this.#advance(substep, 'across', null);
      const support = level === null ? null : this.#footing.supportUnder(position, level, travel);
      ground = support?.contact ?? null;
      this.level = ground?.point.y ?? null;
      if (!support) return;
      if (support.drop) this.#advance(vec3(0, -support.drop, 0), 'across', level);
      this.#addContact(support.contact);
    });
    return ground;
  }

  /** Moves vertically. Returns the contact with the ceiling or floor that stopped the move. */
  rise(height: number): ObstacleContact | null {
    this.#stop = null;
    this.#inSubsteps(vec3(0, height, 0), (substep) => {
      if (this.#stop) return;
      const { y } = this.position;
      this.#advance(substep, height > 0 ? 'up' : 'down', null);
      // A character that is wedged between steep slopes counts as grounded, so that it can jump out.
      if (Math.abs(this.position.y - y) < Math.abs(substep.y) * GRAZING * GRAZING)
        this.#stop ??= this.#blockingContact(height);
    });
    return this.#stop;
  }

  /** Adds resting contacts to `contacts`. Returns whether any contact is with a floor. */
  collectRestingContacts(): boolean {
    for (const obstacle of this.#obstacles) {
      const contact = this.contacts.has(obstacle.body)
        ? null
        : obstacle.contactWith(this.position, this.#capsule, CONTACT_MARGIN);
      if (contact) this.#addContact(contact);
    }
    return [...this.contacts.values()].some((contact) => this.#footing.isFloor(contact, null));
  }

  #blockingContact(height: number): ObstacleContact | null {
    return [...this.contacts.values()].find(({ normal }) => normal.y * Math.sign(height) < -GRAZING) ?? null;
  }

  #addContact(contact: ObstacleContact): void {
    if (!this.contacts.has(contact.obstacle.body)) this.contacts.set(contact.obstacle.body, contact);
  }

  #inSubsteps(delta: Vector, take: (substep: Vector) => void): void {
    const count = Math.min(MAX_SUBSTEPS, Math.ceil(length(delta) / (MAX_SUBSTEP * this.#capsule.radius)) || 1);
    const substep = scaled(delta, 1 / count);
    for (let i = 0; i < count; i++) take(substep);
  }

  /** Moves by one substep. If the capsule does not fit there, it stays and the result is false. */
  #advance(substep: Vector, pass: Pass, level: number | null): boolean {
    const from = copy(this.position);
    add(from, substep, this.position);
    if (this.#separate(pass, level) <= this.#initialOverlap + MAX_RESIDUAL_OVERLAP) return true;
    copy(from, this.position);
    return false;
  }

  /** Repeatedly pushes the capsule out of the deepest overlap. Returns the depth that remains. */
  #separate(pass: Pass, level: number | null, obstacles = this.#obstacles): number {
    const { position } = this;
    const { radius, half } = this.#capsule;
    let wall: Vector | null = null;
    for (let iterations = 0; ; iterations++) {
      const overlap = this.#deepestOverlap(pass, level, obstacles);
      if (!overlap || iterations === MAX_ITERATIONS) return overlap?.depth ?? 0;
      const { contact, depth, top, floor } = overlap;
      this.#addContact(contact);
      if (pass === 'up' ? contact.normal.y < CEILING_NORMAL_Y : floor) this.#stop = contact;
      if (top !== null) {
        const off = length(flattened(subtract(contact.point, position), UP));
        const edge = contact.normal.y > GRAZING ? contact.point.y : top;
        position.y = Math.max(position.y + depth, edge + half + Math.sqrt(Math.max(0, radius * radius - off * off)));
        continue;
      }
      // In a corner, slide along the first wall to leave the second, so as not to bounce between them.
      const along: Vector | null =
        wall && !floor && dot(overlap.direction, wall) < 0 ? flattened(overlap.direction, wall) : null;
      const direction: Vector = along && length(along) > GRAZING ? normalized(along) : overlap.direction;
      const maxDistance = contact.obstacle.kind === 'fixed' ? depth + MAX_SUBSTEP * radius : MAX_SUBSTEP * radius;
      addScaled(
        position,
        direction,
        Math.min(depth / Math.max(GRAZING, dot(direction, contact.normal)), maxDistance),
        position,
      );
      if (!floor) wall = overlap.direction;
      if (contact.obstacle.kind !== 'kinematic') continue;
      // Between a kinematic body and a fixed one, the fixed one wins.
      this.#separate(
        pass,
        level,
        obstacles.filter(({ kind }) => kind === 'fixed'),
      );
    }
  }

  /**
   * Taking the deepest overlap first keeps seams between tiles from catching the capsule. Steps come last, since a wall
   * may push the capsule clear of them.
   */
  #deepestOverlap(pass: Pass, level: number | null, obstacles: readonly Obstacle[]): Overlap | null {
    let deepest: Overlap | null = null;
    for (const obstacle of obstacles) {
      const contact = obstacle.contactWith(this.position, this.#capsule, 0);
      const depth = contact ? -contact.gap - obstacle.ignoredOverlap : 0;
      if (!contact || depth <= obstacle.tolerance) continue;
      const floor = pass !== 'flight' && this.#footing.isFloor(contact, level);
      const top = floor || level === null ? null : this.#footing.topOfStep(contact, level);
      const direction = floor || top !== null ? UP : this.#separationDirection(contact.normal, pass);
      if (dot(direction, contact.normal) < GRAZING && top === null) continue;
      const sameKind = deepest !== null && (top === null) === (deepest.top === null);
      if (!deepest || (sameKind ? depth > deepest.depth : top === null))
        deepest = { contact, depth, top, floor, direction };
    }
    return deepest;
  }

  #separationDirection(normal: Vector, pass: Pass): Vector {
    if (pass === 'up' && normal.y < CEILING_NORMAL_Y) return scaled(UP, -1);
    const direction = this.allowed(normal);
    // Walking into a slope that is too steep gains no height; falling onto one slides down it.
    if (pass !== 'flight' && pass !== 'down' && length(flattened(direction, UP)) > GRAZING) direction.y = 0;
    return normalized(direction);
  }
}
