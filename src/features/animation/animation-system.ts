import { DocumentOrderSet } from '../../core/elements/tree.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { AnimatedModel } from './animated-model.js';
import { AnimationPlayer } from './animation-player.js';
import type { Animator } from './animator.js';
import { UNPLAYED, digestOf, type ClipPlayback, type ClipRequest } from './clips/playback.js';

export { sampleFigure } from './crowds/sample-figure.js';

type State = ReadonlyMap<Element, { readonly playback: ClipPlayback; readonly requests: readonly ClipRequest[] }>;

/** Advances every model's clips, with their root motion and bone attachments. */
export class AnimationSystem implements System {
  static readonly id = 'clips';
  readonly #runtime: Runtime;
  readonly #players: DocumentOrderSet<AnimationPlayer>;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#players = new DocumentOrderSet(runtime.stage);
  }

  playerFor(animator: Animator): AnimationPlayer {
    return new AnimationPlayer(animator, this.#players);
  }

  isLoading(): boolean {
    return this.#players.all.some(({ isLoading }) => isLoading);
  }

  commit(): void {
    for (const player of this.#players.all)
      if (player.sockets.unplaced) player.sockets.move(player.upcoming, player.intent, 'placed');
  }

  input(): void {
    for (const player of this.#players.all) player.follow();
  }

  act(dt: number): void {
    for (const fireClipEnd of this.#players.all.map((player) => player.act(dt))) fireClipEnd?.();
  }

  save(): State {
    return new Map(
      this.#players.all.map(({ element, state, animator }) => [
        element,
        { playback: state, requests: animator.requests },
      ]),
    );
  }

  load(state: State | undefined): void {
    if (state) this.#createSavedPlayers(state);
    for (const player of this.#players.all) {
      const saved = state?.get(player.element);
      player.state = saved?.playback ?? UNPLAYED;
      player.animator.requests = saved?.requests ?? [];
      player.sockets.move(
        player.state.layers.length ? player.state : player.upcoming,
        player.intent,
        saved ? 'restored' : 'placed',
      );
      player.rig?.forget();
    }
  }

  digest(): unknown {
    const digests = this.#players.all.map(
      ({ element, state, animator }) => [element, [...digestOf(state), ...animator.requests]] as const,
    );
    return new Map(digests.filter(([, digest]) => digest.length));
  }

  /** Creates the players that the saved state needs, since a model's attributes do not show that `play` was called. */
  #createSavedPlayers(state: State): void {
    for (const element of state.keys()) {
      if (!(element instanceof AnimatedModel)) continue;
      const { animator, elementRecord } = element;
      if (animator.player || !elementRecord.active) continue;
      animator.player = this.playerFor(animator);
      elementRecord.edit('animation-player');
    }
    this.#runtime.commitQueue.apply();
  }
}
