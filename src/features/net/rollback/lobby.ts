import { differenceOf, type Identity } from '../../../state/files/identity.js';
import { VERSION, type ForeignPacket, type Hello, type Packet } from './packets.js';

/** Seconds between `hello` packets. */
const HELLO_INTERVAL = 0.2;
/** Seconds without a `hello` after which a candidate is dropped. */
const CANDIDATE_TIMEOUT = 3;
const MAX_CANDIDATES = 16;

/** The connection that a packet arrived on, if the transport can tell. Unlike an id, it cannot be forged. */
export type Route = number | string | undefined;

/** Why two peers cannot play together. */
export interface Refusal {
  readonly reason: 'protocol' | keyof Identity | 'players' | 'full';
  readonly message: string;
}

export interface LocalPeer {
  readonly id: number;
  readonly since: number;
  readonly players: number;
  readonly identity: Identity;
}

export interface Seat {
  readonly id: number;
  readonly route: Route;
}

interface Candidate extends Seat {
  readonly hello: Hello;
  silence: number;
}

/** Finds compatible peers, and agrees with them on the seat order. */
export class Lobby {
  readonly #self: LocalPeer;
  readonly #onRefusal: (refusal: Refusal) => void;
  readonly #refused = new Set<Refusal['reason']>();
  #candidates: Candidate[] = [];
  #sinceHello = Infinity;
  #sentRoster = '';

  /** `onRefusal` is called once for each reason. */
  constructor(self: LocalPeer, onRefusal: (refusal: Refusal) => void) {
    this.#self = self;
    this.#onRefusal = onRefusal;
  }

  /** The players by seat, once all of them have proposed the same roster, or one has started a match with it. */
  get seats(): Seat[] | null {
    const { id, players } = this.#self;
    const started = this.#candidates.find(({ hello }) => hello.playing);
    const roster = started?.hello.roster ?? this.#roster;
    const others = this.#candidates.filter((candidate) => roster.includes(candidate.id));
    if (roster.length !== players || !roster.includes(id) || others.length !== players - 1) return null;
    if (!started && others.some(({ hello }) => String(hello.roster) !== String(roster))) return null;
    return roster.map((each) => ({ id: each, route: others.find((candidate) => candidate.id === each)?.route }));
  }

  get #roster(): number[] {
    const all = [this.#self, ...this.#candidates.map(({ id, hello }) => ({ id, since: hello.since }))];
    all.sort((a, b) => a.since - b.since || a.id - b.id);
    return all.slice(0, this.#self.players).map(({ id }) => id);
  }

  receive(packet: Packet | ForeignPacket, route: Route): void {
    if (packet.kind === 'foreign') {
      const message = `a peer speaks version ${packet.version} of the protocol, and this page version ${VERSION}`;
      this.#refuse({ reason: 'protocol', message });
      return;
    }
    const { sender: id } = packet;
    const claimed = id === this.#self.id || this.#candidates.some((each) => each.id === id && each.route !== route);
    if (claimed || packet.kind === 'inputs') return;
    this.#candidates = this.#candidates.filter((each) => each.id !== id);
    this.disconnect(route);
    if (packet.kind === 'bye') return;
    const refusal = this.#refusalFor(packet);
    if (refusal) this.#refuse(refusal);
    else if (this.#candidates.length < MAX_CANDIDATES) this.#candidates.push({ id, route, hello: packet, silence: 0 });
  }

  /** Drops the candidates on a connection that has closed. */
  disconnect(route: Route): void {
    if (route !== undefined) this.#candidates = this.#candidates.filter((each) => each.route !== route);
  }

  /** Advances the time, and returns a `hello` if one is due. */
  advance(seconds: number): Hello | null {
    this.#candidates = this.#candidates.filter((candidate) => (candidate.silence += seconds) < CANDIDATE_TIMEOUT);
    const roster = this.#roster;
    if ((this.#sinceHello += seconds) < HELLO_INTERVAL && String(roster) === this.#sentRoster) return null;
    this.#sinceHello = 0;
    this.#sentRoster = String(roster);
    return { ...this.#self, kind: 'hello', playing: false, roster };
  }

  #refusalFor({ identity, players, playing, roster }: Hello): Refusal | null {
    const self = this.#self;
    const difference = differenceOf(identity, self.identity);
    if (difference) return { reason: difference.part, message: `a peer has ${difference.text}` };
    if (players !== self.players) {
      return { reason: 'players', message: `a peer wants ${players} players, and this page ${self.players}` };
    }
    return playing && !roster.includes(self.id) ? { reason: 'full', message: 'a game is under way in the room' } : null;
  }

  #refuse(refusal: Refusal): void {
    if (this.#refused.has(refusal.reason)) return;
    this.#refused.add(refusal.reason);
    this.#onRefusal(refusal);
  }
}
