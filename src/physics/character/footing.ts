import { cos } from '../../math/trig.js';
import { UP, addScaled, copy, flattened, length, normalized, subtract, type Vector } from '../../math/vector.js';
import { reachOf } from '../colliders/collider-shape.js';
import type { CharacterSettings } from './character-state.js';
import type { Capsule, Obstacle, ObstacleContact } from './obstacle.js';

/** A surface whose normal has less y than this is a wall, whatever `max-slope` says. */
const WALL_NORMAL_Y = 0.05;
/** A normal with more y than this is that of a level face, and not of an edge. */
const FLAT_NORMAL_Y = 0.99999;
/** A slope of exactly `max-slope` and a step of exactly `step-height` must pass in spite of rounding. */
const TOLERANCE = { normal: 1e-3, height: 2e-3 };
/** Metres to either side of an edge at which the ground is looked for. */
const EDGE_OFFSET = 0.01;
/** A drop of this many metres is no brink, even with a `step-height` of 0. */
const MIN_LEDGE_DROP = 0.03;
/** How far its centre may be past a brink, in radii, before it falls. */
const MAX_OVERHANG = 0.75;
const MAX_PROBES = 12;

export interface Support {
  readonly contact: ObstacleContact;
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
  readonly #minFloorY: number;

  constructor(capsule: Capsule, obstacles: readonly Obstacle[], { stepHeight, maxSlope }: CharacterSettings) {
    this.#capsule = capsule;
    this.#obstacles = obstacles;
    this.#stepHeight = stepHeight + TOLERANCE.height;
    this.#minFloorY = Math.max(WALL_NORMAL_Y, cos(maxSlope) - TOLERANCE.normal);
  }

  /** @param level - Null in the air. */
  isFloor(contact: ObstacleContact, level: number | null): boolean {
    if (contact.normal.y < this.#minFloorY) return false;
    // The round foot meets a low edge as if it were a slope.
    return level === null || contact.point.y - level <= this.#stepHeight || !this.#isLedge(contact);
  }

  /** The height of the step that a touch is on the face or the edge of, if it is one that can be walked up. */
  topOfStep(contact: ObstacleContact, level: number): number | null {
    const { obstacle, point, normal } = contact;
    const { radius } = this.#capsule;
    const highest = level + this.#stepHeight;
    if (normal.y < -WALL_NORMAL_Y || point.y > highest || obstacle.kind === 'character') return null;
    // A loose plank is walked onto; a ball or a brick is kicked along.
    if (obstacle.kind === 'dynamic' && reachOf(obstacle.shape) < 2 * radius) return null;
    // The second look finds the top of something with a rounded edge.
    for (const inward of [EDGE_OFFSET, radius / 2]) {
      const above = { ...addScaled(point, outward(contact), -inward), y: highest };
      const top = obstacle.surfaceUnder(above, highest - point.y + MIN_LEDGE_DROP, this.#minFloorY);
      if (top !== null) return top;
    }
    return null;
  }

  /** What it would rest on under `position`, no deeper than a step, or than a slope falls over `travel` metres. */
  supportUnder(position: Vector, level: number, travel: number): Support | null {
    const minFloorY = this.#minFloorY;
    const maxDrop = Math.max(this.#stepHeight, (travel * Math.sqrt(1 - minFloorY * minFloorY)) / minFloorY);
    let best: Support | null = null;
    for (const obstacle of this.#obstacles) {
      const found = this.#restOn(obstacle, position, level, maxDrop);
      if (!found || found.drop > maxDrop) continue;
      const lead = best ? best.drop - found.drop : Infinity;
      const flatter = best !== null && found.contact.normal.y > best.contact.normal.y;
      if (lead > obstacle.tolerance || (lead >= -obstacle.tolerance && flatter)) best = found;
    }
    return best;
  }

  #restOn(obstacle: Obstacle, position: Vector, level: number, maxDrop: number): Support | null {
    const capsule = this.#capsule;
    const { radius, half } = capsule;
    // A mesh costs by the triangles within reach, and is felt for in strides too short to pass through it.
    const within = obstacle.convex ? maxDrop + radius : radius / 2;
    let contact = obstacle.contactWith(position, capsule, within);
    if (contact && contact.gap > obstacle.tolerance && contact.normal.y >= this.#minFloorY && this.#isLedge(contact)) {
      // Over a brink it keeps its height as if its foot were flat, and is not rolled around the edge.
      const overhang = length(flattened(subtract(contact.point, position), UP));
      const supported = overhang <= MAX_OVERHANG * radius && this.topOfStep(contact, level) !== null;
      if (supported) return { contact, drop: Math.max(0, position.y - half - radius - contact.point.y) };
      if (obstacle.convex) return null;
    }
    const probe = copy(position);
    for (let i = 0; i < MAX_PROBES && position.y - probe.y < maxDrop + within; i++) {
      const below = contact && contact.normal.y >= WALL_NORMAL_Y ? contact : null;
      if (!below && obstacle.convex) return null;
      if (below && Math.abs(below.gap) <= obstacle.tolerance) {
        const stands = this.isFloor(below, level) || this.topOfStep(below, level) !== null;
        return stands ? { contact: below, drop: position.y - probe.y } : null;
      }
      // Newton's method.
      probe.y -= Math.min(below ? below.gap / below.normal.y : Infinity, within);
      contact = obstacle.contactWith(probe, capsule, within);
    }
    return null;
  }

  /** Whether a touch is on an edge with no floor within a step below it. */
  #isLedge(contact: ObstacleContact): boolean {
    if (contact.normal.y > FLAT_NORMAL_Y) return false;
    const beside = addScaled(contact.point, outward(contact), EDGE_OFFSET);
    beside.y += EDGE_OFFSET;
    const depth = EDGE_OFFSET + Math.max(this.#stepHeight, MIN_LEDGE_DROP);
    return this.#obstacles.every((obstacle) => obstacle.surfaceUnder(beside, depth, this.#minFloorY) === null);
  }
}
