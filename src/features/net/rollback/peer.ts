import { clamp } from '../../../math/vector.js';
import type { Route, Seat } from './lobby.js';
import type { Progress, PeerStatus } from './packets.js';

/** The share of each new measure of the lead that is taken in, so that jitter evens out. */
const SMOOTHING = 0.1;
/** No honest peer is this many frames from us, since each waits for the other's input. */
export const MAX_FRAME_GAP = 256;

const UNHEARD: PeerStatus = { held: 0, lead: 0, gone: false };

/** What is known of one other player. */
export class Peer {
  readonly seat: number;
  readonly id: number;
  readonly route: Route;
  /** Seconds since it was last heard. */
  silence = 0;
  /** It has left, or has been given up on. Nothing more is taken from it. */
  gone = false;
  /** How many frames we are past those that its packets name: the way here, plus how far ahead we are. */
  lead = 0;
  /** A checksum of its that has yet to be compared. */
  check: Progress['check'] | null = null;
  #latest: Progress | null = null;

  constructor(seat: number, { id, route }: Seat) {
    this.seat = seat;
    this.id = id;
    this.route = route;
  }

  /** What it last said of a player. */
  standingOf(seat: number): PeerStatus {
    return this.#latest?.standings[seat] ?? UNHEARD;
  }

  /** @param frame - Ours, as the packet comes. */
  hear(progress: Progress, frame: number): void {
    if (this.#latest && progress.serial <= this.#latest.serial) return;
    this.#latest = progress;
    this.check ??= progress.check;
    this.lead += (clamp(frame - progress.frame, -MAX_FRAME_GAP, MAX_FRAME_GAP) - this.lead) * SMOOTHING;
  }
}
