import { ByteReader, ByteWriter } from '../../../state/files/bytes.js';
import type { Inputs } from './game.js';
import { BYTES_FOR_INPUTS } from './packets.js';
import type { Roster } from './roster.js';
import { MAX_ROWS, costOf, readRows, writeRows } from './rows.js';

/** Past either limit the inputs are let go, and nobody can come into the game any more. */
const LIMITS = { bytes: 64 << 20, frames: 2_000_000 };

/** Encoded rows, which fit in one packet. */
interface Page {
  readonly first: number;
  readonly bytes: Uint8Array;
}

/** A game's rosters and final inputs from its start, from which a newcomer replays it. */
export class History {
  readonly rosters: Roster[];
  /** The number of frames. */
  count = 0;
  /** True once it is past its limits. */
  closed = false;
  #pages: Page[] = [];
  #bytes = 0;
  /** The rows after the last page. */
  #tail: Inputs[] = [];
  #tailBytes = 0;

  constructor(first: Roster) {
    this.rosters = [first];
  }

  get roster(): Roster {
    return this.rosters[this.rosters.length - 1];
  }

  /** The position of the roster with a stamp, or -1. */
  indexOf(stamp: number): number {
    return this.rosters.findLastIndex((roster) => roster.stamp === stamp);
  }

  add(row: Inputs): void {
    if (!this.closed) {
      let cost = costOf(row, this.#tail.at(-1));
      if (this.#tail.length === MAX_ROWS || this.#tailBytes + cost > BYTES_FOR_INPUTS) {
        this.#seal();
        cost = costOf(row);
      }
      this.#tail.push(row);
      this.#tailBytes += cost;
    }
    this.count++;
  }

  /** The rows from a frame on, up to `end` or as many as fit in one packet. */
  read(frame: number, end: number): Inputs[] {
    const tailFirst = this.count - this.#tail.length;
    if (frame >= tailFirst) return this.#tail.slice(frame - tailFirst, end - tailFirst);
    const page = this.#pages.findLast(({ first }) => first <= frame);
    if (!page) return [];
    return readRows(new ByteReader(page.bytes), this.roster.seats.length).slice(frame - page.first, end - page.first);
  }

  #seal(): void {
    const writer = new ByteWriter();
    writeRows(writer, this.#tail);
    const bytes = writer.written;
    this.#pages.push({ first: this.count - this.#tail.length, bytes });
    this.#tail = [];
    this.#tailBytes = 0;
    this.closed = (this.#bytes += bytes.length) > LIMITS.bytes || this.count > LIMITS.frames;
    if (this.closed) this.#pages = [];
  }
}
