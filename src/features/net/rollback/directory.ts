import { differenceOf, type Identity } from '../../../state/files/identity.js';
import type { Hello } from './packets.js';
import { isSame, type Member } from './roster.js';

/** Seconds without a `hello` after which a peer is forgotten. */
const TIMEOUT = 3;
const MAX_ENTRIES = 32;

/** The connection that a packet arrived on, if the transport can tell. Unlike an id, it cannot be forged. */
export type Route = number | string | undefined;

/** Why a peer cannot play with this page. */
export interface Refusal {
  readonly reason: 'protocol' | keyof Identity | 'players' | 'full' | 'desync';
  readonly message: string;
}

export interface LocalPeer extends Member {
  readonly since: number;
  readonly players: number;
  readonly identity: Identity;
}

export interface Entry extends Member {
  readonly route: Route;
  hello: Hello;
  /** Seconds since its last `hello`. */
  silence: number;
  /** False once it has been forgotten. */
  listed: boolean;
}

/** Why two peers cannot be in one game, if they cannot. */
export function refusalOf({ identity, players }: Hello, self: LocalPeer): Refusal | null {
  const difference = differenceOf(identity, self.identity);
  if (difference) return { reason: difference.part, message: `a peer has ${difference.text}` };
  if (players === self.players) return null;
  return { reason: 'players', message: `a peer wants ${players} players, and this page ${self.players}` };
}

/** The compatible peers in the room, each with its latest `hello`. */
export class Directory {
  entries: readonly Entry[] = [];

  /** The peers who play the room's game. If there are several games, it is the one with the most players heard. */
  get players(): Entry[] {
    const playing = this.entries.filter(({ hello }) => hello.role === 'playing');
    const games = playing.map(({ hello: { game } }) => playing.filter(({ hello }) => hello.game === game));
    return games.reduce((best, game) => (game.length > best.length ? game : best), []);
  }

  find(member: Member): Entry | undefined {
    return this.entries.find((entry) => isSame(entry, member));
  }

  sender(id: number, route: Route): Entry | undefined {
    return this.entries.find((entry) => entry.id === id && entry.route === route);
  }

  add(id: number, hello: Hello, route: Route): void {
    const member = { id, name: hello.name };
    const known = this.find(member);
    if (known) {
      if (known.route === route) Object.assign(known, { hello, silence: 0 });
      return;
    }
    // A connection has one peer: the one that came last, since packets may overtake each other.
    const former = this.entries.find((entry) => route !== undefined && entry.route === route);
    if (former && former.name === hello.name && former.hello.since > hello.since) return;
    this.remove((entry) => entry === former);
    if (this.entries.length < MAX_ENTRIES)
      this.entries = [...this.entries, { ...member, route, hello, silence: 0, listed: true }];
  }

  remove(applies: (entry: Entry) => boolean): void {
    for (const entry of this.entries) entry.listed = !applies(entry);
    this.entries = this.entries.filter(({ listed }) => listed);
  }

  advance(seconds: number): void {
    this.remove((entry) => (entry.silence += seconds) > TIMEOUT);
  }
}
