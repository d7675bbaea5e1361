import type { Game } from './game.js';
import { Lobby, type LocalPeer, type Refusal, type Route } from './lobby.js';
import { Match, type Tuning } from './match.js';
import { decodePacket, encodePacket, type Hello, type Message } from './packets.js';

/** Seconds between replies to peers that send `hello` during a match. */
const REPLY_INTERVAL = 0.1;
/** `bye` is sent several times, because no later packet makes up for its loss. */
const BYE_REPEATS = 3;

/** What a party needs from its host. */
export interface Host {
  readonly tuning: Tuning;
  /** Sends to all other peers. Packets may be lost, delayed or reordered. */
  send(bytes: Uint8Array<ArrayBuffer>): void;
  refused(refusal: Refusal): void;
  /** Called when all the players have joined. Returns the game in its starting state. */
  begin(seat: number): Game;
}

/** The local peer's protocol, from the lobby until it leaves. It is independent of any clock, transport or stage. */
export class Party {
  match: Match | null = null;
  readonly #self: LocalPeer;
  readonly #host: Host;
  readonly #lobby: Lobby;
  #reply: Hello | null = null;
  #replyDue = false;
  #sinceReply = Infinity;

  constructor(self: LocalPeer, host: Host) {
    this.#self = self;
    this.#host = host;
    this.#lobby = new Lobby(self, (refusal) => host.refused(refusal));
  }

  /** An empty `bytes` means that the route has closed. */
  receive(bytes: Uint8Array, route: Route): void {
    const { match } = this;
    if (!bytes.length && route !== undefined) (match?.departures ?? this.#lobby).disconnect(route);
    const packet = decodePacket(bytes);
    if (!packet) return;
    if (!match) this.#lobby.receive(packet, route);
    else if (packet.kind === 'foreign' || (packet.kind === 'hello' && !packet.playing)) this.#replyDue = true;
    else match.receive(packet, route);
  }

  /** Advances the time, applies what has been received, runs up to `frames` frames, and returns how many ran. */
  advance(seconds: number, frames: number): number {
    if (!this.match) this.#advanceLobby(seconds);
    const { match } = this;
    if (!match) return 0;
    match.advance(seconds);
    let taken = 0;
    while (taken < frames && match.step()) taken++;
    if ((this.#sinceReply += seconds) >= REPLY_INTERVAL && this.#replyDue) {
      this.#sinceReply = 0;
      this.#replyDue = false;
      this.#send(this.#reply);
    }
    this.#send(match.report());
    return taken;
  }

  leave(): void {
    for (let i = 0; i < BYE_REPEATS; i++) this.#send({ kind: 'bye' });
  }

  #advanceLobby(seconds: number): void {
    this.#send(this.#lobby.advance(seconds));
    const { seats } = this.#lobby;
    if (!seats) return;
    const roster = seats.map(({ id }) => id);
    const seat = roster.indexOf(this.#self.id);
    this.#reply = { ...this.#self, kind: 'hello', playing: true, roster };
    this.#replyDue = true;
    this.match = new Match(this.#host.begin(seat), seats, seat, this.#host.tuning);
  }

  #send(message: Message | null): void {
    if (message) this.#host.send(encodePacket({ ...message, sender: this.#self.id }));
  }
}
