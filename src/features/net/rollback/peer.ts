import { clamp } from '../../../math/vector.js';
import type { Route, Seat } from './lobby.js';
import type { Progress, PeerStatus } from './packets.js';

/** The weight of each new sample in the moving average of the lead, which evens out jitter. */
const SMOOTHING = 0.1;
/** A correct peer is never this many frames from us, since each waits for the other's input. */
export const MAX_FRAME_GAP = 256;

const INITIAL_STATUS: PeerStatus = { held: 0, lead: 0, gone: false };

/** What is known of one other player. */
export class Peer {
  readonly seat: number;
  readonly id: number;
  readonly route: Route;
  /** Seconds since its last packet. */
  silence = 0;
  /** Whether it has left or been dropped. Its packets are then ignored. */
  gone = false;
  /** How many frames we are ahead of the frame in its packets: the one-way latency, plus our real lead. */
  lead = 0;
  /** Its checksum that has yet to be compared with ours. */
  check: Progress['check'] | null = null;
  #latest: Progress | null = null;

  constructor(seat: number, { id, route }: Seat) {
    this.seat = seat;
    this.id = id;
    this.route = route;
  }

  /** The status that this peer last reported for a player. */
  standingOf(seat: number): PeerStatus {
    return this.#latest?.standings[seat] ?? INITIAL_STATUS;
  }

  /** @param frame - Our frame when the packet arrives. */
  receive(progress: Progress, frame: number): void {
    if (this.#latest && progress.serial <= this.#latest.serial) return;
    this.#latest = progress;
    this.check ??= progress.check;
    this.lead += (clamp(frame - progress.frame, -MAX_FRAME_GAP, MAX_FRAME_GAP) - this.lead) * SMOOTHING;
  }
}
