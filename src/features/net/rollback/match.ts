import { clamp } from '../../../math/vector.js';
import { Departures } from './departures.js';
import type { Game } from './game.js';
import type { Route, Seat } from './lobby.js';
import type { Packet, Progress } from './packets.js';
import { MAX_FRAME_GAP, Peer } from './peer.js';
import { Timeline } from './timeline.js';

/** Seconds between packets: at least, and at most. */
const PACKET_GAP = { least: 1 / 125, most: 1 / 20 };
/** A peer that is ahead by more than `slack` frames runs slower by `gain` for each of them, down to `slowest`. */
const PACING = { slack: 0.75, gain: 0.02, slowest: 0.8 };
/** Frames that may be unsettled, each with its snapshot, before the game waits. */
const LONGEST_DOUBT = 180;

export interface Tuning {
  readonly inputDelay: number;
  readonly maxRollback: number;
  /** Seconds. */
  readonly timeout: number;
}

export interface Desync {
  readonly tick: number;
  readonly seat: number;
}

/** One peer's part in a game: it trades inputs and checksums with the others, and keeps time with them. */
export class Match {
  readonly seat: number;
  readonly timeline: Timeline;
  readonly departures: Departures;
  /** The first checksum that differed from a peer's. */
  desync: Desync | null = null;
  /** The last frame that was due had to wait for a peer. */
  stalled = false;
  readonly #game: Game;
  readonly #tuning: Tuning;
  readonly #peers: readonly Peer[];
  #serial = 0;
  #quiet = Infinity;
  #inputsTold = 0;

  constructor(game: Game, seats: readonly Seat[], seat: number, tuning: Tuning) {
    this.seat = seat;
    this.timeline = new Timeline(game, seats.length);
    this.#game = game;
    this.#tuning = tuning;
    this.#peers = seats.map((each, i) => new Peer(i, each)).filter((peer) => peer.seat !== seat);
    this.departures = new Departures(this.timeline, this.#peers, seat);
    for (let frame = 0; frame < tuning.inputDelay; frame++) this.timeline.add(seat, game.idle);
  }

  /** The share of its speed at which to run, so that those who are behind catch up. */
  get pace(): number {
    // Both leads hold the time that a packet takes, so their difference does not.
    const aheads = this.departures.live.map((peer) => (peer.lead - peer.standingOf(this.seat).lead) / 2);
    return clamp(1 - (Math.max(0, ...aheads) - PACING.slack) * PACING.gain, PACING.slowest, 1);
  }

  /** Frames that a packet takes to the furthest peer and back. Leads are read before a step, which hides one. */
  get roundTrip(): number {
    return Math.max(0, ...this.departures.live.map((peer) => peer.lead + peer.standingOf(this.seat).lead + 1));
  }

  hear(packet: Packet, route: Route): void {
    const peer = this.departures.live.find((each) => each.id === packet.sender && each.route === route);
    if (peer && packet.kind === 'bye') peer.gone = true;
    if (peer && packet.kind === 'inputs') this.#take(peer, packet);
  }

  /** Lets time pass, and acts on all that has been heard. */
  pass(seconds: number): void {
    this.#quiet += seconds;
    this.departures.pass(seconds, this.#tuning.timeout);
    this.#settle();
    this.timeline.correct();
    this.#compareChecks();
    const needed = this.timeline.prune();
    // A peer that sends its input and never owns to having ours must not make us keep it all.
    const unsent = Math.max(this.#acknowledged, this.timeline.frame - 2 * MAX_FRAME_GAP);
    this.timeline.logs.forEach((log, seat) => log.forgetBefore(seat === this.seat ? Math.min(needed, unsent) : needed));
  }

  /** Runs one new frame, and tells whether it could. */
  step(): boolean {
    const { timeline, seat } = this;
    const { inputDelay, maxRollback } = this.#tuning;
    while (timeline.logs[seat].count <= timeline.frame + inputDelay) timeline.add(seat, this.#game.sample());
    this.#settle();
    this.stalled = timeline.frame >= Math.min(timeline.received + maxRollback, timeline.settled + LONGEST_DOUBT);
    return !this.stalled && timeline.step();
  }

  /** What to tell the peers, if it is time to. */
  report(): Progress | null {
    const { logs, frame, checked } = this.timeline;
    const own = logs[this.seat];
    const gap = own.count > this.#inputsTold ? PACKET_GAP.least : PACKET_GAP.most;
    if (this.#quiet < gap || !this.departures.live.length) return null;
    this.#quiet = 0;
    this.#inputsTold = own.count;
    const standings = logs.map(({ count }, seat) => {
      const { lead = 0, gone = false } = this.#peers.find((peer) => peer.seat === seat) ?? {};
      return { held: count, lead, gone };
    });
    const first = clamp(this.#acknowledged, own.first, own.count);
    const check = { frame: checked, hash: this.timeline.checkAt(checked)?.hash ?? '' };
    return { kind: 'inputs', serial: this.#serial++, frame, standings, first, inputs: own.from(first), check };
  }

  /** How many frames of our input every peer has. */
  get #acknowledged(): number {
    return Math.min(...this.departures.live.map((peer) => peer.standingOf(this.seat).held));
  }

  /** A packet with anything wrong in it is as good as lost. */
  #take(peer: Peer, progress: Progress): void {
    const { timeline } = this;
    const { count } = timeline.logs[peer.seat];
    const { standings, first, inputs } = progress;
    if (standings.length !== timeline.logs.length || first > count) return;
    const fresh = inputs.slice(count - first, Math.max(0, timeline.frame + MAX_FRAME_GAP - first));
    if (![...new Set(fresh)].every((input) => this.#game.accepts(input))) return;
    peer.hear(progress, timeline.frame);
    // It plays on without us, so its game is no longer ours.
    if (peer.standingOf(this.seat).gone) return;
    peer.silence = 0;
    for (const input of fresh) timeline.add(peer.seat, input);
  }

  /** An input is settled once all the players have it: were its sender to leave, what only some have is taken back. */
  #settle(): void {
    const { timeline, departures } = this;
    if (departures.undecided.length) return;
    const { live } = departures;
    const held = live.flatMap((peer) => live.map(({ seat }) => peer.standingOf(seat).held));
    timeline.settled = Math.max(timeline.settled, Math.min(timeline.received, ...held));
  }

  #compareChecks(): void {
    for (const peer of this.departures.live) {
      const { check, seat } = peer;
      if (!check || check.frame > this.timeline.confirmed) continue;
      const ours = this.timeline.checkAt(check.frame);
      if (ours && ours.hash !== check.hash) this.desync ??= { tick: ours.tick, seat };
      peer.check = null;
    }
  }
}
