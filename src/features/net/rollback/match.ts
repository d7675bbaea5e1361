import { clamp } from '../../../math/vector.js';
import { Departures } from './departures.js';
import type { Game } from './game.js';
import type { Route, Seat } from './lobby.js';
import type { Packet, Progress } from './packets.js';
import { MAX_FRAME_GAP, Peer } from './peer.js';
import { Timeline } from './timeline.js';

/** The minimum and maximum seconds between packets. */
const PACKET_INTERVAL = { least: 1 / 125, most: 1 / 20 };
/** A peer that is ahead by more than `slack` frames runs slower by `gain` for each of them, down to `slowest`. */
const PACING = { slack: 0.75, gain: 0.02, slowest: 0.8 };
/** How many frames may be unsettled, each with its snapshot, before the game waits. */
const MAX_UNSETTLED_FRAMES = 180;

export interface Tuning {
  readonly inputDelay: number;
  readonly maxRollback: number;
  /** In seconds. */
  readonly timeout: number;
}

export interface Desync {
  readonly tick: number;
  readonly seat: number;
}

/** The local peer's side of a game. It exchanges inputs and checksums with the others, and keeps in time with them. */
export class Match {
  readonly seat: number;
  readonly timeline: Timeline;
  readonly departures: Departures;
  /** The first checksum that differed from a peer's. */
  desync: Desync | null = null;
  /** Whether the last frame that was due had to wait for a peer. */
  stalled = false;
  readonly #game: Game;
  readonly #tuning: Tuning;
  readonly #peers: readonly Peer[];
  #serial = 0;
  #sincePacket = Infinity;
  #inputsSent = 0;

  constructor(game: Game, seats: readonly Seat[], seat: number, tuning: Tuning) {
    this.seat = seat;
    this.timeline = new Timeline(game, seats.length);
    this.#game = game;
    this.#tuning = tuning;
    this.#peers = seats.map((each, i) => new Peer(i, each)).filter((peer) => peer.seat !== seat);
    this.departures = new Departures(this.timeline, this.#peers, seat);
    for (let frame = 0; frame < tuning.inputDelay; frame++) this.timeline.add(seat, game.idle);
  }

  /** The speed factor at which to run, so that peers that are behind can catch up. */
  get pace(): number {
    // Both leads include the one-way latency, so it cancels out in their difference.
    const aheads = this.departures.live.map((peer) => (peer.lead - peer.standingOf(this.seat).lead) / 2);
    return clamp(1 - (Math.max(0, ...aheads) - PACING.slack) * PACING.gain, PACING.slowest, 1);
  }

  /** The round trip to the furthest peer, in frames. Leads are measured before a step, so one frame is added. */
  get roundTrip(): number {
    return Math.max(0, ...this.departures.live.map((peer) => peer.lead + peer.standingOf(this.seat).lead + 1));
  }

  receive(packet: Packet, route: Route): void {
    const peer = this.departures.live.find((each) => each.id === packet.sender && each.route === route);
    if (peer && packet.kind === 'bye') peer.gone = true;
    if (peer && packet.kind === 'inputs') this.#receiveProgress(peer, packet);
  }

  /** Advances the time, and applies everything that has been received. */
  advance(seconds: number): void {
    this.#sincePacket += seconds;
    this.departures.advance(seconds, this.#tuning.timeout);
    this.#settle();
    this.timeline.correct();
    this.#compareChecks();
    const needed = this.timeline.prune();
    // Cap the history, in case a peer sends its own input but never acknowledges ours.
    const unsent = Math.max(this.#acknowledged, this.timeline.frame - 2 * MAX_FRAME_GAP);
    this.timeline.logs.forEach((log, seat) => log.forgetBefore(seat === this.seat ? Math.min(needed, unsent) : needed));
  }

  /** Runs one new frame, and returns whether it could. */
  step(): boolean {
    const { timeline, seat } = this;
    const { inputDelay, maxRollback } = this.#tuning;
    while (timeline.logs[seat].count <= timeline.frame + inputDelay) timeline.add(seat, this.#game.sample());
    this.#settle();
    this.stalled = timeline.frame >= Math.min(timeline.received + maxRollback, timeline.settled + MAX_UNSETTLED_FRAMES);
    return !this.stalled && timeline.step();
  }

  /** The progress packet for the peers, if one is due. */
  report(): Progress | null {
    const { logs, frame, checked } = this.timeline;
    const own = logs[this.seat];
    const gap = own.count > this.#inputsSent ? PACKET_INTERVAL.least : PACKET_INTERVAL.most;
    if (this.#sincePacket < gap || !this.departures.live.length) return null;
    this.#sincePacket = 0;
    this.#inputsSent = own.count;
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

  /** An invalid packet is treated as lost. */
  #receiveProgress(peer: Peer, progress: Progress): void {
    const { timeline } = this;
    const { count } = timeline.logs[peer.seat];
    const { standings, first, inputs } = progress;
    if (standings.length !== timeline.logs.length || first > count) return;
    const fresh = inputs.slice(count - first, Math.max(0, timeline.frame + MAX_FRAME_GAP - first));
    if (![...new Set(fresh)].every((input) => this.#game.accepts(input))) return;
    peer.receive(progress, timeline.frame);
    // The peer has dropped us, so its game has diverged from ours.
    if (peer.standingOf(this.seat).gone) return;
    peer.silence = 0;
    for (const input of fresh) timeline.add(peer.seat, input);
  }

  /** An input is settled once every player has it. If its sender leaves, input that only some have is rolled back. */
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
