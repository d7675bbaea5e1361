import { aboutAxis, combine } from '../../math/rotation.js';
import { atan2 } from '../../math/trig.js';
import {
  RIGHT,
  UP,
  addScaled,
  clamp,
  distance,
  dot,
  lerp,
  longestSide,
  normalized,
  subtract,
} from '../../math/vector.js';
import type { Vector } from '../../math/vector.js';
import type { Shot } from './shot.js';

/** Finds the first wall along a ray, ignoring `subject` and the body that it belongs to. */
export type WallFinder = (
  origin: Vector,
  direction: Vector,
  reach: number,
  subject: Element | null,
) => { readonly distance: number; readonly normal: Vector } | null;

/** Metres kept between the camera and a wall, so that the corners of its view stay out too. */
const CLEARANCE = 0.25;
/** The minimum sine of the angle to a wall, which limits the clearance at grazing angles. */
const MIN_SINE = 0.25;
const MIN_LENGTH = 0.1;
/** Seconds for the arm to regain about two thirds of its length. It shortens immediately. */
const RETURN_TIME = 0.35;
const EPSILON = 1e-4;
/** Metres past its subject's side within which a shortened arm rises, so that the camera looks over the subject. */
const ELBOW_ROOM = 1.8;
/** Within this many metres of its subject's sides, the subject would fill the view. */
const TOO_NEAR = 0.35;
/** A camera that has risen keeps its subject this far below the middle of the view, as a share of `fov`. */
const LOOK_AHEAD = 0.15;

/** The arm from a follow camera's subject to the camera, which shortens to stay on the subject's side of walls. */
export class SpringArm {
  #fraction = 1;
  #time = 0;

  /** The camera's position on the line from `pivot` to `wanted`, in front of any wall. */
  reach(pivot: Vector, wanted: Vector, time: number, findWall: WallFinder, subject: Element | null): Vector {
    const full = distance(pivot, wanted);
    if (!full) return wanted;
    const direction = normalized(subtract(wanted, pivot));
    const wall = findWall(pivot, direction, full + CLEARANCE / MIN_SINE, subject);
    // Ignore a hit at distance 0, where the ray starts inside a collider.
    const room = wall?.distance
      ? wall.distance - CLEARANCE / Math.max(Math.abs(dot(wall.normal, direction)), MIN_SINE)
      : full;
    const free = Math.min(1, Math.max(room, MIN_LENGTH) / full);
    const behind =
      time && time > this.#time - EPSILON ? (free - this.#fraction) * Math.exp((this.#time - time) / RETURN_TIME) : 0;
    this.#fraction = behind > EPSILON ? free - behind : free;
    this.#time = time;
    return this.#fraction < 1 ? lerp(pivot, wanted, this.#fraction) : wanted;
  }

  reset(): void {
    this.#fraction = 1;
  }
}

/**
 * Raises a camera that a wall has pushed close to its subject, as far as a ceiling allows, and tilts it down.
 * @param pivot - The subject's centre.
 * @param full - The arm's length where no wall is in the way.
 * @returns Null if there is no room for a view of the subject.
 */
export function overShoulder(
  shot: Shot,
  pivot: Vector,
  size: Vector,
  full: number,
  fov: number,
  ceilingAbove: (point: Vector, reach: number) => number,
): Shot | null {
  const { x, y, z } = subtract(shot.position, pivot);
  const [level, arm] = [Math.hypot(x, z), Math.hypot(x, y, z)];
  const wanted = Math.min(full, longestSide(size) / 2 + ELBOW_ROOM);
  if (arm >= wanted) return shot;
  // A camera that the player has turned to look up stays low.
  const share = clamp(1 + (4 * y) / arm, 0, 1);
  const most = (Math.sqrt(wanted * wanted - level * level) - Math.abs(y)) * share;
  const lift = clamp(ceilingAbove(shot.position, most + CLEARANCE) - CLEARANCE, 0, most);
  if (level < Math.max(size.x, size.z) / 2 + TOO_NEAR && Math.abs(y + lift) < size.y / 2 + TOO_NEAR) return null;
  const tilt = atan2(y + lift, level) - atan2(y, level);
  const rotation = combine(shot.rotation, aboutAxis(RIGHT, Math.min(tilt / 2, fov * LOOK_AHEAD) - tilt));
  return { ...shot, position: addScaled(shot.position, UP, lift), rotation };
}
