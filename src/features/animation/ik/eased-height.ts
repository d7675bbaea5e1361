/** Metres a second. What rises or falls faster than this has met a step, and not a slope or a lift. */
const STEEPEST = 4;
/** Metres from its goal at which it stops, so that a still scene draws no frames. */
const ARRIVED = 1e-4;

/** A height that keeps exactly to a slope or a lift, and eases over a step. */
export class EasedHeight {
  readonly #lag: number;
  #goal = 0;
  #error = 0;

  /** @param lag - Seconds in which it covers about two thirds of a step. */
  constructor(lag: number) {
    this.#lag = lag;
  }

  get value(): number {
    return this.#goal + this.#error;
  }

  /**
   * @param dt - Seconds since the last call; Infinity to go straight there.
   * @param carried - Where the goal is known to have jumped: the metres that it should move all the same.
   */
  follow(goal: number, dt: number, carried: number | null): number {
    const change = goal - this.#goal;
    if (carried !== null) this.#error += carried - change;
    else if (dt && Math.abs(change) > STEEPEST * dt) this.#error -= change;
    this.#goal = goal;
    this.#error /= 1 + (dt / this.#lag) * (1 + dt / this.#lag);
    if (Math.abs(this.#error) < ARRIVED) this.#error = 0;
    return this.value;
  }
}
