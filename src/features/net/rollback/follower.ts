import type { Directory, Entry, LocalPeer } from './directory.js';
import type { Host } from './host.js';
import type { Desync } from './match.js';
import type { Ask, Check, Chunk, Unknown } from './packets.js';
import { seatOf } from './roster.js';
import { CHECKSUM_HISTORY, Timeline } from './timeline.js';

/** Seconds between requests: `near` the present, and `far` behind it, where only a lost answer needs another. */
const ASK_INTERVAL = { near: 0.1, far: 0.6 };
/** Within this many frames of the players, we are at the present. */
const NEAR = 120;
/** A spectator lets this many frames wait, to ride out jitter, and skips ahead when it has over the `most`. */
const BACKLOG = { usual: 12, most: 45 };
/** The most frames that are downloaded ahead of the replay. */
const MAX_AHEAD = 20_000;
/** The most chunks that are kept because they came before their turn. */
const MAX_EARLY = 16;
/** Seconds without an answer after which another player is asked. */
const PATIENCE = 2;

/**
 * Replays a running game from a player's history, up to the present and on. Only inputs are taken from that player,
 * checked as in play, and the result is compared with the checksums of all the players.
 */
export class Follower {
  /** Null until the first roster has arrived. */
  timeline: Timeline | null;
  /** A checksum that differed after we had caught up. */
  desync: Desync | null = null;
  /** True once no player's history has led to the players' checksums. */
  failed = false;
  /** True from when we have first caught up. */
  arrived = false;
  readonly #self: LocalPeer;
  readonly #host: Host;
  readonly #directory: Directory;
  /** The checksum of each player that is to be compared next. */
  readonly #checks = new WeakMap<Entry, Check>();
  #agreeing = new WeakSet<Entry>();
  /** The players whose history we have replayed in vain. */
  readonly #distrusted = new Set<number>();
  /** Whether the timeline is left from our own play, and so may be what is at fault. */
  #resumed: boolean;
  #source: Entry | null = null;
  #turn: number;
  #early: Chunk[] = [];
  #sinceAsk = Infinity;
  #sinceAnswer = 0;
  #startFrame = 0;

  /** @param timeline - The game that we have been dropped from, if any. What is final in it is not replayed. */
  constructor(self: LocalPeer, host: Host, directory: Directory, timeline: Timeline | null) {
    this.#self = self;
    this.#host = host;
    this.#directory = directory;
    this.#turn = self.id % 12;
    this.#resumed = timeline !== null;
    this.timeline = timeline;
    timeline?.retreat();
    this.#startFrame = timeline?.frame ?? 0;
  }

