import { Clock } from '../../core/runtime/clock.js';
import type { StepDriver } from '../../core/runtime/driver.js';
import { emit, relayedEvents } from '../../core/runtime/events.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { NO_INPUT, type InputFeed, type InputFrame } from '../../input/input-frame.js';
import { InputSystem } from '../../input/input-system.js';
import { clamp } from '../../math/vector.js';
import { identityOf } from '../../state/files/identity.js';
import { PlayerSystem } from '../actors/player-system.js';
import type { NetSession, NetStats } from './net-session.js';
import { randomId } from './random-id.js';
import type { Refusal } from './rollback/directory.js';
import { Party, type Phase } from './rollback/party.js';
import type { Roster } from './rollback/roster.js';
import { viewOf, type RoomView } from './room-view.js';
import { SimulatedLink } from './simulated-link.js';
import { StageGame, startOver } from './stage-game.js';

/** A frame counts as at most this many seconds, so that a local freeze is not mistaken for a peer's timeout. */
const MAX_FRAME_SECONDS = 0.25;
/** Seconds that the game must wait for a peer before it counts as stalled. */
const NOTICEABLE_STALL = 0.3;
/** Catching up takes `share` times as long as the rest of the last frame did, within these milliseconds. */
const CATCH_UP = { share: 4, least: 40, most: 250 };

const ADVICE =
  'keep game logic in steps and its state in state-save, take chance from stage.random(), ' +
  'and use no listener with { once: true }';

/** Drives a stage's steps, and supplies their input, while its `<net-session>` is connected. */
export class Session implements StepDriver, InputFeed {
  readonly #element: NetSession;
  readonly #runtime: Runtime;
  readonly #link: SimulatedLink;
  /** A separate clock, because a rollback resets the stage's. */
  readonly #clock = new Clock();
  readonly #listening = new AbortController();
  readonly #afterUpdate: (() => void)[] = [];
  #party: Party | null = null;
  #game: StageGame | null = null;
  /** The game's state at its start. */
  #start: ReturnType<StageGame['save']> | null = null;
  #player: number | null = null;
  /** True during the restart with which a game begins. */
  #beginning = false;
  #reset = false;
  #updating = false;
  #updatedAt = performance.now();
  #finishedAt = 0;
  #deadline = 0;
  #stall = 0;
  #desynced = false;
  #offline = false;
  #failed = false;

