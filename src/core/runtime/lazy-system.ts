import type { LazyPart } from '../loading/lazy-part.js';
import type { Runtime } from './runtime.js';
import type { SystemType } from './system.js';

/**
 * A cosmetic system whose code is a lazy part. A stage that has not started waits for it, so that it exists from
 * `ready` on. A running game never waits, and neither fails if the code cannot be loaded.
 */
export class LazySystem<T extends object> {
  readonly #part: LazyPart<{ default: SystemType<T> }>;

  constructor(part: LazyPart<{ default: SystemType<T> }>) {
    this.#part = part;
  }

  existing(runtime: Runtime | null): T | undefined {
    const type = this.#part.value?.default;
    return type && runtime?.existing(type);
  }

  /** Calls `act` with the stage's system, immediately or once its code has loaded. Calls run in order. */
  use(runtime: Runtime, act?: (system: T) => void): void {
    const part = this.#part;
    const arrived = (): void => {
      const system = part.value && runtime.system(part.value.default);
      if (system) act?.(system);
    };
    if (part.want(runtime, arrived)) arrived();
    else if (!runtime.started) {
      const release = runtime.loading.block();
      const go = (): void => {
        release();
        runtime.wake();
      };
      part.load().then(go, go);
    }
  }
}
