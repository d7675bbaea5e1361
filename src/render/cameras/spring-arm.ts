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
const SHALLOWEST = 0.25;
const SHORTEST = 0.1;
/** Seconds for the arm to regain about two thirds of its length. It shortens immediately. */
const RETURN = 0.35;
const ARRIVED = 1e-4;

/** The arm from a follow camera's subject to the camera, which shortens to stay on the subject's side of walls. */
export class SpringArm {
  #share = 1;
  #time = 0;

  /** The camera's position on the line from `pivot` to `wanted`, in front of any wall. */
  reach(pivot: Vector, wanted: Vector, time: number, findWall: WallFinder, subject: Element | null): Vector {
    const full = distance(pivot, wanted);
    if (!full) return wanted;
    const direction = normalized(subtract(wanted, pivot));
    const wall = findWall(pivot, direction, full + CLEARANCE / SHALLOWEST, subject);
    // Ignore a hit at distance 0, where the ray starts inside a collider.
    const room = wall?.distance
      ? wall.distance - CLEARANCE / Math.max(Math.abs(dot(wall.normal, direction)), SHALLOWEST)
      : full;
    const free = Math.min(1, Math.max(room, SHORTEST) / full);
    const behind =
      time && time > this.#time - ARRIVED ? (free - this.#share) * Math.exp((this.#time - time) / RETURN) : 0;
    this.#share = behind > ARRIVED ? free - behind : free;
    this.#time = time;
    return this.#share < 1 ? lerp(pivot, wanted, this.#share) : wanted;
  }

  reset(): void {
    this.#share = 1;
  }
}
