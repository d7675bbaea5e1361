/** What each player did in one frame, by seat: null for one who has left. */
export type Inputs = readonly (Uint8Array | null)[];

/** A checksum of the game, and the step that it was taken after. */
export interface Check {
  readonly tick: number;
  readonly hash: string;
}

/** All that rollback needs of a game. The same inputs must lead from the same state to the same state. */
export interface Game<State = unknown> {
  /** The input of a player who does nothing. */
  readonly idle: Uint8Array;
  /** What the local player is doing now. */
  sample(): Uint8Array;
  /** Whether bytes from a peer are an input that `step` can take. */
  accepts(input: Uint8Array): boolean;
  /** The likeliest input to follow this one. */
  guess(last: Uint8Array): Uint8Array;
  /**
   * Tells whether the frame was run. If not, nothing has changed, and it is tried again later.
   * @param again - This frame has been run before.
   */
  step(inputs: Inputs, again: boolean): boolean;
  save(): State;
  load(state: State): void;
  check(): Check;
}
