import type { Entry } from './directory.js';
import { openSeatFor, type Roster } from './roster.js';

/** Chooses seats for newcomers. The seat of a player who has left is held for a while, in case they return. */
export class Seating {
  /** Seconds for which each seat has been empty, with no sign of its last player. */
  readonly #empty: number[] = [];
  /** The ids of the players who have given up their seats. */
  readonly #released: (number | undefined)[] = [];

  release(seat: number, id: number): void {
    this.#released[seat] = id;
  }

  advance(seconds: number, { seats }: Roster, room: readonly Entry[]): void {
    seats.forEach(({ id, name }, seat) => {
      if (id && id !== this.#released[seat]) this.#released[seat] = undefined;
      const returning = room.some((entry) => entry.name === name && /joining|ready/.test(entry.hello.role));
      this.#empty[seat] = id || returning ? 0 : (this.#empty[seat] ?? 0) + seconds;
    });
  }

  isHeld(seat: number, holdSeat: number): boolean {
    return this.#released[seat] === undefined && this.#empty[seat] < holdSeat;
  }

  /** The seat for a name, or -1. */
  seatFor(name: string, roster: Roster, holdSeat: number): number {
    const { seats } = roster;
    if (seats.some((seat) => seat.id && seat.name === name)) return -1;
    const open = openSeatFor(roster, name);
    return open < 0 ? seats.findIndex(({ id }, seat) => !id && !this.isHeld(seat, holdSeat)) : open;
  }
}
