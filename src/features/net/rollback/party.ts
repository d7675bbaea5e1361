import { Directory, refusalOf, type LocalPeer, type Refusal, type Route } from './directory.js';
import { Follower } from './follower.js';
import { HistoryServer } from './history-server.js';
import type { Host } from './host.js';
import { Lobby } from './lobby.js';
import { Match } from './match.js';
import { VERSION, decodePacket, encodePacket, type Hello, type Message, type Packet, type Role } from './packets.js';
import { openSeatFor, seatOf } from './roster.js';
import { isLeftBehind } from './splits.js';
import { Timeline } from './timeline.js';

/** Seconds between `hello` packets. */
const HELLO_INTERVAL = 0.2;
/** `bye` is sent several times, because no later packet makes up for its loss. */
const BYE_REPEATS = 3;
/** Seconds after our connection is back in which we expect to hear that we have been dropped. */
const AFTER_OUTAGE = 3;

const CANNOT_CATCH_UP = "replaying the room's game gave another result than its players have";

export type Phase = 'waiting' | 'joining' | 'playing' | 'watching';

/**
 * The local peer's protocol, independent of any clock, transport or stage. It is in the lobby, follows a running game,
 * or plays in a match.
 */
export class Party {
  readonly directory = new Directory();
  self: LocalPeer;
  phase: Phase = 'waiting';
  lobby: Lobby | null;
  follower: Follower | null = null;
  match: Match | null = null;
  readonly #host: Host;
  readonly #refused = new Set<Refusal['reason']>();
  #server: HistoryServer | null = null;
  #sinceHello = Infinity;
  #lastHello = '';
  #sinceOutage = Infinity;
  /** Seconds for which the game that we follow has had no players. */
  #deserted = 0;

  constructor(self: LocalPeer, host: Host) {
    this.self = self;
    this.#host = {
      ...host,
      // Each reason is told once.
      refused: (refusal) => {
        if (this.#refused.has(refusal.reason)) return;
        this.#refused.add(refusal.reason);
        host.refused(refusal);
      },
    };
    this.lobby = new Lobby(self, this.directory, host.tuning);
  }

  get timeline(): Timeline | null {
    return (this.match ?? this.follower)?.timeline ?? null;
  }

  /** An empty `bytes` means that the route has closed. */
  receive(bytes: Uint8Array, route: Route): void {
    if (!bytes.length && route !== undefined) {
      this.match?.disconnect(route);
      this.directory.remove((entry) => entry.route === route);
    }
    const packet = decodePacket(bytes);
    if (packet?.kind === 'foreign') {
      const message = `a peer speaks version ${packet.version} of the protocol, and this page version ${VERSION}`;
      this.#host.refused({ reason: 'protocol', message });
    } else if (packet && packet.sender !== this.self.id) this.#dispatch(packet, route);
  }

  /** Advances the time, applies what has been received, runs the `frames` that are due, and returns how many ran. */
  advance(seconds: number, frames: number): number {
    // Nobody's silence counts while we could not have heard them.
    const listened = this.#host.isOnline() ? seconds : 0;
    this.#sinceOutage = this.#host.isOnline() ? this.#sinceOutage + seconds : 0;
    this.directory.advance(listened);
    let taken = 0;
    this.#greet(seconds);
    if (this.lobby) this.#seek(this.lobby, listened);
    if (this.follower) taken += this.#follow(this.follower, listened, frames);
    if (this.match) taken += this.#play(this.match, listened, taken ? 0 : frames);
    this.#greet(0);
    this.#send(this.match?.report(seconds));
    return taken;
  }

  /** @param final - Whether we give up our seat. */
  leave(final: boolean): void {
    for (let i = 0; i < BYE_REPEATS; i++) this.#send({ kind: 'bye', final });
  }

  #dispatch(packet: Packet, route: Route): void {
    const { directory } = this;
    if (packet.kind === 'hello') {
      if (!packet.name || (this.#host.vouches && packet.name !== route)) return;
      const refusal = refusalOf(packet, this.self);
      if (refusal) this.#host.refused(refusal);
      else directory.add(packet.sender, packet, route);
      return;
    }
    if (packet.kind === 'inputs') return this.match?.receive(packet, route);
    const from = directory.sender(packet.sender, route);
    if (packet.kind === 'bye') {
      this.match?.receive(packet, route);
      directory.remove((entry) => entry === from);
    } else if (from && packet.to === this.self.id) {
      if (packet.kind === 'ask') this.#server?.receive(packet, from);
      else this.follower?.receive(packet, from);
    }
  }

  #seek(lobby: Lobby, seconds: number): void {
    const roster = lobby.advance(seconds);
    const { players } = this.directory;
    if (roster) {
      const seat = seatOf(roster, this.self);
      this.#takeSeat(new Timeline(this.#host.begin(roster, seat), roster), seat);
    } else if (players.some(({ hello }) => hello.closed)) {
      this.#host.refused({ reason: 'full', message: "the room's game has gone on for too long to catch up with" });
    } else if (players.length && !lobby.invitation) this.#startFollowing(null);
  }

