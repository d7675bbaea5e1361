import { cos } from '../../math/trig.js';
import { UP, addScaled, copy, flattened, length, normalized, subtract, type Vector } from '../../math/vector.js';
import { reachOf } from '../colliders/collider-shape.js';
import type { CharacterSettings } from './character-state.js';
import type { Capsule, Obstacle, ObstacleContact } from './obstacle.js';

/** A surface whose normal has less y than this is a wall, whatever `max-slope` says. */
const WALL_NORMAL_Y = 0.05;
/** A normal with more y than this belongs to a level face, not to an edge. */
const FLAT_NORMAL_Y = 0.99999;
/** A slope of exactly `max-slope` and a step of exactly `step-height` must pass in spite of rounding. */
const TOLERANCE = { normal: 1e-3, height: 2e-3 };
/** Metres to either side of an edge at which the ground is probed. */
const EDGE_OFFSET = 0.01;
/** A drop of up to this many metres is not a ledge, even with a `step-height` of 0. */
const MIN_LEDGE_DROP = 0.03;
/** How far the capsule's centre may be past a ledge, in radii, before it falls. */
const MAX_OVERHANG = 0.75;
const MAX_PROBES = 12;

export interface Support {
  readonly contact: ObstacleContact;
  /** Metres that the capsule must move down to rest on the contact. */
  readonly drop: number;
}

const outward = ({ normal }: ObstacleContact): Vector => normalized(flattened(normal, UP));

/** Finds the floors, steps and ledges around a capsule. `level` is always the height of the ground that it is on. */
export class Footing {
  readonly #capsule: Capsule;
  readonly #obstacles: readonly Obstacle[];
  readonly #stepHeight: number;
  /** The minimum y of a floor's normal. */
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
    // The capsule's round end touches a low edge as if it were a slope.
    return level === null || contact.point.y - level <= this.#stepHeight || !this.#isLedge(contact);
  }

  /** If the contact is on the face or edge of a climbable step, returns the height of that step's top. */
  topOfStep(contact: ObstacleContact, level: number): number | null {
    const { obstacle, point, normal } = contact;
    const { radius } = this.#capsule;
    const highest = level + this.#stepHeight;
    if (normal.y < -WALL_NORMAL_Y || point.y > highest || obstacle.kind === 'character') return null;
    // A large dynamic body, such as a plank, is a step. A small one, such as a ball or a brick, is pushed.
    if (obstacle.kind === 'dynamic' && reachOf(obstacle.shape) < 2 * radius) return null;
    // The second probe finds the top of a shape with a rounded edge.
    for (const inward of [EDGE_OFFSET, radius / 2]) {
      const above = { ...addScaled(point, outward(contact), -inward), y: highest };
      const top = obstacle.surfaceUnder(above, highest - point.y + MIN_LEDGE_DROP, this.#minFloorY);
      if (top !== null) return top;
    }
    return null;
  }

  /** Finds the ground under `position`, no deeper than a step or than the steepest slope drops over `travel` metres. */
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
    // A mesh query costs more with each triangle in range, so meshes are probed in steps too short to tunnel through.
    const within = obstacle.convex ? maxDrop + radius : radius / 2;
    let contact = obstacle.contactWith(position, capsule, within);
    if (contact && contact.gap > obstacle.tolerance && contact.normal.y >= this.#minFloorY && this.#isLedge(contact)) {
      // Over a ledge the capsule keeps its height as if its base were flat, and does not roll around the edge.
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

  /** Whether a contact is on an edge with no floor within a step's height below it. */
  #isLedge(contact: ObstacleContact): boolean {
    if (contact.normal.y > FLAT_NORMAL_Y) return false;
    const beside = addScaled(contact.point, outward(contact), EDGE_OFFSET);
    beside.y += EDGE_OFFSET;
    const depth = EDGE_OFFSET + Math.max(this.#stepHeight, MIN_LEDGE_DROP);
    return this.#obstacles.every((obstacle) => obstacle.surfaceUnder(beside, depth, this.#minFloorY) === null);
  }
}
