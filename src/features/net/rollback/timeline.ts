import { sameBytes } from '../../../state/files/bytes.js';
import type { Checksum, Game, Inputs, Pass } from './game.js';
import { History } from './history.js';
import { InputLog } from './input-log.js';
import type { Check } from './packets.js';
import type { Roster } from './roster.js';

/** Frames from one checksum to the next. */
const CHECKSUM_INTERVAL = 30;
/** How many frames our checksums are kept, for comparison with a peer's late ones. */
export const CHECKSUM_HISTORY = 600;

/**
 * Runs a game on received inputs and predictions for the rest, and resimulates from a snapshot after a misprediction.
 * The state at frame n is the result of the inputs of frames 0 to n − 1.
 */
export class Timeline {
  readonly game: Game;
  readonly history: History;
  readonly logs: readonly InputLog[];
  /** The furthest frame that the game has reached. */
  frame = 0;
  /** No checksums are taken before this frame, to catch up sooner. */
  checksFrom = 0;
  rollbacks = 0;
  resimulated = 0;
  /** The game's current frame. It is less than `frame` only during a rollback. */
  #at = 0;
  /** The first frame that was run with a mispredicted input. */
  #firstMispredicted = Infinity;
  readonly #used = new Map<number, Inputs>();
  readonly #checksums = new Map<number, Checksum>();
  /** Oldest first. */
  #snapshots: { readonly frame: number; readonly state: unknown }[] = [];

  constructor(game: Game, roster: Roster) {
    this.game = game;
    this.history = new History(roster);
    this.logs = roster.seats.map(() => new InputLog());
    this.#checksums.set(0, game.checksum());
  }

  /** Input before this frame can no longer change. */
  get settled(): number {
    return this.history.count;
  }

  /** Every player's input has arrived for the frames before this one. */
  get received(): number {
    return Math.min(...this.logs.map(({ ended, count }) => (ended ? Infinity : count)));
  }

  /** The game's states up to this frame are final. */
  get confirmed(): number {
    return Math.min(this.settled, this.#at, this.#firstMispredicted);
  }

  /** The newest checksum that is final. */
  get check(): Check {
    const frame = this.confirmed - (this.confirmed % CHECKSUM_INTERVAL);
    return { frame, hash: this.checkAt(frame)?.hash ?? '' };
  }

  checkAt(frame: number): Checksum | undefined {
    return this.#checksums.get(frame);
  }

  /** Adds a player's next input. */
  add(seat: number, input: Uint8Array): void {
    const log = this.logs[seat];
    const predicted = this.#used.get(log.count)?.[seat];
    if (predicted && !sameBytes(predicted, input)) this.#redoFrom(log.count);
    log.add(input);
  }

  /** Empties a seat from the first unsettled frame on, and discards any later input that has arrived. */
  vacate(seat: number): void {
    this.logs[seat].resize(this.settled);
    this.logs[seat].ended = true;
    this.#redoFrom(this.settled);
  }

  /** Waits for input in an empty seat, from a frame on. */
  occupy(seat: number, from: number): void {
    const first = Math.max(from, this.settled);
    this.logs[seat].resize(first);
    this.logs[seat].ended = false;
    this.#redoFrom(first);
  }

  /** Makes the input before a frame final. Every seat must have it. */
  settle(frame: number): void {
    const { logs, history } = this;
    for (const log of logs) if (log.ended && log.count < frame) log.resize(frame);
    while (history.count < frame) history.add(logs.map((log) => log.at(history.count) ?? null));
  }

  /** Adds a frame whose input is final already. */
  addSettled(row: Inputs): void {
    this.logs.forEach((log, seat) => log.add(row[seat]));
    this.history.add(row);
  }

  /** Takes back all that is not settled. */
  retreat(): void {
    for (const seat of this.logs.keys()) this.occupy(seat, this.settled);
    this.frame = Math.min(this.frame, this.settled);
  }

  /** Rolls back and resimulates any misprediction, and returns whether the game is at `frame` again. */
  correct(): boolean {
    if (this.#firstMispredicted < this.#at) this.#rollBack();
    this.#firstMispredicted = Infinity;
    while (this.#at < this.frame) {
      // The next rollback can go no further back than this, so one snapshot serves for all the frames after it.
      if (this.#at === this.received) this.#save();
      if (!this.#run('again')) return false;
      this.resimulated++;
    }
    return true;
  }

  /** Runs one new frame, and returns whether it could. */
  step(pass: Pass = 'first'): boolean {
    if (!this.correct()) return false;
    if (this.frame >= this.settled) this.#save();
    if (!this.#run(pass)) return false;
    this.frame++;
    return true;
  }

  /** Discards what no rollback can need, and returns the oldest frame whose inputs may still be needed. */
  prune(): number {
    const { confirmed } = this;
    const base = this.#snapshots.findLastIndex(({ frame }) => frame <= confirmed);
    this.#snapshots.splice(0, confirmed === this.frame ? Infinity : Math.max(0, base));
    for (const frame of this.#used.keys()) if (frame < confirmed) this.#used.delete(frame);
    for (const frame of this.#checksums.keys()) if (frame < confirmed - CHECKSUM_HISTORY) this.#checksums.delete(frame);
    return this.#snapshots.at(0)?.frame ?? confirmed;
  }

  #redoFrom(frame: number): void {
    if (frame < this.#at) this.#firstMispredicted = Math.min(this.#firstMispredicted, frame);
  }

  #rollBack(): void {
    this.#snapshots = this.#snapshots.filter(({ frame }) => frame <= this.#firstMispredicted);
    const { frame, state } = this.#snapshots[this.#snapshots.length - 1];
    this.game.load(state);
    this.#at = frame;
    this.rollbacks++;
  }

  #save(): void {
    const frame = this.#at;
    if (this.#snapshots.at(-1)?.frame !== frame) this.#snapshots.push({ frame, state: this.game.save() });
  }

  #run(pass: Pass): boolean {
    const { game } = this;
    const inputs = this.logs.map((log) => {
      const input = log.at(this.#at);
      return input === undefined ? game.predict(log.last ?? game.idle) : input;
    });
    if (!game.step(inputs, pass)) return false;
    this.#used.set(this.#at++, inputs);
    if (this.#at % CHECKSUM_INTERVAL === 0 && this.#at >= this.checksFrom)
      this.#checksums.set(this.#at, game.checksum());
    return true;
  }
}
