/** Each player's input for one frame, by seat; null for a player who has left. */
export type Inputs = readonly (Uint8Array | null)[];

/** A checksum of the game, and the step that it was taken after. */
export interface Checksum {
  readonly tick: number;
  readonly hash: string;
}

/** The interface that rollback needs from a game. The game must be deterministic. */
export interface Game<State = unknown> {
  /** The input of a player who does nothing. */
  readonly idle: Uint8Array;
  /** Reads the local player's current input. */
  sample(): Uint8Array;
  /** Whether bytes from a peer are a valid input for `step`. */
  accepts(input: Uint8Array): boolean;
  /** Predicts the input that follows `last`. */
  predict(last: Uint8Array): Uint8Array;
  /**
   * Runs a frame, and returns whether it ran. If not, nothing has changed, and the frame is retried later.
   * @param resimulating - Whether this frame has been run before.
   */
  step(inputs: Inputs, resimulating: boolean): boolean;
  save(): State;
  load(state: State): void;
  checksum(): Checksum;
}
