import type { Directory, LocalPeer } from './directory.js';
import type { Tuning } from './host.js';
import { NOBODY, makeRoster, type Roster } from './roster.js';

/** Seconds to listen before starting with empty seats, since the room may have a game already. */
const LISTENING = 1;

/** Agrees with the other peers on the first roster of a new game. */
export class Lobby {
  readonly #self: LocalPeer;
  readonly #directory: Directory;
  readonly #tuning: Tuning;
  #waited = 0;

  constructor(self: LocalPeer, directory: Directory, tuning: Tuning) {
    this.#self = self;
    this.#directory = directory;
    this.#tuning = tuning;
  }

  /** The ids that we propose, by seat: those of the peers who came first. */
  get proposal(): number[] {
    const seeking = this.#directory.entries.filter(({ hello }) => hello.role === 'seeking');
    const all = seeking.map(({ id, hello }) => ({ id, since: hello.since }));
    if (!this.#tuning.spectate) all.push(this.#self);
    all.sort((a, b) => a.since - b.since || a.id - b.id);
    return all.slice(0, this.#self.players).map(({ id }) => id);
  }

  /** The ids of a game that a peer has just started with us in it. */
  get invitation(): number[] | undefined {
    const { id } = this.#self;
    const inviter = this.#directory.entries.find(
      ({ hello }) => hello.role === 'playing' && hello.stamp === hello.game && hello.ids.includes(id),
    );
    return inviter?.hello.ids.filter(Boolean).slice(0, this.#self.players);
  }

  /** Advances the time. Returns the roster once all in it have proposed it, or one of them has started with it. */
  advance(seconds: number): Roster | null {
    const self = this.#self;
    const { entries, players: playing } = this.#directory;
    const { invitation } = this;
    const ids = invitation ?? this.proposal;
    this.#waited += seconds;
    const others = ids.flatMap((id) => entries.find((entry) => entry.id === id) ?? []);
    if (!ids.includes(self.id) || others.length !== ids.length - 1) return null;
    if (!invitation) {
      const enough = ids.length === self.players || (ids.length >= this.#least && this.#waited >= LISTENING);
      if (!enough || playing.length || others.some(({ hello }) => String(hello.ids) !== String(ids))) return null;
    }
    const seats = Array.from({ length: self.players }, (_, seat) => {
      const { id, name } = [self, ...others].find((member) => member.id === ids[seat]) ?? NOBODY;
      return { id, name, from: 0 };
    });
    return makeRoster(0, 0, seats);
  }

  get #least(): number {
    return this.#tuning.minPlayers ?? this.#self.players;
  }
}
