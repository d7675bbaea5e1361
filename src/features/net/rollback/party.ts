import type { Game } from './game.js';
import { Lobby, type Applicant, type Refusal, type Route } from './lobby.js';
import { Match, type Tuning } from './match.js';
import { decodePacket, encodePacket, type Hello, type Message } from './packets.js';

/** Seconds between answers to those who greet a game that is under way. */
const ANSWER_EVERY = 0.1;
/** Nothing follows a farewell to make up for its loss. */
const FAREWELLS = 3;

/** What a party needs of its surroundings. */
export interface Host {
  readonly tuning: Tuning;
  /** To all the others. It may be lost, late or overtaken. */
  send(bytes: Uint8Array<ArrayBuffer>): void;
  refused(refusal: Refusal): void;
  /** All the players are there: gives the game, at its start. */
  begin(seat: number): Game;
}

/** One peer, from the lobby to its leaving. It knows no clock, transport or stage. */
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

  /** No bytes at all mean that their route has closed. */
  hear(bytes: Uint8Array, route: Route): void {
    const { match } = this;
    if (!bytes.length && route !== undefined) (match?.departures ?? this.#lobby).lose(route);
    const packet = decodePacket(bytes);
    if (!packet) return;
    if (!match) this.#lobby.hear(packet, route);
    else if (packet.kind === 'foreign' || (packet.kind === 'hello' && !packet.playing)) this.#greeted = true;
    else match.hear(packet, route);
  }

  /** Lets time pass, acts on what has been heard, runs the frames that are due, and tells how many it could. */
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
