import { Clock } from '../../core/runtime/clock.js';
import type { StepDriver } from '../../core/runtime/driver.js';
import { emit } from '../../core/runtime/events.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { NO_INPUT, type InputFeed, type InputFrame } from '../../input/input-frame.js';
import { InputSystem } from '../../input/input-system.js';
import { identityOf } from '../../state/files/identity.js';
import { PlayerSystem } from '../actors/player-system.js';
import type { NetSession, NetStats } from './net-session.js';
import { randomId } from './random-id.js';
import type { Refusal } from './rollback/lobby.js';
import type { Match } from './rollback/match.js';
import { Party } from './rollback/party.js';
import { SimulatedLink } from './simulated-link.js';
import { StageGame, startOver } from './stage-game.js';

/** A frame counts as at most this many seconds, so that a local freeze is not mistaken for a peer's timeout. */
const MAX_FRAME_SECONDS = 0.25;
/** Seconds that the game must wait for a peer before it counts as stalled. */
const NOTICEABLE_STALL = 0.3;

/** Drives a stage's steps, and supplies their input, while its `<net-session>` is connected. */
export class Session implements StepDriver, InputFeed {
  /** The local player, from 1, once the game has begun. */
  player: number | null = null;
  readonly #element: NetSession;
  readonly #runtime: Runtime;
  readonly #link: SimulatedLink;
  /** A separate clock, because a rollback resets the stage's. */
  readonly #clock = new Clock();
  readonly #listening = new AbortController();
  readonly #afterUpdate: (() => void)[] = [];
  #party: Party | null = null;
  #game: StageGame | null = null;
  #reset = false;
  #updating = false;
  #updatedAt = performance.now();
  #stall = 0;
  #desynced = false;

  constructor(element: NetSession) {
    this.#element = element;
    this.#runtime = element.runtime;
    this.#runtime.driver = this.#runtime.system(InputSystem).feed = this;
    this.#link = new SimulatedLink(element, () => this.#advanceWhileHidden());
    addEventListener('pagehide', () => element.leave(), { signal: this.#listening.signal });
  }

  get present(): readonly number[] {
    return this.#game?.present ?? [];
  }

  get waitingForPeer(): boolean {
    return this.#stall > NOTICEABLE_STALL;
  }

  get stats(): NetStats | null {
    if (!this.#party?.match) return null;
    const { timeline, roundTrip } = this.#party.match;
    const { frame, confirmed, rollbacks, resimulated } = timeline;
    return { ping: roundTrip * this.#runtime.dt, unconfirmed: frame - confirmed, rollbacks, resimulated };
  }

  get #closed(): boolean {
    return this.#listening.signal.aborted;
  }

  advance(seconds: number): number {
    const { stage, clock } = this.#runtime;
    const due = this.#clock.advance(seconds * stage.timeScale * stage.rate * (this.#party?.match?.pace ?? 1));
    const taken = this.#update(seconds, due);
    if (taken < due || stage.paused) this.#clock.snapToStep();
    clock.alpha = this.#clock.alpha;
    return taken;
  }

  step(count: number): number {
    return this.#update(count * this.#runtime.dt, count);
  }

  next(): InputFrame {
    return this.#game?.inputFrame() ?? NO_INPUT;
  }

  handlesRestart(): boolean {
    return this.#game?.share('restart') ?? false;
  }

  alreadyShown(what: Element | string): boolean {
    return this.#game?.alreadyShown(what) ?? false;
  }

  confirmed(): Promise<boolean> | null {
    return this.#game?.confirmed() ?? null;
  }

  /** Runs `work` now or, from inside a step or a rollback, when that is over. */
  whenIdle(work: () => void): void {
    if (this.#updating) this.#afterUpdate.push(work);
    else work();
  }

  close(): void {
    this.#listening.abort();
    this.#party?.leave();
    // The game continues from its current state, so predicted frames become final.
    this.#game?.confirmations.confirm(Infinity);
    this.#link.close();
    this.#runtime.driver = this.#runtime.system(InputSystem).feed = null;
  }

  #update(elapsed: number, frames: number): number {
    if (this.#updating || !this.#runtime.started) return 0;
    const seconds = Math.min(elapsed, MAX_FRAME_SECONDS);
    this.#updatedAt = performance.now();
    this.#updating = true;
    try {
      const party = (this.#party ??= this.#createParty());
      for (const [bytes, route] of this.#link.advance(seconds)) party?.receive(bytes, route);
      this.#game?.sharePause();
      const taken = party?.advance(seconds, frames) ?? 0;
      this.#checkControls();
      this.#checkStatus(party?.match ?? null, seconds);
      return taken;
    } finally {
      this.#updating = false;
      for (const work of this.#afterUpdate.splice(0)) work();
      this.#element.showState();
    }
  }

  /** Peers compare their stages in the starting state, so this returns null until all required files have loaded. */
  #createParty(): Party | null {
    const runtime = this.#runtime;
    if (!this.#reset) startOver(runtime);
    this.#reset = true;
    if (!runtime.commit()) return null;
    return new Party(
      { id: randomId(), since: Date.now(), players: this.#element.players, identity: identityOf(runtime) },
      {
        tuning: this.#element,
        send: (bytes) => this.#link.send(bytes, this.#closed),
        refused: (refusal) => this.#refused(refusal),
        begin: (seat) => this.#begin(seat + 1),
      },
    );
  }

  #begin(player: number): StageGame {
    const element = this.#element;
    this.player = player;
    startOver(this.#runtime);
    this.#game = new StageGame(element, player);
    element.showState();
    emit(element, 'net-start', { player, players: element.players });
    return this.#game;
  }

  #refused(refusal: Refusal): void {
    this.#element.elementRecord.report({ text: `${refusal.message}; waiting for another.` });
    emit(this.#element, 'net-refuse', refusal);
  }

  #checkControls(): void {
    const { players } = this.#element;
    for (const { player, elementRecord } of this.#runtime.existing(PlayerSystem)?.controls ?? []) {
      if (player <= players) continue;
      const text = `the <net-session> has players="${players}", so nobody controls it.`;
      elementRecord.report({ attribute: 'player', value: player, text });
    }
  }

  #checkStatus(match: Match | null, seconds: number): void {
    const element = this.#element;
    this.#stall = match?.stalled ? this.#stall + seconds : 0;
    if (match) this.#game?.confirmations.confirm(match.timeline.confirmed);
    if (match?.desync && !this.#desynced) {
      this.#desynced = true;
      const { tick, seat } = match.desync;
      const advice = 'keep game logic in steps and its state in state-save, and take chance from stage.random()';
      const message = `by step ${tick} this game differs from player ${seat + 1}'s; ${advice}.`;
      element.elementRecord.report({ text: message });
      emit(this.#runtime.stage, 'desync', { tick, cause: null, message });
    }
    const { failure } = this.#link;
    if (failure === null || match?.departures.live.length === 0) return;
    // A running game continues without the other players, and `net-leave` fires for each of them.
    match?.departures.disconnectAll();
    this.whenIdle(() => {
      if (!match) element.leave();
      element.elementRecord.report({ text: `${failure}.` });
      emit(element, 'net-error', { message: failure });
    });
  }

  /** A hidden tab gets no animation frames, which would stall its peers. Incoming packets drive it instead. */
  #advanceWhileHidden(): void {
    const { stage } = this.#runtime;
    if (!stage.ownerDocument.hidden || stage.manual || this.#closed) return;
    this.#runtime.advance((performance.now() - this.#updatedAt) / 1000);
  }
}
