import type { System } from '../../core/runtime/system.js';
import type { Effect } from './effect.js';

type State = ReadonlyMap<Effect, boolean>;

/** Starts the effects that start by themselves, and has a restore bring back the streams and loops of its time. */
export class EffectSystem implements System {
  static readonly id = 'effects';
  readonly #all = new Set<Effect>();
  /** Their poses are final only at the next commit. */
  readonly #fresh = new Set<Effect>();

  add(effect: Effect): void {
    this.#all.add(effect);
    this.#fresh.add(effect);
  }

  delete(effect: Effect): void {
    this.#all.delete(effect);
    this.#fresh.delete(effect);
  }

  /** The page has played or stopped it, which overrules its own start. */
  settle(effect: Effect): void {
    this.#fresh.delete(effect);
  }

  commit(): void {
    for (const effect of this.#fresh) {
      this.#fresh.delete(effect);
      effect.autoStart();
    }
  }

  save(): State {
    return new Map([...this.#all].map((effect) => [effect, effect.endless]));
  }

  load(state: State | undefined, restarting: boolean): void {
    for (const effect of this.#all) {
      const endless = state?.get(effect);
      if (restarting) this.#fresh.add(effect);
      if (endless === undefined) continue;
      this.#fresh.delete(effect);
      if (endless !== effect.endless) effect.sustain(endless);
    }
  }

  digest(): undefined {
    return undefined;
  }
}
