import type { Runtime } from './runtime.js';
import type { SystemOrder } from './system-order.js';

/** Holds the data and does the work for all the elements of one kind. Each phase is an optional method. */
export interface System {
  /** Whether its next commit needs data that is still loading. The stage takes no step until none does. */
  isLoading?(): boolean;
  /**
   * Whether the next step must wait for something other than a download, such as a peer. Commits and frames continue.
   */
  stalled?(): boolean;
  /** Called when the stage first starts: the document is parsed, and nothing required is loading. */
  start?(): void;

  // Each fixed step, in this order.
  commit?(): void;
  input?(): void;
  act?(dt: number): void;
  physics?(dt: number): void;
  report?(): void;
  flow?(): void;
  /** Called after a step, before any restart or restore that was requested during it. */
  stepEnding?(): void;
  /** Called after a step, and after any restart or restore that was requested during it. */
  stepped?(): void;

  // Each frame, in this order. `dt` is game time, and `alpha` interpolates from the previous step to the latest.
  cosmetics?(dt: number): void;
  sync?(alpha: number): void;
  camera?(dt: number): void;
  draw?(): void;

  /**
   * Returns its part of a snapshot: plain data, which may hold element references and must not change afterwards. It
   * reaches a save file through a section in its plugin's `save`.
   */
  save?(): unknown;
  /** Called before any `load`. Adds or removes the elements that the system instantiated, to match that state. */
  restoreElements?(state: unknown): void;
  /** Restores what `save` returned or, given undefined, the starting state. */
  load?(state: unknown, restarting: boolean): void;
  /**
   * The state for `hash()`, if it differs from what `save` returns. Undefined or empty state hashes like an absent
   * system.
   */
  digest?(): unknown;

  dispose?(): void;
}

export interface SystemType<T extends object = object> extends SystemOrder {
  /** True if it needs no section: its state is only the elements that it created, or is stored apart from saves. */
  readonly savedAsElements?: boolean;
  /** It is from a page's plugin, and may keep changing what it saves or loads, so it is given copies. */
  needsCopies?: boolean;
  new (runtime: Runtime): T;
}
