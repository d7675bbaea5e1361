/** Each player's input for one frame, by seat; null for an empty seat. */
export type Inputs = readonly (Uint8Array | null)[];

/** A checksum of the game, and the step that it was taken after. */
export interface Checksum {
  readonly tick: number;
  readonly hash: string;
}

/** Whether a frame runs for the first time, `again` after a rollback, or is `missed` play that is being caught up. */
export type Pass = 'first' | 'again' | 'missed';

/** The interface that rollback needs from a game. The game must be deterministic. */
export interface Game<State = unknown> {
  /** The input of a player who does nothing. */
  readonly idle: Uint8Array;
  /** Reads the local player's current input. */
  sample(seat: number): Uint8Array;
  /** Whether bytes from a peer are a valid input for `step`. */
  accepts(input: Uint8Array): boolean;
  /** Predicts the input that follows `last`. */
  predict(last: Uint8Array): Uint8Array;
  /** Runs a frame, and returns whether it ran. If not, nothing has changed, and the frame is retried later. */
  step(inputs: Inputs, pass: Pass): boolean;
  save(): State;
  load(state: State): void;
  checksum(): Checksum;
}
