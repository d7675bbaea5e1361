import { clamp } from '../../../math/vector.js';
import type { Entry } from './directory.js';
import type { Check, Progress, Vote } from './packets.js';
import type { Seat } from './roster.js';

/** The weight of each new sample in the moving average of the lead, which evens out jitter. */
const SMOOTHING = 0.1;
/** A correct peer is never this many frames from us, since each waits for the other's input. */
export const MAX_FRAME_GAP = 256;

/** What is known of one other player. */
export class Peer implements Seat {
  readonly seat: number;
  readonly id: number;
  readonly name: string;
  readonly from: number;
  /** Where its packets come from. Null until it has said hello. */
  entry: Entry | null = null;
  /** Seconds since its last packet, or since its last input if it holds up the game. */
  silence = 0;
  /** Whether we have dropped it. Its packets are then ignored. */
  gone = false;
  /** The frame in its latest packet. */
  frame = 0;
  /** How many frames we are ahead of the frame in its packets: the one-way latency, plus our real lead. */
  lead = 0;
  /** The same, as it sees us. */
  ownLead = 0;
  /** How many frames of our input it has. */
  acknowledged: number;
  /** It has every player's input before this frame. */
  received: number;
  /** Its votes on the current roster. Null until it has that roster. */
  votes: readonly Vote[] | null = null;
  /** Its checksum that has yet to be compared with ours. */
  check: Check | null = null;
  #serial = -1;

  /** @param settled - The first frame of the roster in which we meet. */
  constructor(seat: number, { id, name, from }: Seat, settled: number) {
    this.seat = seat;
    this.id = id;
    this.name = name;
    this.from = from;
    this.acknowledged = this.received = settled;
  }

  /**
   * Takes in a packet of the current roster.
   * @param frame - Our frame when the packet arrives, or null while we are catching up.
   */
  receive(progress: Progress, ourSeat: number, frame: number | null): void {
    if (progress.serial <= this.#serial) return;
    const { standings } = progress;
    this.#serial = progress.serial;
    this.frame = progress.frame;
    this.received = Math.max(this.received, progress.received);
    this.acknowledged = standings[ourSeat].held;
    this.ownLead = standings[ourSeat].lead;
    this.votes = standings.map(({ vote }) => vote);
    this.check ??= progress.check;
    if (frame === null || progress.frame < this.from) return;
    this.lead += (clamp(frame - progress.frame, -MAX_FRAME_GAP, MAX_FRAME_GAP) - this.lead) * SMOOTHING;
  }
}
