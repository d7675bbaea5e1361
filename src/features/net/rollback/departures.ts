import type { Route } from './lobby.js';
import type { Peer } from './peer.js';
import type { Timeline } from './timeline.js';

/** The shorter timeout, in seconds, that applies once another peer has dropped the same player. */
const CORROBORATED_TIMEOUT = 1;
/** How many timeouts to wait for the other peers to drop a player too. */
const MAX_DISPUTE_TIMEOUTS = 2;

/**
 * Detects players who have left, and agrees with the remaining peers on each one's last frame: the last that all of
 * them have received. No peer therefore forwards another's input, or can drop a player whom the others still receive.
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

  /** Peers that have left, but whose last frame is not agreed yet. */
  get undecided(): Peer[] {
    return this.#peers.filter(({ gone, seat }) => gone && !this.#timeline.logs[seat].ended);
  }

  /** Drops the peers on a connection that has closed. */
  disconnect(route: Route): void {
    for (const peer of this.#peers) if (peer.route === route) peer.gone = true;
  }

  disconnectAll(): void {
    for (const peer of this.#peers) peer.gone = true;
  }

  advance(seconds: number, timeout: number): void {
    for (const peer of this.live) {
      const corroborated = this.live.some((other) => other.standingOf(peer.seat).gone);
      if ((peer.silence += seconds) > (corroborated ? Math.min(timeout, CORROBORATED_TIMEOUT) : timeout))
        peer.gone = true;
    }
    this.#dispute = this.undecided.length ? this.#dispute + seconds : 0;
    // If the others still receive the player, or have all dropped us, then our own connection is at fault.
    const isolated = this.live.every((peer) => peer.standingOf(this.#seat).gone);
    if (isolated || this.#dispute > MAX_DISPUTE_TIMEOUTS * timeout) this.disconnectAll();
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
