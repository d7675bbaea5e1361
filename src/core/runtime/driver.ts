/** Decides when a stage steps, in place of its own clock, as a network session does. It calls `runtime.stepOnce`. */
export interface StepDriver {
  /** Advances by real time, and returns the number of steps taken. */
  advance(seconds: number): number;
  /** Takes up to `count` steps, and returns the number taken. */
  step(count: number): number;
  /** Called when the page asks for a restart. Returns true if the driver will perform it. */
  handlesRestart(): boolean;
  /**
   * Resolves to true once the current step is final, or to false if it is rolled back or was already final. Returns
   * null between steps.
   */
  confirmed(): Promise<boolean> | null;
  /** As `runtime.alreadyShown`. */
  alreadyShown(what: Element | string): boolean;
}
