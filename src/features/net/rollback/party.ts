import type { Game } from './game.js';
import { Lobby, type Applicant, type Refusal, type Route } from './lobby.js';
import { Match, type Tuning } from './match.js';
import { decodePacket, encodePacket, type Hello, type Message } from './packets.js';

/** Seconds between replies to peers that send `hello` during a match. */
const ANSWER_EVERY = 0.1;
/** `bye` is sent several times, because no later packet makes up for its loss. */
const FAREWELLS = 3;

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
  readonly #self: Applicant;
  readonly #host: Host;
  readonly #lobby: Lobby;
  #answer: Hello | null = null;
  #greeted = false;
  #sinceAnswer = Infinity;

  constructor(self: Applicant, host: Host) {
    this.#self = self;
    this.#host = host;
    this.#lobby = new Lobby(self, (refusal) => host.refused(refusal));
  }

  /** An empty `bytes` means that the route has closed. */
  hear(bytes: Uint8Array, route: Route): void {
    const { match } = this;
    if (!bytes.length && route !== undefined) (match?.departures ?? this.#lobby).lose(route);
    const packet = decodePacket(bytes);
    if (!packet) return;
    if (!match) this.#lobby.hear(packet, route);
    else if (packet.kind === 'foreign' || (packet.kind === 'hello' && !packet.playing)) this.#greeted = true;
    else match.hear(packet, route);
  }

  /** Advances the time, applies what has been received, runs up to `frames` frames, and returns how many ran. */
  pass(seconds: number, frames: number): number {
    if (!this.match) this.#wait(seconds);
    const { match } = this;
    if (!match) return 0;
    match.pass(seconds);
    let taken = 0;
    while (taken < frames && match.step()) taken++;
    if ((this.#sinceAnswer += seconds) >= ANSWER_EVERY && this.#greeted) {
      this.#sinceAnswer = 0;
      this.#greeted = false;
      this.#say(this.#answer);
    }
    this.#say(match.report());
    return taken;
  }

  leave(): void {
    for (let i = 0; i < FAREWELLS; i++) this.#say({ kind: 'bye' });
  }

  #wait(seconds: number): void {
    this.#say(this.#lobby.pass(seconds));
    const { seats } = this.#lobby;
    if (!seats) return;
    const roster = seats.map(({ id }) => id);
    const seat = roster.indexOf(this.#self.id);
    this.#answer = { ...this.#self, kind: 'hello', playing: true, roster };
    this.#greeted = true;
    this.match = new Match(this.#host.begin(seat), seats, seat, this.#host.tuning);
  }

  #say(message: Message | null): void {
    if (message) this.#host.send(encodePacket({ ...message, sender: this.#self.id }));
  }
}
