/** Decides when a stage steps, in place of its own clock, as a session with peers does. It steps by `runtime.stepOnce`. */
export interface StepDriver {
  /** Lets real time pass, and tells how many steps that took. */
  advance(seconds: number): number;
  /** Takes up to this many steps, and tells how many. */
  step(count: number): number;
  /** The page has asked for a restart. Tells whether the driver will see to it. */
  handlesRestart(): boolean;
  /**
   * Resolves to true once the step in hand is final, or to false if it is taken back or was final before. It is null
   * between steps.
   */
  confirmed(): Promise<boolean> | null;
  /** As `runtime.alreadyShown`. */
  alreadyShown(what: Element | string): boolean;
}
