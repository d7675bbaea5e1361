import type { Route } from './lobby.js';
import type { Peer } from './peer.js';
import type { Timeline } from './timeline.js';

/** Seconds of silence that are enough when another peer has given up on the same player. */
const SECONDED_SILENCE = 1;
/** Timeouts to wait for the others to miss a player too. */
const LONGEST_DISPUTE = 2;

/**
 * Notices who has gone, and agrees with the rest on that player's last frame: the last that all of them have. So nobody
 * passes on another's input, and nobody can put out a player whom the others still hear.
 */
export class Departures {
  readonly #timeline: Timeline;
  readonly #peers: readonly Peer[];
  readonly #seat: number;
  #dispute = 0;

  constructor(timeline: Timeline, peers: readonly Peer[], seat: number) {
    this.#timeline = timeline;
    this.#peers = peers;
    this.#seat = seat;
  }

  get live(): Peer[] {
    return this.#peers.filter(({ gone }) => !gone);
  }

  /** Gone, with no last frame agreed yet. */
  get undecided(): Peer[] {
    return this.#peers.filter(({ gone, seat }) => gone && !this.#timeline.logs[seat].ended);
  }

  /** A connection has closed. */
  lose(route: Route): void {
    for (const peer of this.#peers) if (peer.route === route) peer.gone = true;
  }

  loseAll(): void {
    for (const peer of this.#peers) peer.gone = true;
  }

  pass(seconds: number, timeout: number): void {
    for (const peer of this.live) {
      const seconded = this.live.some((other) => other.standingOf(peer.seat).gone);
      if ((peer.silence += seconds) > (seconded ? Math.min(timeout, SECONDED_SILENCE) : timeout)) peer.gone = true;
    }
    this.#dispute = this.undecided.length ? this.#dispute + seconds : 0;
    // If the others still hear the player, or have all given up on us, the fault is at this end.
    const outcast = this.live.every((peer) => peer.standingOf(this.#seat).gone);
    if (outcast || this.#dispute > LONGEST_DISPUTE * timeout) this.loseAll();
    this.#decide();
  }

  #decide(): void {
    const { live } = this;
    const timeline = this.#timeline;
    if (!live.every((peer) => this.#peers.every(({ seat, gone }) => peer.standingOf(seat).gone === gone))) return;
    for (const { seat } of this.undecided) {
      const shared = Math.min(timeline.logs[seat].count, ...live.map((peer) => peer.standingOf(seat).held));
      timeline.end(seat, Math.max(shared, timeline.settled));
    }
  }
}
