import { clamp } from '../../../math/vector.js';
import type { Directory, Route } from './directory.js';
import type { Host } from './host.js';
import { Membership } from './membership.js';
import type { Bye, Progress } from './packets.js';
import { MAX_FRAME_GAP, type Peer } from './peer.js';
import { isSame } from './roster.js';
import { Seating } from './seating.js';
import type { Timeline } from './timeline.js';

/** The minimum and maximum seconds between packets. */
const PACKET_INTERVAL = { least: 1 / 125, most: 1 / 20 };
/** A peer that is ahead by more than `slack` frames runs slower by `gain` for each of them, down to `slowest`. */
const PACING = { slack: 0.75, gain: 0.02, slowest: 0.8 };
/** How many frames may be unsettled, each with its snapshot, before the game waits. */
const MAX_UNSETTLED_FRAMES = 180;

export interface Desync {
  readonly tick: number;
  readonly seat: number;
}

/** A player's side of a game. It exchanges inputs and checksums with the others, and keeps in time with them. */
export class Match {
  readonly seat: number;
  readonly timeline: Timeline;
  readonly membership: Membership;
  readonly seating = new Seating();
  /** The first checksum that differed from a peer's. */
  desync: Desync | null = null;
  /** Whether the last frame that was due had to wait for a peer. */
  stalled = false;
  readonly #host: Host;
  readonly #directory: Directory;
  /** The first frame with our input. */
  readonly #from: number;
  #serial = 0;
  #sincePacket = Infinity;
  #inputsSent = 0;

  /** The timeline's latest roster has us in `seat`, and no frames yet. */
  constructor(timeline: Timeline, seat: number, host: Host, directory: Directory) {
    this.seat = seat;
    this.timeline = timeline;
    this.membership = new Membership(timeline, seat);
    this.#host = host;
    this.#directory = directory;
    this.#from = timeline.history.roster.seats[seat].from;
    for (let frame = 0; frame < host.tuning.inputDelay; frame++) timeline.add(seat, timeline.game.idle);
  }

  /** True for a newcomer until its first input has been played. */
  get joining(): boolean {
    return this.#from > 0 && this.timeline.frame <= this.#from;
  }

  /** The speed factor at which to run, so that peers that are behind can catch up. */
  get pace(): number {
    // Both leads include the one-way latency, so it cancels out in their difference.
    const aheads = this.membership.live.map(({ lead, ownLead }) => (lead - ownLead) / 2);
    return clamp(1 - (Math.max(0, ...aheads) - PACING.slack) * PACING.gain, PACING.slowest, 1);
  }

  /** The round trip to the furthest peer, in frames. Leads are measured before a step, so one frame is added. */
  get roundTrip(): number {
    return Math.max(0, ...this.membership.live.map(({ lead, ownLead }) => lead + ownLead + 1));
  }

  receive(packet: (Progress | Bye) & { sender: number }, route: Route): void {
    this.#locatePeers();
    const peer = this.membership.live.find(({ id, entry }) => id === packet.sender && entry && entry.route === route);
    if (!peer) return;
    if (packet.kind === 'inputs') return this.#receiveProgress(peer, packet);
    this.membership.drop(peer);
    if (packet.final) this.seating.release(peer.seat, peer.id);
  }

  /** Drops the peer on a connection that has closed. */
  disconnect(route: Route): void {
    for (const peer of this.membership.live) if (peer.entry?.route === route) this.membership.drop(peer);
  }

