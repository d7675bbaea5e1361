/** Time past this many steps in one frame is dropped, so a slow machine plays slowly and does not lock up. */
const MAX_STEPS_PER_FRAME = 5;
/** A tolerance in steps, so that frames which add up to a whole step give one despite rounding errors. */
const ROUNDING = 1e-6;

/** Turns elapsed time into fixed steps. */
export class Clock {
  /** The interpolation factor between the previous step (0) and the latest (1). */
  alpha = 1;
  #accumulator = 0;

  /** How many steps to take for a frame that lasted `steps` of them. */
  advance(steps: number): number {
    const accumulator = this.#accumulator + steps;
    const due = Math.floor(accumulator + ROUNDING);
    this.#accumulator = Math.max(0, accumulator - due);
    // Once the latest step has been drawn, never interpolate back before it.
    if (due || this.alpha < 1) this.alpha = this.#accumulator;
    return Math.min(due, MAX_STEPS_PER_FRAME);
  }

  /** Draws the latest step without interpolation. */
  snapToStep(): void {
    this.alpha = 1;
  }

  reset(): void {
    this.#accumulator = 0;
    this.snapToStep();
  }
}
