import { distance, dot, lerp, normalized, subtract, type Vector } from '../../math/vector.js';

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
