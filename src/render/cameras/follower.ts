import { addScaled, distance, lerp, subtract, type Vector } from '../../math/vector.js';

/** Within this many metres the follower snaps to its goal, so that a still scene draws no frames. */
const SNAP_DISTANCE = 1e-4;
/** Over a longer gap than this, in seconds, the goal is not assumed to have moved at a constant speed. */
const MAX_FRAME_TIME = 0.11;
/** Times that differ by less than this many seconds count as equal. */
const TIME_EPSILON = 1e-7;

/**
 * A point that follows a goal with exponential smoothing in game time. It lags by the same distance at any frame rate.
 */
export class Follower {
  #last: { point: Vector; goal: Vector; time: number } | null = null;

  /** @param lag - The time constant: seconds to cover about two thirds of the distance. */
  follow(goal: Vector, time: number, lag: number): Vector {
    const last = this.#last;
    let point = goal;
    // If time went backwards, a state was restored: snap to the goal.
    if (last && lag && time && time > last.time - TIME_EPSILON) {
      const elapsed = time - last.time < TIME_EPSILON ? 0 : time - last.time;
      const kept = Math.exp(-elapsed / lag);
      if (elapsed && elapsed < MAX_FRAME_TIME) {
        const trail = addScaled(goal, subtract(goal, last.goal), (-lag / elapsed) * (1 - kept));
        point = addScaled(trail, subtract(last.point, last.goal), kept);
      } else point = elapsed ? lerp(goal, last.point, kept) : last.point;
      if (distance(point, goal) < SNAP_DISTANCE) point = goal;
    }
    this.#last = { point, goal, time };
    return point;
  }

  reset(): void {
    this.#last = null;
  }
}
