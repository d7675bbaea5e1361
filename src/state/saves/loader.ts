import { FailedFiles } from '../../assets/cache/failed-files.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { fitsScreen } from './entry.js';

/** Thrown if the stage is restarted, restored or removed while a save's levels are downloading. */
export class Interrupted extends Error {}

/** Blocks steps while a save is being loaded, which may need downloads. */
export class Loader implements System {
  static readonly id = 'loader';
  readonly #runtime: Runtime;
  #held = false;
  #asking = false;
  /** Wakes `instantiated()` to check again whether other systems are loading. */
  #nudge: (() => void) | null = null;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** Resets the stage to its start without firing an event, and blocks steps. */
  begin(): void {
    const runtime = this.#runtime;
    runtime.rewind(undefined);
    // As in a restore, attributes that the page has written since the start are reset like properties.
    for (const { element, properties } of runtime.commitQueue.altered)
      if (!fitsScreen(element)) properties.load(undefined);
    runtime.existing(FailedFiles)?.retry();
    this.#held = true;
  }

  end(): void {
    this.#held = false;
    this.#runtime.wake();
    this.#nudge?.();
  }

  /** Resolves when no other system is loading, so all requested files have been instantiated. */
  async stamped(): Promise<void> {
    while (this.#held && this.#othersHold()) await new Promise<void>((resolve) => (this.#nudge = resolve));
    this.check();
  }

  check(): void {
    if (!this.#held) throw new Interrupted('the stage was restarted, restored or removed while it was loading');
  }

  isLoading(): boolean {
    if (this.#asking) return false;
    this.#nudge?.();
    return this.#held;
  }

  load(): void {
    this.end();
  }

  dispose(): void {
    this.end();
  }

  #othersHold(): boolean {
    this.#asking = true;
    const holding = this.#runtime.isLoading();
    this.#asking = false;
    return holding;
  }
}
