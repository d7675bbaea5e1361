/** In metres a second. A faster change of height is a stair step, and not a slope or a lift. */
const MAX_SLOPE_SPEED = 4;
/** It snaps to its goal within this many metres, so that a still scene draws no frames. */
const ARRIVED = 1e-4;

/** A height that follows a slope or a lift exactly, and is smoothed over a stair step. */
export class EasedHeight {
  readonly #lag: number;
  #goal = 0;
  #error = 0;

  /** @param lag - The time constant: seconds in which it covers about two thirds of a step. */
  constructor(lag: number) {
    this.#lag = lag;
  }

  get value(): number {
    return this.#goal + this.#error;
  }

  /**
   * @param dt - Seconds since the last call; Infinity to go straight there.
   * @param carried - If the goal is known to have jumped, the metres that the height should move instead.
   */
  follow(goal: number, dt: number, carried: number | null): number {
    const change = goal - this.#goal;
    if (carried !== null) this.#error += carried - change;
    else if (dt && Math.abs(change) > MAX_SLOPE_SPEED * dt) this.#error -= change;
    this.#goal = goal;
    this.#error /= 1 + (dt / this.#lag) * (1 + dt / this.#lag);
    if (Math.abs(this.#error) < ARRIVED) this.#error = 0;
    return this.value;
  }
}
