/** Time past this many steps in one frame is dropped, so a slow machine plays slowly and does not lock up. */
const MOST_STEPS_A_FRAME = 5;
/** In steps. Frames that add up to a whole step must give one, whatever the rounding. */
const ROUNDING = 1e-6;

/** Turns elapsed time into fixed steps. */
export class Clock {
  /** How far the picture is from the step before the last (0) to the last (1). */
  alpha = 1;
  #accumulator = 0;

  /** How many steps to take for a frame that lasted `steps` of them. */
  advance(steps: number): number {
    const accumulator = this.#accumulator + steps;
    const due = Math.floor(accumulator + ROUNDING);
    this.#accumulator = Math.max(0, accumulator - due);
    // Once the picture has shown the last step, it does not go back before it.
    if (due || this.alpha < 1) this.alpha = this.#accumulator;
    return Math.min(due, MOST_STEPS_A_FRAME);
  }

  /** The picture shows the last step as it is. */
  snapToStep(): void {
    this.alpha = 1;
  }

  reset(): void {
    this.#accumulator = 0;
    this.snapToStep();
  }
}