  /** Applies everything that has been received. `seconds` is the time that counts toward the peers' timeouts. */
  advance(seconds: number): void {
    const { timeline, membership } = this;
    this.#locatePeers();
    this.#admitNewcomers(seconds);
    membership.advance(seconds, this.#host.tuning.timeout);
    membership.settle();
    this.stalled &&= this.#mustWait;
    timeline.correct();
    this.#compareChecks();
    const needed = timeline.prune();
    // Cap the history, in case a peer sends its own input but never acknowledges ours.
    const unsent = Math.max(this.#acknowledged, timeline.frame - 2 * MAX_FRAME_GAP);
    timeline.logs.forEach((log, seat) => log.forgetBefore(seat === this.seat ? Math.min(needed, unsent) : needed));
  }

  /** Runs up to `frames` new frames, or more for a newcomer who is behind, and returns how many ran. */
  run(frames: number): number {
    const { timeline } = this;
    const start = timeline.frame;
    const behind = (): boolean => this.joining && this.membership.live.some(({ frame }) => frame > timeline.frame);
    while (behind() && this.#host.hasTime() && this.#step(timeline.frame < timeline.settled));
    for (let taken = 0; taken < frames && this.#step(false);) taken++;
    return timeline.frame - start;
  }

  /** Advances the time, and returns the progress packet for the peers if one is due. */
  report(seconds: number): Progress | null {
    const { timeline, membership, stalled } = this;
    const { logs, frame } = timeline;
    const own = logs[this.seat];
    const gap = own.count > this.#inputsSent ? PACKET_INTERVAL.least : PACKET_INTERVAL.most;
    if ((this.#sincePacket += seconds) < gap || !membership.peers.length) return null;
    this.#sincePacket = 0;
    this.#inputsSent = own.count;
    const { roster, received, peers } = membership;
    const standings = membership.votes.map((vote, seat) => {
      const lead = peers.find((peer) => peer.seat === seat)?.lead ?? 0;
      return { held: logs[seat].count, lead, vote };
    });
    const first = clamp(this.#acknowledged, Math.max(own.first, this.#from), own.count);
    const inputs = own.from(first).filter((input) => input !== null);
    return {
      ...{ kind: 'inputs', serial: this.#serial++, frame, received, stalled, standings, first, inputs },
      stamp: roster.stamp,
      roster: membership.live.every(({ votes }) => votes) ? null : roster,
      check: timeline.check,
    };
  }

  #step(missed: boolean): boolean {
    const { timeline, seat } = this;
    const { inputDelay } = this.#host.tuning;
    while (timeline.logs[seat].count <= timeline.frame + inputDelay) timeline.add(seat, timeline.game.sample(seat));
    this.membership.settle();
    this.stalled = this.#mustWait;
    return !this.stalled && timeline.step(missed ? 'missed' : 'first');
  }

  get #mustWait(): boolean {
    const { frame, received, settled } = this.timeline;
    return frame >= Math.min(received + this.#host.tuning.maxRollback, settled + MAX_UNSETTLED_FRAMES);
  }

  /** How many frames of our input every peer has. */
  get #acknowledged(): number {
    return Math.min(...this.membership.live.map(({ acknowledged }) => acknowledged));
  }

  /** Ties each peer to the connection of its first `hello`, and drops one whose page has come back under a new id. */
  #locatePeers(): void {
    const directory = this.#directory;
    for (const peer of this.membership.live) {
      const entry = (peer.entry ??= directory.find(peer) ?? null);
      if (!entry || entry.listed) continue;
      const successor = directory.entries.find(({ route, name }) => route === entry.route && name === peer.name);
      if (successor && isSame(successor, peer)) peer.entry = successor;
      else if (successor && successor.route !== undefined && successor.hello.since > entry.hello.since)
        this.membership.drop(peer);
    }
  }

  #admitNewcomers(seconds: number): void {
    const { membership, seating } = this;
    const { roster } = membership;
    const { entries } = this.#directory;
    seating.advance(seconds, roster, entries);
    for (const entry of entries) {
      if (entry.hello.role !== 'ready' || entry.hello.stamp !== roster.stamp) continue;
      const seat = seating.seatFor(entry.name, roster, this.#host.tuning.holdSeat);
      if (seat >= 0) membership.admit(seat, entry);
      else if (roster.seats.every(({ name }) => name !== entry.name))
        this.#host.refused({ reason: 'full', message: 'every seat is taken, so a peer who wants one watches' });
    }
  }

  /** An invalid packet is treated as lost. */
  #receiveProgress(peer: Peer, progress: Progress): void {
    const { timeline, membership } = this;
    const { standings, first, inputs, roster } = progress;
    if (standings.length !== timeline.logs.length) return;
    if (roster) membership.adopt(roster);
    if (!membership.peers.includes(peer) || timeline.history.indexOf(progress.stamp) < 0) return;
    const { count } = timeline.logs[peer.seat];
    const fresh = first > count ? [] : inputs.slice(count - first, Math.max(0, timeline.frame + MAX_FRAME_GAP - first));
    if (![...new Set(fresh)].every((input) => timeline.game.accepts(input))) return;
    if (progress.stamp === membership.roster.stamp)
      peer.receive(progress, this.seat, this.joining ? null : timeline.frame);
    // A peer that holds us up without waiting for anyone, as when its download hangs, is as good as silent.
    if (fresh.length || progress.stalled || !this.stalled) peer.silence = 0;
    for (const input of fresh) timeline.add(peer.seat, input);
  }

  #compareChecks(): void {
    for (const peer of this.membership.live) {
      const { check, seat } = peer;
      if (!check || check.frame > this.timeline.confirmed) continue;
      const ours = this.timeline.checkAt(check.frame);
      if (ours && check.hash && ours.hash !== check.hash) this.desync ??= { tick: ours.tick, seat };
      peer.check = null;
    }
  }
}
