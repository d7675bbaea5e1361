import type { Runtime } from '../../core/runtime/runtime.js';
import type { InputFeed, InputFrame } from '../../input/input-frame.js';
import { InputSystem } from '../../input/input-system.js';

/** The base of the recorder and the player. A stage has one at a time, between its input devices and its steps. */
export abstract class RecordingDriver implements InputFeed {
  protected readonly runtime: Runtime;
  protected readonly input: InputSystem;
  readonly #signal: AbortSignal;
  #inStep = false;

  /** Ends the stage's recording or replay, if it has one. */
  static clear(runtime: Runtime): void {
    const feed = runtime.existing(InputSystem)?.feed;
    if (feed instanceof RecordingDriver) feed.end();
  }

  constructor(runtime: Runtime) {
    RecordingDriver.clear(runtime);
    this.runtime = runtime;
    this.#signal = runtime.signal;
    this.input = runtime.system(InputSystem);
    this.input.feed = this;
  }

  get running(): boolean {
    return this.input.feed === this && !this.#signal.aborted;
  }

  next(): InputFrame {
    this.#inStep = true;
    return this.frame();
  }

  stepped(): void {
    if (!this.#inStep) return;
    this.#inStep = false;
    this.afterStep();
  }

  /** A restart or restore from inside a step is part of the game, and happens again in a replay. */
  rewound(restarting: boolean): void {
    if (!this.#inStep) this.interrupted(restarting);
  }

  end(): void {
    if (this.running) this.input.feed = null;
  }

  /**
   * Called between steps, with all changes committed and no download pending: the only time when hashes are comparable.
   */
  abstract stalled(): boolean;

  protected abstract frame(): InputFrame;

  protected afterStep(): void {}

  /** Called when the stage is restarted or restored from outside a step. */
  protected abstract interrupted(restarting: boolean): void;
}