  constructor(element: NetSession) {
    this.#element = element;
    this.#runtime = element.runtime;
    this.#runtime.driver = this.#runtime.system(InputSystem).feed = this;
    this.#link = new SimulatedLink(element, () => this.#advanceWhileHidden());
    addEventListener('pagehide', ({ persisted }) => this.#onPageHide(persisted), { signal: this.#listening.signal });
  }

  /** To the game's own listeners it is always `playing`, since they must do the same on every machine. */
  get state(): Phase {
    return this.#beginning || this.#game?.running ? 'playing' : (this.#party?.phase ?? 'waiting');
  }

  /** The local player, from 1. */
  get player(): number | null {
    return this.#beginning || this.#party?.phase === 'playing' ? this.#player : null;
  }

  /** Whether it is in a game that could go on over another transport of the page's own. */
  get portable(): boolean {
    return this.#game !== null && !this.#link.vouches;
  }

  get offline(): boolean {
    return this.#offline;
  }

  get progress(): number | null {
    return this.#party?.phase === 'joining' ? (this.#party.follower?.progress ?? 1) : null;
  }

  get rematching(): readonly number[] {
    return this.#game?.rematching ?? [];
  }

  get view(): RoomView | null {
    return this.#party && viewOf(this.#party, this.#element.holdSeat);
  }

  get present(): readonly number[] {
    return this.#game?.present ?? [];
  }

  get waitingForPeer(): boolean {
    return this.#stall > NOTICEABLE_STALL;
  }

  get stats(): NetStats | null {
    const { timeline, match, phase } = this.#party ?? {};
    if (!timeline || phase === 'joining') return null;
    const roundTrip = match?.roundTrip ?? 0;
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

  rematch(): void {
    this.#game?.rematch();
  }

  /** Goes on with the same game over the element's new `transport`. */
  switchTransport(): void {
    this.#failed = false;
    this.#link.open();
  }

  /** @param final - Whether the player gives up the seat. */
  close(final: boolean): void {
    if (this.#closed) return;
    this.#listening.abort();
    this.#party?.leave(final);
    this.#game?.close();
    this.#link.close();
    this.#runtime.driver = this.#runtime.system(InputSystem).feed = null;
  }

  /** The page may be reloading, or going into the back/forward cache, so the others are to hold its seat. */
  #onPageHide(persisted: boolean): void {
    const element = this.#element;
    this.close(false);
    element.leave();
    if (persisted) addEventListener('pageshow', () => element.join(), { once: true });
  }

  #update(elapsed: number, frames: number): number {
    if (this.#updating || !this.#runtime.started) return 0;
    const seconds = Math.min(elapsed, MAX_FRAME_SECONDS);
    const now = performance.now();
    this.#deadline = now + clamp(CATCH_UP.share * (now - this.#finishedAt), CATCH_UP.least, CATCH_UP.most);
    this.#updatedAt = now;
    this.#updating = true;
    try {
      const party = (this.#party ??= this.#createParty());
      for (const [bytes, route] of this.#link.advance(seconds)) party?.receive(bytes, route);
      this.#game?.sharePause();
      if (!party?.match) this.#game?.forgetInput();
      const taken = party?.advance(seconds, frames) ?? 0;
      this.#checkControls();
      this.#checkGame(seconds);
      this.#checkLink();
      return Math.min(taken, frames);
    } finally {
      this.#updating = false;
      this.#finishedAt = performance.now();
      for (const work of this.#afterUpdate.splice(0)) work();
      this.#element.showState();
    }
  }

  /** Peers compare their stages in the starting state, so this returns null until all required files have loaded. */
  #createParty(): Party | null {
    const [runtime, link] = [this.#runtime, this.#link];
    if (!this.#reset) startOver(runtime);
    this.#reset = true;
    if (!runtime.commit() || link.name === null) return null;
    const { players } = this.#element;
    return new Party(
      { id: randomId(), name: link.name, since: Date.now(), players, identity: identityOf(runtime) },
      {
        tuning: this.#element,
        vouches: link.vouches,
        isOnline: () => link.outage === null || link.failure !== null,
        send: (bytes, to) => link.send(bytes, to, this.#closed),
        newId: randomId,
        hasTime: () => performance.now() < this.#deadline,
        refused: (refusal) => this.#refused(refusal),
        begin: (roster, seat) => this.#begin(roster, seat),
        arrived: (seat) => this.#arrived(seat),
      },
    );
  }

  #begin({ seats }: Roster, seat: number | null): StageGame {
    const element = this.#element;
    // A restart would keep the elements that the steps of an abandoned game have added and removed.
    if (this.#start) this.#game?.load(this.#start);
    this.#game?.close();
    const present = seats.flatMap(({ id }, each) => (id ? [each + 1] : []));
    const game = (this.#game = new StageGame(element, present));
    this.#player = seat === null ? null : seat + 1;
    this.#desynced = false;
    this.#beginning = true;
    startOver(this.#runtime);
    this.#startScripts();
    if (seat !== null) this.#announce();
    this.#beginning = false;
    this.#start = game.save();
    return game;
  }

  #arrived(seat: number | null): void {
    const { match } = this.#party ?? {};
    if (this.#game) this.#game.seated = seat !== null;
    this.#player = seat === null ? null : seat + 1;
    if (match?.timeline.frame !== 0) this.#announce();
  }

  /** Gives `net-start` to the page alone. */
  #announce(): void {
    const detail = { player: this.#player, players: this.#element.players };
    const event = new CustomEvent('net-start', { detail, bubbles: true, composed: true });
    relayedEvents.add(event);
    this.#element.showState();
    this.#element.dispatchEvent(event);
  }

  /** Gives `net-start` to the level scripts alone, the same on every machine. They listen above the stage. */
  #startScripts(): void {
    const { stage } = this.#runtime;
    stage.addEventListener('net-start', (event) => event.stopImmediatePropagation(), { capture: true, once: true });
    emit(this.#element, 'net-start', { player: null, players: this.#element.players });
  }

  #refused(refusal: Refusal): void {
    const { reason, message } = refusal;
    if (reason === 'desync') this.#element.elementRecord.report({ text: `${message}; ${ADVICE}.` });
    else if (this.#party?.phase === 'waiting')
      this.#element.elementRecord.report({ text: `${message}; waiting for another.` });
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

  #checkGame(seconds: number): void {
    const { match, follower, timeline } = this.#party ?? {};
    this.#stall = match?.stalled ? this.#stall + seconds : 0;
    if (this.#game && !match) this.#game.seated = false;
    if (timeline) this.#game?.confirm(timeline.confirmed);
    const desync = (match ?? follower)?.desync;
    if (!desync || this.#desynced) return;
    this.#desynced = true;
    const message = `by step ${desync.tick} this game differs from player ${desync.seat + 1}'s; ${ADVICE}.`;
    this.#element.elementRecord.report({ text: message });
    emit(this.#runtime.stage, 'desync', { tick: desync.tick, cause: null, message });
  }

  #checkLink(): void {
    const element = this.#element;
    const { failure, outage } = this.#link;
    const match = this.#party?.match;
    if (this.#offline !== (outage !== null && failure === null)) {
      this.#offline = !this.#offline;
      if (failure === null) {
        element.showState();
        if (outage === null) emit(element, 'net-reconnect', null);
        else emit(element, 'net-error', { message: outage, retrying: true });
      }
    }
    if (failure === null || this.#failed) return;
    this.#failed = true;
    // A running game continues without the other players, and `net-leave` fires for each of them.
    for (const peer of match?.membership.live ?? []) match?.membership.drop(peer);
    this.whenIdle(() => {
      if (!match) element.leave();
      element.elementRecord.report({ text: `${failure}.` });
      emit(element, 'net-error', { message: failure, retrying: false });
    });
  }

  /** A hidden tab gets no animation frames, which would stall its peers. Incoming packets drive it instead. */
  #advanceWhileHidden(): void {
    const { stage } = this.#runtime;
    if (!stage.ownerDocument.hidden || stage.manual || this.#closed) return;
    this.#runtime.advance((performance.now() - this.#updatedAt) / 1000);
  }
}
