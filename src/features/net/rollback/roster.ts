import { Hasher } from '../../../core/snapshots/hash.js';

/** A peer. Its `id` is new each time that it comes into a game, and its `name` outlasts a reload. */
export interface Member {
  readonly id: number;
  readonly name: string;
}

/** An empty seat has the id 0, and keeps the name of its last player. */
export interface Seat extends Member {
  /** The first frame with this player's input. */
  readonly from: number;
}

/** Who has which seat, from one frame on. A game is a chain of rosters. */
export interface Roster {
  /** A checksum of this roster and all before it. The first roster's stamp identifies the game. */
  readonly stamp: number;
  /** The stamp of the roster before it, or 0. */
  readonly parent: number;
  readonly frame: number;
  readonly seats: readonly Seat[];
}

export const NOBODY: Seat = { id: 0, name: '', from: 0 };

export function makeRoster(parent: number, frame: number, seats: readonly Seat[]): Roster {
  const hasher = new Hasher([]);
  hasher.add([parent, frame, seats.map(({ id, name, from }) => [id, name, from])]);
  return { stamp: parseInt(hasher.toString().slice(0, 12), 16) + 1, parent, frame, seats };
}

export function isSame(a: Member, b: Member): boolean {
  return a.id === b.id && a.name === b.name;
}

/** A member's seat, or -1. */
export function seatOf({ seats }: Roster, member: Member): number {
  return seats.findIndex((seat) => isSame(seat, member));
}

/** The empty seat that is the best for a name: its own, else one that nobody has had. -1 if there is neither. */
export function openSeatFor({ seats }: Roster, name: string): number {
  const own = seats.findIndex((seat) => !seat.id && seat.name === name);
  return own < 0 ? seats.findIndex((seat) => !seat.name) : own;
}
