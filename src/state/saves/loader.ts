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
  #blocking = false;
  #checkingOthers = false;
  /** Wakes `instantiated()` to check again whether other systems are loading. */
  #recheck: (() => void) | null = null;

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
    this.#blocking = true;
  }

  end(): void {
    this.#blocking = false;
    this.#runtime.wake();
    this.#recheck?.();
  }

  /** Resolves when no other system is loading, so all requested files have been instantiated. */
  async instantiated(): Promise<void> {
    while (this.#blocking && this.#othersLoading()) await new Promise<void>((resolve) => (this.#recheck = resolve));
    this.check();
  }

  check(): void {
    if (!this.#blocking) throw new Interrupted('the stage was restarted, restored or removed while it was loading');
  }

  isLoading(): boolean {
    if (this.#checkingOthers) return false;
    this.#recheck?.();
    return this.#blocking;
  }

  load(): void {
    this.end();
  }

  dispose(): void {
    this.end();
  }

  #othersLoading(): boolean {
    this.#checkingOthers = true;
    const loading = this.#runtime.isLoading();
    this.#checkingOthers = false;
    return loading;
  }
}
