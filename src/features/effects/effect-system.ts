import type { System } from '../../core/runtime/system.js';
import { Scope, checkSyntax } from '../../expressions/scope.js';
import type { Effect } from './effect.js';

type State = ReadonlyMap<Effect, boolean>;

/** Starts effects that start automatically, and restores the streams and loops that were playing in a snapshot. */
export class EffectSystem implements System {
  static readonly id = 'effects';
  readonly #all = new Set<Effect>();
  /** Effects start at the next commit, when their poses are final. */
  readonly #pendingAutoStart = new Set<Effect>();
  /** The effects that have a `while`, and its last value. */
  readonly #watched = new Map<Effect, boolean | null>();

  add(effect: Effect): void {
    this.#all.add(effect);
    this.#pendingAutoStart.add(effect);
    this.watch(effect);
  }

  watch(effect: Effect): void {
    checkSyntax(effect, 'while', effect.while);
    if (effect.while) this.#watched.set(effect, null);
    else this.#watched.delete(effect);
  }

  delete(effect: Effect): void {
    this.#all.delete(effect);
    this.#watched.delete(effect);
    this.#pendingAutoStart.delete(effect);
  }

  /** Called when the page plays or stops an effect, which overrides its automatic start. */
  cancelAutoStart(effect: Effect): void {
    this.#pendingAutoStart.delete(effect);
  }

  commit(): void {
    for (const effect of this.#pendingAutoStart) {
      this.#pendingAutoStart.delete(effect);
      if (!effect.while) effect.autoStart();
    }
  }

  stepped(): void {
    for (const [effect, last] of this.#watched) {
      const on = Boolean(new Scope(effect.runtime, effect).valueIn('while', effect.while ?? 'false'));
      if (on !== last) effect.sustain(on);
      this.#watched.set(effect, on);
    }
  }

  save(): State {
    return new Map([...this.#all].map((effect) => [effect, effect.endless]));
  }

  load(state: State | undefined, restarting: boolean): void {
    for (const effect of this.#all) {
      const endless = state?.get(effect);
      if (this.#watched.has(effect)) this.#watched.set(effect, null);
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
