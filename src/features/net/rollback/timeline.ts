import { sameBytes } from '../../../state/files/bytes.js';
import type { Checksum, Game, Inputs } from './game.js';
import { InputLog } from './input-log.js';

/** Frames from one checksum to the next. */
const CHECKSUM_INTERVAL = 30;
/** How many frames our checksums are kept, for comparison with a peer's late ones. */
const CHECKSUM_HISTORY = 600;

/**
 * Runs a game on received inputs and predictions for the rest, and resimulates from a snapshot after a misprediction.
 * The state at frame n is the result of the inputs of frames 0 to n − 1.
 */
export class Timeline {
  readonly logs: readonly InputLog[];
  /** The furthest frame that the game has reached. */
  frame = 0;
  /** Input before this frame can no longer change. `Match` advances it, since it knows the peers. */
  settled = 0;
  rollbacks = 0;
  resimulated = 0;
  readonly #game: Game;
  /** The game's current frame. It is less than `frame` only during a rollback. */
  #at = 0;
  /** The first frame that was run with a mispredicted input. */
  #firstMispredicted = Infinity;
  readonly #used = new Map<number, Inputs>();
  readonly #checksums = new Map<number, Checksum>();
  /** Oldest first. */
  #snapshots: { readonly frame: number; readonly state: unknown }[] = [];

  constructor(game: Game, players: number) {
    this.#game = game;
    this.logs = Array.from({ length: players }, () => new InputLog());
    this.#checksums.set(0, game.checksum());
  }

  /** Every player's input has arrived for the frames before this one. */
  get received(): number {
    return Math.min(...this.logs.map(({ ended, count }) => (ended ? Infinity : count)));
  }

  /** The game's states up to this frame are final. */
  get confirmed(): number {
    return Math.min(this.settled, this.#at, this.#firstMispredicted);
  }

  /** The frame of the newest checksum that is final. */
  get checked(): number {
    return this.confirmed - (this.confirmed % CHECKSUM_INTERVAL);
  }

  checkAt(frame: number): Checksum | undefined {
    return this.#checksums.get(frame);
  }

  /** Adds a player's next input. */
  add(seat: number, input: Uint8Array): void {
    const log = this.logs[seat];
    const predicted = log.count < this.#at ? this.#used.get(log.count)?.[seat] : null;
    if (predicted && !sameBytes(predicted, input))
      this.#firstMispredicted = Math.min(this.#firstMispredicted, log.count);
    log.add(input);
  }

  /** Ends a player's input at this frame, discarding any later input that has arrived. */
  end(seat: number, frame: number): void {
    this.logs[seat].endAt(frame);
    if (frame < this.#at) this.#firstMispredicted = Math.min(this.#firstMispredicted, frame);
  }

  /** Rolls back and resimulates any misprediction, and returns whether the game is at `frame` again. */
  correct(): boolean {
    if (this.#firstMispredicted < this.#at) this.#rollBack();
    this.#firstMispredicted = Infinity;
    while (this.#at < this.frame) {
      // The next rollback can go no further back than this, so one snapshot serves for all the frames after it.
      if (this.#at === this.received) this.#save();
      if (!this.#run(true)) return false;
      this.resimulated++;
    }
    return true;
  }

  /** Runs one new frame, and returns whether it could. */
  step(): boolean {
    if (!this.correct()) return false;
    if (this.frame >= this.settled) this.#save();
    if (!this.#run(false)) return false;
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

  #rollBack(): void {
    this.#snapshots = this.#snapshots.filter(({ frame }) => frame <= this.#firstMispredicted);
    const { frame, state } = this.#snapshots[this.#snapshots.length - 1];
    this.#game.load(state);
    this.#at = frame;
    this.rollbacks++;
  }

  #save(): void {
    const frame = this.#at;
    if (this.#snapshots.at(-1)?.frame !== frame) this.#snapshots.push({ frame, state: this.#game.save() });
  }

  #run(resimulating: boolean): boolean {
    const game = this.#game;
    const inputs = this.logs.map((log) => log.at(this.#at) ?? (log.ended ? null : game.predict(log.last ?? game.idle)));
    if (!game.step(inputs, resimulating)) return false;
    this.#used.set(this.#at++, inputs);
    if (this.#at % CHECKSUM_INTERVAL === 0) this.#checksums.set(this.#at, game.checksum());
    return true;
  }
}
