import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { Roster } from '../../core/elements/tree.js';
import type { AnimatedModel } from './animated-model.js';
import type { Animator } from './animator.js';
import { Performer } from './animation-player.js';
import { UNPLAYED, digestOf, type Playback, type Request } from './clips/playback.js';

type State = ReadonlyMap<Element, { readonly playback: Playback; readonly requests: readonly Request[] }>;

/** Keeps the time of every model's clips, and moves what they move. */
export class Clips implements System {
  static readonly id = 'clips';
  readonly #runtime: Runtime;
  readonly #performers: Roster<Performer>;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#performers = new Roster(runtime.stage);
  }

  performerFor(animator: Animator): Performer {
    return new Performer(animator, this.#performers);
  }

  holding(): boolean {
    return this.#performers.all.some(({ holding }) => holding);
  }

  commit(): void {
    for (const performer of this.#performers.all)
      if (performer.sockets.unplaced) performer.sockets.move(performer.upcoming, performer.wish, 'placed');
  }

  input(): void {
    for (const performer of this.#performers.all) performer.follow();
  }

  act(dt: number): void {
    for (const tell of this.#performers.all.map((performer) => performer.act(dt))) tell?.();
  }

  save(): State {
    return new Map(
      this.#performers.all.map(({ element, state, animator }) => [
        element,
        { playback: state, requests: animator.requests },
      ]),
    );
  }

  load(state: State | undefined): void {
    if (state) this.#recall(state);
    for (const performer of this.#performers.all) {
      const saved = state?.get(performer.element);
      performer.state = saved?.playback ?? UNPLAYED;
      performer.animator.requests = saved?.requests ?? [];
      performer.sockets.move(
        performer.state.layers.length ? performer.state : performer.upcoming,
        performer.wish,
        saved ? 'restored' : 'placed',
      );
      performer.rig?.forget();
    }
  }

  digest(): unknown {
    const digests = this.#performers.all.map(
      ({ element, state, animator }) => [element, [...digestOf(state), ...animator.requests]] as const,
    );
    return new Map(digests.filter(([, digest]) => digest.length));
  }

  /** Nothing in a model's attributes tells that `play` had been called on it. */
  #recall(state: State): void {
    for (const element of state.keys()) {
      if (!('animator' in element)) continue;
      const { animator, member } = element as AnimatedModel;
      if (animator.performer || !member.active) continue;
      animator.performer = this.performerFor(animator);
      member.edit('performer');
    }
    this.#runtime.members.apply();
  }
}
