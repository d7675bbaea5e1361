import type { System } from '../../core/runtime/system.js';
import type { Effect } from './effect.js';

type State = ReadonlyMap<Effect, boolean>;

/** Starts effects that start automatically, and restores the streams and loops that were playing in a snapshot. */
export class EffectSystem implements System {
  static readonly id = 'effects';
  readonly #all = new Set<Effect>();
  /** Effects start at the next commit, when their poses are final. */
  readonly #pendingAutoStart = new Set<Effect>();

  add(effect: Effect): void {
    this.#all.add(effect);
    this.#pendingAutoStart.add(effect);
  }

  delete(effect: Effect): void {
    this.#all.delete(effect);
    this.#pendingAutoStart.delete(effect);
  }

  /** Called when the page plays or stops an effect, which overrides its automatic start. */
  cancelAutoStart(effect: Effect): void {
    this.#pendingAutoStart.delete(effect);
  }

  commit(): void {
    for (const effect of this.#pendingAutoStart) {
      this.#pendingAutoStart.delete(effect);
      effect.autoStart();
    }
  }

  save(): State {
    return new Map([...this.#all].map((effect) => [effect, effect.endless]));
  }

  load(state: State | undefined, restarting: boolean): void {
    for (const effect of this.#all) {
      const endless = state?.get(effect);
      if (restarting) this.#pendingAutoStart.add(effect);
      if (endless === undefined) continue;
      this.#pendingAutoStart.delete(effect);
      if (endless !== effect.endless) effect.sustain(endless);
    }
  }

  digest(): undefined {
    return undefined;
  }
}
