import { FailedFiles } from '../../assets/cache/failed-files.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { fitsScreen } from './entry.js';

/** A restart, a restore or the stage's removal came while a save's levels were downloading. */
export class Interrupted extends Error {}

/** Holds a stage while it is brought to a save's state, which may take downloads. */
export class Loader implements System {
  static readonly id = 'loader';
  readonly #runtime: Runtime;
  #held = false;
  #asking = false;
  /** Asks again whether anything else holds the stage. */
  #nudge: (() => void) | null = null;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** Takes the stage to its start, with no event, and holds it there. */
  begin(): void {
    const runtime = this.#runtime;
    runtime.rewind(undefined);
    // As in a restore, an attribute that the page has written since counts no more than a property.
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

  /** Resolves when nothing but this holds the stage. */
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
