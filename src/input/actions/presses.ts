import type { Runtime } from '../../core/runtime/runtime.js';
import type { FrameBuilder, InputSource } from '../input-frame.js';
import { ActionMap } from './action-map.js';

/** Whether presses count now. A press made before the start or during a pause must not fire later. */
export function isPlaying({ started, stage }: Runtime): boolean {
  return started && !stage.paused && !stage.noInput;
}

/** The keys, or the pointer buttons, that are held. */
export class Presses implements InputSource {
  readonly #runtime: Runtime;
  readonly #held = new Set<string>();
  /** The controls pressed since the last step. */
  readonly #tapped = new Set<string>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** @param fresh - False for a key that repeats. */
  press(control: string, fresh = true): void {
    if (fresh && !this.#held.has(control) && isPlaying(this.#runtime)) this.#tapped.add(control);
    this.#held.add(control);
  }

  release(control: string): void {
    this.#held.delete(control);
  }

  releaseAll(): void {
    this.#held.clear();
  }

  sample(frame: FrameBuilder): void {
    if (!this.#held.size && !this.#tapped.size) return;
    if (this.#runtime.stage.noInput) this.#held.clear();
    const map = ActionMap.of(this.#runtime);
    for (const control of new Set([...this.#held, ...this.#tapped])) {
      for (const { player, action, x, y } of map.forControl(control)) {
        frame.add(player, action, x, y, this.#tapped.has(control));
      }
    }
    this.#tapped.clear();
  }
}
