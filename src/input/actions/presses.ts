import { emit } from '../../core/runtime/events.js';
import { pausedActions } from '../../core/runtime/paused-input.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { isInMenu } from '../attention.js';
import type { FrameBuilder, InputSource } from '../input-frame.js';
import { ActionMap } from './action-map.js';

/** Whether presses count now. A press made before the start, during a pause or in a menu must not fire later. */
export function isPlaying(runtime: Runtime): boolean {
  const { started, stage } = runtime;
  return started && !stage.paused && !stage.noInput && !isInMenu(runtime);
}

/** Fires the events of those actions that are `while-paused`, if the stage is paused. Returns whether there were any. */
export function announceInPause(
  runtime: Runtime,
  actions: readonly { action: string; player: number }[],
  down: boolean,
): boolean {
  const { stage, stepping } = runtime;
  const heard = actions.filter(
    ({ action }) => stage.paused && !stepping && ActionMap.of(runtime).isDeclared(action, true),
  );
  for (const { action, player } of heard) {
    const detail = { action, player };
    pausedActions.add(detail);
    emit(stage, down ? 'action-press' : 'action-release', detail);
  }
  return heard.length > 0;
}

/** The keys, or the pointer buttons, that are held. */
export class Presses implements InputSource {
  readonly #runtime: Runtime;
  /** For each, whether it went down during play. If not, it pushes axes but presses no button. */
  readonly #held = new Map<string, boolean>();
  /** The controls pressed since the last step. */
  readonly #tapped = new Set<string>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** @param fresh - False for a key that repeats. */
  press(control: string, fresh = true): void {
    if (this.#held.has(control)) return;
    const counts = fresh && isPlaying(this.#runtime);
    this.#held.set(control, counts);
    if (counts) this.#tapped.add(control);
    else if (fresh) this.#announce(control, true);
  }

  release(control: string): void {
    if (this.#held.get(control) === false) this.#announce(control, false);
    this.#held.delete(control);
  }

  releaseAll(): void {
    this.#held.clear();
  }

  sample(frame: FrameBuilder): void {
    if (!this.#held.size && !this.#tapped.size) return;
    const runtime = this.#runtime;
    if (runtime.stage.noInput) this.#held.clear();
    const map = ActionMap.of(runtime);
    for (const control of new Set([...(isInMenu(runtime) ? [] : this.#held.keys()), ...this.#tapped])) {
      const tapped = this.#tapped.has(control);
      // Someone who steps a paused stage by hand means the keys that they hold.
      const counts = tapped || this.#held.get(control) || runtime.stage.paused;
      for (const { player, action, x, y, axis } of map.forControl(control)) {
        if (counts || axis) frame.add(player, action, x, y, tapped);
      }
    }
    this.#tapped.clear();
  }

  #announce(control: string, down: boolean): void {
    announceInPause(this.#runtime, ActionMap.of(this.#runtime).forControl(control), down);
  }
}
