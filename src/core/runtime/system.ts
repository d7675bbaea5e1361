import type { Runtime } from './runtime.js';
import type { SystemOrder } from './system-order.js';

/** Holds the data and does the work for all the elements of one kind. Each phase is a method that it may have. */
export interface System {
  /** Whether its next commit needs data that is still loading. The stage takes no step until none does. */
  isLoading?(): boolean;
  /** Whether the next step must wait for something that is no download, such as a peer. Commits and frames go on. */
  stalled?(): boolean;
  /** The stage starts for the first time: the document is parsed, and nothing holds. */
  start?(): void;

  // Each fixed step, in this order.
  commit?(): void;
  input?(): void;
  act?(dt: number): void;
  physics?(dt: number): void;
  report?(): void;
  flow?(): void;
  /** The step is over, and a restart or a restore that it asked for is still to come. */
  stepEnding?(): void;
  /** The step is over, and so is a restart or restore that it asked for. */
  stepped?(): void;

  // Each frame, in this order. `dt` is game time; `alpha` is how far the frame is from the step before to the last one.
  cosmetics?(dt: number): void;
  sync?(alpha: number): void;
  camera?(dt: number): void;
  draw?(): void;

  /**
   * Its part of a snapshot: plain data, in which elements stand for themselves. Nothing in it may change afterwards.
   * It reaches a save file through a section in its plugin's `save`.
   */
  save?(): unknown;
  /** Before any `load`: puts the elements that it stamped back on the page, or takes them off, to suit that state. */
  restoreElements?(state: unknown): void;
  /** Goes back to what `save` returned or, given undefined, to the starting state. */
  load?(state: unknown, restarting: boolean): void;
  /** What `hash()` covers, where that is not what `save` returns. Undefined, like empty state, counts as no system. */
  digest?(): unknown;

  dispose?(): void;
}

export interface SystemType<T extends object = object> extends SystemOrder {
  /** Its state is the elements that it has made, which a save holds anyway, so it needs no section. */
  readonly savedAsElements?: boolean;
  new (runtime: Runtime): T;
}