  #follow(follower: Follower, seconds: number, frames: number): number {
    const request = follower.advance(seconds);
    if (request) this.#send(request.ask, request.source.route);
    const taken = follower.run(frames);
    const { timeline, seat } = follower;
    this.#deserted = this.directory.players.length ? 0 : this.#deserted + seconds;
    if (follower.failed) this.#host.refused({ reason: 'desync', message: CANNOT_CATCH_UP });
    if (timeline && seat >= 0) this.#takeSeat(timeline, seat);
    else if (this.#deserted > this.#host.tuning.timeout) this.#returnToLobby();
    else if (!follower.arrived) {
      this.phase = follower.failed ? 'waiting' : 'joining';
      if (timeline && follower.level && !this.#expectsSeat(timeline)) this.#watch(follower);
    }
    return taken;
  }

  #expectsSeat({ history: { roster } }: Timeline): boolean {
    const { name } = this.self;
    const taken = roster.seats.some((seat) => seat.name === name);
    return !this.#host.tuning.spectate && (taken || openSeatFor(roster, name) >= 0);
  }

  #watch(follower: Follower): void {
    follower.arrived = true;
    this.phase = 'watching';
    if (!this.#host.tuning.spectate && follower.timeline?.history.roster.seats.every(({ id }) => id))
      this.#host.refused({ reason: 'full', message: 'every seat is taken, so this page watches' });
    this.#host.arrived(null);
  }

  #play(match: Match, seconds: number, frames: number): number {
    match.advance(seconds);
    const wasOffline = this.#sinceOutage < AFTER_OUTAGE;
    if (match.membership.overruled || isLeftBehind(this.self, match, this.directory, wasOffline)) {
      this.leave(false);
      this.#renew();
      this.#startFollowing(match.timeline);
      return 0;
    }
    const taken = match.run(frames);
    this.#arrive(match);
    this.#server?.advance(seconds);
    return taken;
  }

  #takeSeat(timeline: Timeline, seat: number): void {
    this.lobby = this.follower = null;
    this.match = new Match(timeline, seat, this.#host, this.directory);
    this.#server = new HistoryServer(timeline.history, (message, { route }) => this.#send(message, route));
    this.phase = 'joining';
    this.#arrive(this.match);
  }

  #arrive({ joining, seat }: Match): void {
    if (joining || this.phase === 'playing') return;
    this.phase = 'playing';
    this.#host.arrived(seat);
  }

  #startFollowing(timeline: Timeline | null): void {
    this.lobby = this.match = this.#server = null;
    this.follower = new Follower(this.self, this.#host, this.directory, timeline);
    this.phase = 'joining';
    this.#deserted = 0;
  }

  #returnToLobby(): void {
    this.follower = null;
    this.lobby = new Lobby(this.self, this.directory, this.#host.tuning);
    this.phase = 'waiting';
  }

  /** Takes a new id, so that nothing that is under way to or from our old seat counts. */
  #renew(): void {
    this.self = { ...this.self, id: this.#host.newId(), since: this.self.since + 1 };
  }

  get #role(): Role {
    const { follower } = this;
    if (this.match) return 'playing';
    if (this.#host.tuning.spectate || follower?.failed) return 'watching';
    if (!follower) return 'seeking';
    return follower.level && !follower.desync ? 'ready' : 'joining';
  }

  /** Says hello if it is time, or if we have news. */
  #greet(seconds: number): void {
    const { timeline } = this;
    const history = timeline?.history;
    const [role, stamp] = [this.#role, history?.roster.stamp ?? 0];
    const ids = this.lobby?.proposal ?? history?.roster.seats.map(({ id }) => id) ?? [];
    const news = String([role, stamp, ids]);
    if ((this.#sinceHello += seconds) < HELLO_INTERVAL && news === this.#lastHello) return;
    this.#sinceHello = 0;
    this.#lastHello = news;
    const { name, since, players, identity } = this.self;
    const hello: Hello = {
      ...{ kind: 'hello', name, since, players, identity, role, ids, stamp },
      game: history?.rosters[0].stamp ?? 0,
      settled: history?.count ?? 0,
      closed: history?.closed ?? false,
      check: timeline?.check ?? { frame: 0, hash: '' },
    };
    this.#send(hello);
  }

  /** Returns the size of the packet. */
  #send(message: Message | null | undefined, to?: Route): number {
    if (!message) return 0;
    const bytes = encodePacket({ ...message, sender: this.self.id });
    this.#host.send(bytes, to);
    return bytes.length;
  }
}
