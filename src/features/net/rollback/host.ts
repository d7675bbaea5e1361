import type { Refusal, Route } from './directory.js';
import type { Game } from './game.js';
import type { Roster } from './roster.js';

export interface Tuning {
  readonly inputDelay: number;
  readonly maxRollback: number;
  /** In seconds. */
  readonly timeout: number;
  /** In seconds. */
  readonly holdSeat: number;
  readonly minPlayers: number | null;
  readonly spectate: boolean;
}

/** What the protocol needs from the program that runs it. */
export interface Host {
  readonly tuning: Tuning;
  /** Whether each packet's route is its sender's name, so that no peer can use another's. */
  readonly vouches: boolean;
  /** False while our own connection is known to be down. */
  isOnline(): boolean;
  /** Sends to all other peers, or only on one route if it can. Packets may be lost, delayed or reordered. */
  send(bytes: Uint8Array<ArrayBuffer>, to?: Route): void;
  newId(): number;
  /** Whether there is time for another missed frame before `advance` must return. */
  hasTime(): boolean;
  refused(refusal: Refusal): void;
  /** Returns the game in its starting state. `seat` is null if we were not there from the start. */
  begin(roster: Roster, seat: number | null): Game;
  /** Called when the game is at the present, and we play in it or, with null, watch it. */
  arrived(seat: number | null): void;
}
