import { cos } from '../../math/trig.js';
import { UP, addScaled, copy, flattened, length, normalized, subtract, type Vector } from '../../math/vector.js';
import { reachOf } from '../colliders/collider-shape.js';
import type { CharacterSettings } from './character-state.js';
import type { Capsule, Obstacle, ObstacleContact } from './obstacle.js';

/** A surface whose normal has less y than this is a wall, whatever `max-slope` says. */
const SHEER = 0.05;
/** A normal with more y than this is that of a level face, and not of an edge. */
const LEVEL = 0.99999;
/** A slope of exactly `max-slope` and a step of exactly `step-height` must pass in spite of rounding. */
const LEEWAY = { normal: 1e-3, height: 2e-3 };
/** Metres to either side of an edge at which the ground is looked for. */
const BESIDE = 0.01;
/** A drop of this many metres is no brink, even with a `step-height` of 0. */
const LEAST_DROP = 0.03;
/** How far its centre may be past a brink, in radii, before it falls. */
const OVERHANG = 0.75;
const MOST_PROBES = 12;

export interface Support {
  readonly touch: ObstacleContact;
  /** Metres that the capsule must go down to rest on it. */
  readonly drop: number;
}

const outward = ({ normal }: ObstacleContact): Vector => normalized(flattened(normal, UP));

/** Tells what a capsule can stand on, step onto and keep to. `level` is always the height at which it stands now. */
export class Footing {
  readonly #capsule: Capsule;
  readonly #obstacles: readonly Obstacle[];
  readonly #stepHeight: number;
  /** The least y of a floor's normal. */
  readonly #flatness: number;

  constructor(capsule: Capsule, obstacles: readonly Obstacle[], { stepHeight, maxSlope }: CharacterSettings) {
    this.#capsule = capsule;
    this.#obstacles = obstacles;
    this.#stepHeight = stepHeight + LEEWAY.height;
    this.#flatness = Math.max(SHEER, cos(maxSlope) - LEEWAY.normal);
  }

  /** @param level - Null in the air. */
  isFloor(touch: ObstacleContact, level: number | null): boolean {
    if (touch.normal.y < this.#flatness) return false;
    // The round foot meets a low edge as if it were a slope.
    return level === null || touch.point.y - level <= this.#stepHeight || !this.#isBrink(touch);
  }

  /** The height of the step that a touch is on the face or the edge of, if it is one that can be walked up. */
  topOfStep(touch: ObstacleContact, level: number): number | null {
    const { obstacle, point, normal } = touch;
    const { radius } = this.#capsule;
    const highest = level + this.#stepHeight;
    if (normal.y < -SHEER || point.y > highest || obstacle.kind === 'character') return null;
    // A loose plank is walked onto; a ball or a brick is kicked along.
    if (obstacle.kind === 'dynamic' && reachOf(obstacle.shape) < 2 * radius) return null;
    // The second look finds the top of something with a rounded edge.
    for (const inward of [BESIDE, radius / 2]) {
      const above = { ...addScaled(point, outward(touch), -inward), y: highest };
      const top = obstacle.surfaceUnder(above, highest - point.y + LEAST_DROP, this.#flatness);
      if (top !== null) return top;
    }
    return null;
  }

  /** What it would rest on under `position`, no deeper than a step, or than a slope falls over `travel` metres. */
  supportUnder(position: Vector, level: number, travel: number): Support | null {
    const flatness = this.#flatness;
    const deepest = Math.max(this.#stepHeight, (travel * Math.sqrt(1 - flatness * flatness)) / flatness);
    let best: Support | null = null;
    for (const obstacle of this.#obstacles) {
      const found = this.#restOn(obstacle, position, level, deepest);
      if (!found || found.drop > deepest) continue;
      const lead = best ? best.drop - found.drop : Infinity;
      const flatter = best !== null && found.touch.normal.y > best.touch.normal.y;
      if (lead > obstacle.slop || (lead >= -obstacle.slop && flatter)) best = found;
    }
    return best;
  }

  #restOn(obstacle: Obstacle, position: Vector, level: number, deepest: number): Support | null {
    const capsule = this.#capsule;
    const { radius, half } = capsule;
    // A mesh costs by the triangles within reach, and is felt for in strides too short to pass through it.
    const within = obstacle.convex ? deepest + radius : radius / 2;
    let touch = obstacle.touch(position, capsule, within);
    if (touch && touch.gap > obstacle.slop && touch.normal.y >= this.#flatness && this.#isBrink(touch)) {
      // Over a brink it keeps its height as if its foot were flat, and is not rolled around the edge.
      const overhang = length(flattened(subtract(touch.point, position), UP));
      const holds = overhang <= OVERHANG * radius && this.topOfStep(touch, level) !== null;
      if (holds) return { touch, drop: Math.max(0, position.y - half - radius - touch.point.y) };
      if (obstacle.convex) return null;
    }
    const probe = copy(position);
    for (let i = 0; i < MOST_PROBES && position.y - probe.y < deepest + within; i++) {
      const below = touch && touch.normal.y >= SHEER ? touch : null;
      if (!below && obstacle.convex) return null;
      if (below && Math.abs(below.gap) <= obstacle.slop) {
        const stands = this.isFloor(below, level) || this.topOfStep(below, level) !== null;
        return stands ? { touch: below, drop: position.y - probe.y } : null;
      }
      // Newton's method.
      probe.y -= Math.min(below ? below.gap / below.normal.y : Infinity, within);
      touch = obstacle.touch(probe, capsule, within);
    }
    return null;
  }

  /** Whether a touch is on an edge with no floor within a step below it. */
  #isBrink(touch: ObstacleContact): boolean {
    if (touch.normal.y > LEVEL) return false;
    const beside = addScaled(touch.point, outward(touch), BESIDE);
    beside.y += BESIDE;
    const depth = BESIDE + Math.max(this.#stepHeight, LEAST_DROP);
    return this.#obstacles.every((obstacle) => obstacle.surfaceUnder(beside, depth, this.#flatness) === null);
  }
}