  /** The share of the missed frames that we have replayed. */
  get progress(): number {
    const done = (this.timeline?.frame ?? 0) - this.#startFrame;
    return Math.min(1, done / Math.max(1, this.#present - this.#startFrame));
  }

  /** Whether we are at the present, and have had the same checksum as every player. */
  get level(): boolean {
    const { timeline } = this;
    const { players } = this.#directory;
    if (!timeline || !players.length || this.#present - timeline.frame > NEAR) return false;
    const { stamp, seats } = timeline.history.roster;
    const heard = seats.every((seat) => !seat.id || players.some(({ id }) => id === seat.id));
    const current = players.some(({ hello }) => hello.stamp === stamp);
    return heard && current && players.every((player) => this.#agreeing.has(player));
  }

  /** The seat that the players have given us, or -1. */
  get seat(): number {
    const history = this.timeline?.history;
    return history && history.count === history.roster.frame ? seatOf(history.roster, this.#self) : -1;
  }

  get #present(): number {
    return this.#source?.hello.settled ?? Infinity;
  }

  receive(packet: Chunk | Unknown, from: Entry): void {
    if (from !== this.#source || this.failed) return;
    if (packet.kind === 'history') this.#early = [...this.#early, packet].slice(-MAX_EARLY);
    else if (packet.stamp === this.timeline?.history.roster.stamp) this.#startOver();
  }

  /** Takes in the history that has arrived, and returns a request for more if one is due. */
  advance(seconds: number): { ask: Ask; source: Entry } | null {
    if (this.failed) return null;
    this.#sinceAsk += seconds;
    for (let i = 0; i < this.#early.length; i++) {
      if (!this.#take(this.#early[i])) continue;
      this.#early.splice(i, 1);
      i = -1;
    }
    const source = this.#chooseSource(seconds);
    const { settled = 0, frame = 0, history = null } = this.timeline ?? {};
    const interval = this.#present - settled > NEAR ? ASK_INTERVAL.far : ASK_INTERVAL.near;
    if (!source || this.#sinceAsk < interval || settled - frame > MAX_AHEAD) return null;
    this.#sinceAsk = 0;
    return { ask: { kind: 'ask', to: source.id, stamp: history?.roster.stamp ?? 0, frame: settled }, source };
  }

  /** Runs the frames that we have missed for as long as there is time, or else up to `frames`. Returns how many ran. */
  run(frames: number): number {
    const { timeline } = this;
    if (!timeline?.correct() || this.failed) return 0;
    const start = timeline.frame;
    if (this.#present < Infinity) timeline.checksFrom = this.#present - CHECKSUM_HISTORY;
    if (!this.arrived || timeline.settled - start > BACKLOG.most) {
      const end = timeline.settled - (this.arrived ? BACKLOG.usual : 0);
      while (timeline.frame < end && this.#host.hasTime() && timeline.step('missed'));
    } else while (timeline.frame < Math.min(start + frames, timeline.settled) && timeline.step());
    const needed = timeline.prune();
    for (const log of timeline.logs) log.forgetBefore(needed);
    this.#compareChecks(timeline);
    return timeline.frame - start;
  }

  #chooseSource(seconds: number): Entry | null {
    const { settled = 0, frame = 0 } = this.timeline ?? {};
    const { players } = this.#directory;
    const waiting = (!this.timeline || this.#present > settled) && settled - frame <= MAX_AHEAD;
    this.#sinceAnswer = waiting ? this.#sinceAnswer + seconds : 0;
    if (this.#source && players.includes(this.#source) && this.#sinceAnswer < PATIENCE) return this.#source;
    const trusted = players.filter(({ id }) => !this.#distrusted.has(id));
    this.failed = players.length > 0 && !trusted.length;
    this.#sinceAnswer = 0;
    return (this.#source = trusted.at(this.#turn++ % (trusted.length || 1)) ?? null);
  }

  /** Returns false if the chunk may still be of use later. */
  #take({ roster, first, rows, more }: Chunk): boolean {
    const { settled = 0, history = null } = this.timeline ?? {};
    const stamp = history?.roster.stamp ?? 0;
    const outdated = roster.stamp !== stamp && history !== null && history.indexOf(roster.stamp) >= 0;
    if (outdated || roster.seats.length !== this.#self.players) return true;
    const follows = roster.parent === stamp && roster.frame === settled;
    if (first > settled || !(roster.stamp === stamp || follows)) return false;
    if (follows) history?.rosters.push(roster);
    const timeline = (this.timeline ??= new Timeline(this.#host.begin(roster, null), roster));
    const fresh = rows.slice(settled - first);
    const fits = fresh.every((row, i) =>
      roster.seats.every(({ id, from }, seat) => (row[seat] !== null) === (id !== 0 && settled + i >= from)),
    );
    const inputs = [...new Set([...new Set(fresh)].flat())];
    if (!fits || !inputs.every((input) => !input || timeline.game.accepts(input))) return true;
    if (timeline.history.closed || settled - timeline.frame > 2 * MAX_AHEAD) return true;
    for (const row of fresh) timeline.addSettled(row);
    if (fresh.length || follows) this.#sinceAnswer = 0;
    if (more && (fresh.length || follows)) this.#sinceAsk = Infinity;
    return true;
  }

  #compareChecks(timeline: Timeline): void {
    for (const player of this.#directory.players) {
      const latest = player.hello.check;
      const held = this.#checks.get(player);
      const check = held && held.frame >= timeline.checksFrom ? held : latest;
      this.#checks.set(player, check);
      if (check.frame > timeline.confirmed) continue;
      this.#checks.delete(player);
      const ours = timeline.checkAt(check.frame);
      // A player on the other side of a split has another game, and says nothing about ours.
      if (!ours || !check.hash || (this.arrived && timeline.history.indexOf(player.hello.stamp) < 0)) continue;
      if (ours.hash === check.hash) this.#agreeing.add(player);
      else if (this.arrived) this.desync ??= { tick: ours.tick, seat: player.hello.ids.indexOf(player.id) };
      else return this.#distrustSource();
    }
  }

  #distrustSource(): void {
    if (this.#source && !this.#resumed) this.#distrusted.add(this.#source.id);
    this.#source = null;
    this.#chooseSource(0);
    if (!this.failed) this.#startOver();
  }

  #startOver(): void {
    this.timeline = this.desync = null;
    this.arrived = this.#resumed = false;
    this.#agreeing = new WeakSet();
    this.#early = [];
    this.#startFrame = 0;
    this.#sinceAsk = Infinity;
  }
}
