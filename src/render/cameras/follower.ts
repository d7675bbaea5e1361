import { addScaled, distance, lerp, subtract, type Vector } from '../../math/vector.js';

/** Metres from its goal at which it stops, so that a still scene draws no frames. */
const ARRIVED = 1e-4;
/** Over a gap of more seconds than this, the goal is not taken to have moved at an even pace. */
const LONGEST_FRAME = 0.11;
/** Two readings of the clock that differ by fewer seconds than this are of one moment. */
const ROUNDING = 1e-7;

/** A point that trails a goal through game time, by the same distance at any frame rate. */
export class Follower {
  #last: { point: Vector; goal: Vector; time: number } | null = null;

  /** @param lag - Seconds in which it covers about two thirds of its way. */
  follow(goal: Vector, time: number, lag: number): Vector {
    const last = this.#last;
    let point = goal;
    // Time that has gone back is a restore, which is not travelled to.
    if (last && lag && time && time > last.time - ROUNDING) {
      const elapsed = time - last.time < ROUNDING ? 0 : time - last.time;
      const kept = Math.exp(-elapsed / lag);
      if (elapsed && elapsed < LONGEST_FRAME) {
        const trail = addScaled(goal, subtract(goal, last.goal), (-lag / elapsed) * (1 - kept));
        point = addScaled(trail, subtract(last.point, last.goal), kept);
      } else point = elapsed ? lerp(goal, last.point, kept) : last.point;
      if (distance(point, goal) < ARRIVED) point = goal;
    }
    this.#last = { point, goal, time };
    return point;
  }

  reset(): void {
    this.#last = null;
  }
}
