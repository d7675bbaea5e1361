import { emit } from '../runtime/events.js';
import type { Runtime } from '../runtime/runtime.js';

/** Counts a stage's downloads, for `settled`, `stage-progress` and the loading bar. */
export class LoadTracker {
  loaded = 0;
  total = 0;
  readonly #runtime: Runtime;
  readonly #open = new Set<() => void>();
  readonly #blockers = new Set<() => void>();
  #waiting: (() => void)[] = [];

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  get busy(): boolean {
    return this.#open.size > 0;
  }

  /** True while code that the simulation needs is still loading. */
  get blocking(): boolean {
    return this.#blockers.size > 0;
  }

  /** Keeps the stage from stepping until the returned function is called. */
  block(): () => void {
    const release = (): void => void this.#blockers.delete(release);
    this.#blockers.add(release);
    return release;
  }

  /**
   * Starts counting a download. Call the returned function when it ends, fails or is cancelled. A second call does
   * nothing.
   */
  begin(): () => void {
    if (!this.busy) this.loaded = this.total = 0;
    const end = (): void => {
      if (!this.#open.delete(end)) return;
      this.loaded++;
      emit(this.#runtime.stage, 'stage-progress', { loaded: this.loaded, total: this.total });
      this.#runtime.wake();
    };
    this.#open.add(end);
    this.total++;
    this.#runtime.wake();
    return end;
  }

  /** Resolves once the queued changes have been processed and nothing is loading. */
  settled(): Promise<void> {
    this.#runtime.wake();
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  settleIfIdle(): void {
    if (this.busy) return;
    for (const resolve of this.#waiting) resolve();
    this.#waiting = [];
  }

  /** Forgets all downloads, when the stage is removed. */
  abandon(): void {
    this.#open.clear();
    this.#blockers.clear();
    this.settleIfIdle();
  }
}
