/** Decides when a stage steps, in place of its own clock, as a session with peers does. It steps by `runtime.stepOnce`. */
export interface Driver {
  /** Lets real time pass, and tells how many steps that took. */
  advance(seconds: number): number;
  /** Takes up to this many steps, and tells how many. */
  step(count: number): number;
  /** The page has asked for a restart. Tells whether the driver will see to it. */
  takesRestart(): boolean;
  /** As `runtime.repeats`. */
  repeats(what: Element | string): boolean;
}
