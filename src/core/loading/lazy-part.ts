import { causeOf } from '../diagnostics/problems.js';
import type { Runtime } from '../runtime/runtime.js';
import type { System } from '../runtime/system.js';

/** One stage's wait for a part. */
interface Wait {
  readonly listeners: Set<() => void>;
  /** Lets the stage step again, if the simulation was blocked on the part. */
  release: (() => void) | null;
  settled: boolean;
}

/** The parts that a stage failed to download. A restart retries them. */
class FailedParts implements System {
  static readonly id = 'failed-parts';
  readonly retries: (() => void)[] = [];

  load(_state: unknown, restarting: boolean): void {
    if (restarting) for (const retry of this.retries.splice(0)) retry();
  }
}

/**
 * Code that is downloaded on first use, once per page. Keep to one part for each feature or heavy library. The classic
 * script inlines it, so that it is available synchronously, provided that it is declared in exactly this form:
 *
 *     const painter = new LazyPart('the code for <mini-map>', () => import('./map/map-painter.js'));
 *
 * What a `<template>` may need also has an entry in its plugin's `preload`.
 */
export class LazyPart<T extends object> {
  readonly #what: string;
  readonly #import: () => T | Promise<T>;
  /** Keyed by the signal of each stage's connection. */
  readonly #waits = new WeakMap<AbortSignal, Wait>();
  #loading: Promise<T> | null = null;
  #value: T | null = null;

  /** `what` is the subject of "could not be loaded". */
  constructor(what: string, load: () => T | Promise<T>) {
    this.#what = what;
    this.#import = load;
  }

  /** The part, if it has been requested and has loaded. Reading this starts no download. */
  get value(): T | null {
    return this.#value;
  }

  /** The part, for code that only runs once it has loaded. */
  get loaded(): T {
    if (!this.#value) throw new Error(`${this.#what} was used before it was loaded`);
    return this.#value;
  }

  /** For a caller that counts the download and reports its failure, as a `FileKind` does. */
  load(): Promise<T> {
    if (this.#loading) return this.#loading;
    const part = this.#import();
    if (!(part instanceof Promise)) return (this.#loading = Promise.resolve((this.#value = part)));
    const loading = (this.#loading = part.then((value: T) => (this.#value = value)));
    loading.catch(() => (this.#loading = null));
    return loading;
  }

  /**
   * The part, or null while it downloads; `arrived` is then called when it has loaded, unless the stage was removed.
   * If the download fails, the stage reports a problem and the game goes on.
   */
  want(runtime: Runtime, arrived?: () => void): T | null {
    this.#await(runtime, arrived);
    return this.#value;
  }

  /** Like `want`, for code that the simulation needs: the stage does not step while it downloads, or start if that fails. */
  need(runtime: Runtime, arrived?: () => void): T | null {
    const wait = this.#await(runtime, arrived);
    if (wait && !wait.settled) wait.release ??= runtime.loading.block();
    return this.#value;
  }

  #await(runtime: Runtime, arrived?: () => void): Wait | null {
    if (this.#value) return null;
    const wait = this.#waits.get(runtime.signal) ?? this.#begin(runtime);
    if (arrived) wait?.listeners.add(arrived);
    return wait;
  }

  /** @param listeners - The listeners of an earlier wait that failed. */
  #begin(runtime: Runtime, listeners?: Set<() => void>): Wait | null {
    const loading = this.load();
    if (this.#value && !listeners) return null;
    const { signal, stage, problems } = runtime;
    const wait: Wait = { listeners: listeners ?? new Set(), release: null, settled: false };
    const end = runtime.loading.begin();
    const finish = (notify: () => void): void => {
      wait.settled = true;
      try {
        if (!signal.aborted) notify();
      } finally {
        if (this.#value) wait.listeners.clear();
        wait.release?.();
        end();
      }
    };
    const reportFailure = (error: unknown): void => {
      const what = `${this.#what} could not be loaded`;
      runtime.system(FailedParts).retries.push(() => {
        const again = this.#begin(runtime, wait.listeners);
        if (again && wait.release) again.release = runtime.loading.block();
      });
      if (wait.release) runtime.fail(what, error);
      else problems.report(stage, { text: `${what}: ${causeOf(error)}.` });
    };
    void loading.then(
      () => finish(() => wait.listeners.forEach((arrived) => arrived())),
      (error: unknown) => finish(() => reportFailure(error)),
    );
    this.#waits.set(signal, wait);
    return wait;
  }
}
