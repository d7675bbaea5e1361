import type { Vote } from './packets.js';
import { Peer } from './peer.js';
import { isSame, makeRoster, type Member, type Roster } from './roster.js';
import type { Timeline } from './timeline.js';

/** The shorter timeout, in seconds, that applies once another peer has dropped the same player. */
export const CORROBORATED_TIMEOUT = 1;
/** Seconds to wait for the others to drop a player too. It differs by seat, so that they do not all give up at once. */
const DISPUTE = { least: 3, perSeat: 0.5 };
/** Frames from a roster to its newcomers' first input, so that nobody has to wait for them. */
const JOIN_LEAD = 75;

function isMember(vote: Vote | undefined): vote is Member {
  return typeof vote === 'object' && vote !== null;
}

function sameVote(a: Vote, b: Vote): boolean {
  return isMember(a) && isMember(b) ? isSame(a, b) : a === b;
}

/**
 * Agrees with the other players on each new roster. A player's votes only grow until the roster changes, and it changes
 * when all who stay have cast the same votes. So there is no leader, and nobody can drop a player whom another still hears.
 *
 * Voting freezes the frame that a player reports as received. The new roster begins at the least of those frames: all
 * who stay have every input before it, and nobody has confirmed a frame after it.
 */
export class Membership {
  peers: readonly Peer[] = [];
  readonly #timeline: Timeline;
  readonly #seat: number;
  /** The newcomers that we have voted for, by seat. */
  readonly #admitted = new Map<number, Member>();
  #frozen: number | null = null;
  #dispute = 0;

  constructor(timeline: Timeline, seat: number) {
    this.#timeline = timeline;
    this.#seat = seat;
    this.#seatPeers(null);
  }

  get roster(): Roster {
    return this.#timeline.history.roster;
  }

  get live(): Peer[] {
    return this.peers.filter(({ gone }) => !gone);
  }

  get votes(): Vote[] {
    return this.roster.seats.map((_, seat) =>
      this.peers.some((peer) => peer.seat === seat && peer.gone) ? 'drop' : (this.#admitted.get(seat) ?? null),
    );
  }

  /** The frame that we report as received. */
  get received(): number {
    return this.#frozen ?? this.#timeline.received;
  }

  /** True if the others keep hearing a player whom we have dropped. Our own connection is then at fault. */
  get overruled(): boolean {
    return this.#dispute > DISPUTE.least + DISPUTE.perSeat * (this.roster.seats.length - this.#seat);
  }

  drop(peer: Peer): void {
    this.#frozen = this.received;
    peer.gone = true;
  }

  /** Votes a newcomer into an empty seat. Of two for one seat, the higher id wins. */
  admit(seat: number, { id, name }: Member): void {
    const rival = this.#admitted.get(seat);
    if (!id || this.roster.seats[seat].id) return;
    if (rival && (rival.id > id || (rival.id === id && rival.name >= name))) return;
    this.#frozen = this.received;
    this.#admitted.set(seat, { id, name });
  }

  /** Takes over the roster that a peer has agreed on with us, if it does nothing that we have not voted for. */
  adopt(next: Roster): void {
    const { roster, votes } = this;
    if (next.parent !== roster.stamp || next.seats.length !== votes.length || this.#frozen === null) return;
    if (next.frame < this.#timeline.settled || next.frame > this.#frozen) return;
    const voted = next.seats.every((seat, i) => {
      const before = roster.seats[i];
      if (isSame(seat, before)) return seat.from === before.from;
      if (before.id) return votes[i] === 'drop' && !seat.id && seat.name === before.name;
      return votes[i] !== null && seat.id !== 0 && seat.from === next.frame + JOIN_LEAD;
    });
    if (voted) this.#install(next);
  }

  advance(seconds: number, timeout: number): void {
    for (const peer of this.live) {
      const corroborated = this.live.some(({ votes }) => votes?.[peer.seat] === 'drop');
      if ((peer.silence += seconds) > (corroborated ? Math.min(timeout, CORROBORATED_TIMEOUT) : timeout))
        this.drop(peer);
      peer.votes?.forEach((vote, seat) => isMember(vote) && this.admit(seat, vote));
    }
    const { live, votes } = this;
    const disputes = (peer: Peer): boolean =>
      peer.silence < CORROBORATED_TIMEOUT && votes.some((vote, i) => vote === 'drop' && peer.votes?.[i] !== vote);
    this.#dispute = live.some(disputes) ? this.#dispute + seconds : 0;
    if (this.#frozen === null || !live.every((peer) => peer.votes?.every((vote, i) => sameVote(vote, votes[i]))))
      return;
    const frame = Math.min(this.#frozen, ...live.map(({ received }) => received));
    this.#install(this.#nextRoster(votes, Math.max(frame, this.#timeline.settled)));
  }

  /** An input is settled once every player has it. Until then, it is taken back if its player is dropped. */
  settle(): void {
    this.#timeline.settle(Math.min(this.received, ...this.peers.map(({ received }) => received)));
  }

  #nextRoster(votes: readonly Vote[], frame: number): Roster {
    const { stamp, seats: before } = this.roster;
    const seats = [...before];
    votes.forEach((vote, seat) => {
      if (vote === 'drop') seats[seat] = { id: 0, name: before[seat].name, from: 0 };
      else if (vote && !seats.some(({ id }) => id === vote.id)) seats[seat] = { ...vote, from: frame + JOIN_LEAD };
    });
    return makeRoster(stamp, frame, seats);
  }

  #install(next: Roster): void {
    const before = this.roster;
    this.#timeline.settle(next.frame);
    this.#timeline.history.rosters.push(next);
    this.#admitted.clear();
    this.#frozen = null;
    this.#dispute = 0;
    this.#seatPeers(before);
    // A drop that came too late for this roster is a vote on the next.
    for (const peer of this.peers) if (peer.gone) this.drop(peer);
  }

  #seatPeers(before: Roster | null): void {
    const { seats, frame } = this.roster;
    seats.forEach(({ id, from }, seat) => {
      if (before?.seats[seat].id === id) return;
      if (id) this.#timeline.occupy(seat, from);
      else this.#timeline.vacate(seat);
    });
    this.peers = seats.flatMap((occupant, seat) => {
      if (!occupant.id || seat === this.#seat) return [];
      const known = this.peers.find((peer) => peer.seat === seat && isSame(peer, occupant));
      return known ? Object.assign(known, { votes: null, received: frame }) : new Peer(seat, occupant, frame);
    });
  }
}
