import { number } from '../../core/attributes/parsers.js';
import { formatValue } from '../../core/diagnostics/problems.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { RecordingPlayer } from './player.js';
import type { Desync, Playback } from './recordings.js';

/** A long seek yields after this many steps, so that the page can draw and handle events. */
const STEPS_AT_A_TIME = 120;

/** A page's controls for one replay. They do nothing once it has ended. */
export class PlaybackControls implements Playback {
  readonly #runtime: Runtime;
  readonly #player: RecordingPlayer;
  #target: number | null = null;
  #seekDone = Promise.resolve();

  constructor(runtime: Runtime, player: RecordingPlayer) {
    this.#runtime = runtime;
    this.#player = player;
  }

  get length(): number {
    return this.#player.length;
  }

  get position(): number {
    return this.#player.position;
  }

  get seeking(): boolean {
    return this.#target !== null;
  }

  get desync(): Desync | null {
    return this.#player.desync;
  }

  get forgery(): string | null {
    return this.#player.forgery;
  }

  pause(): void {
    this.#player.setPaused(true);
  }

  play(): void {
    if ((this.#target ?? this.position) === this.length) void this.seek(0);
    this.#player.setPaused(false);
  }

  seek(position: number): Promise<void> {
    const wanted = position === Infinity ? this.length : number().parse(position);
    if (wanted === undefined) {
      const { problems, stage } = this.#runtime;
      problems.report(stage, {
        text: `playback.seek(${formatValue(position)}): expected a number; ignoring the call.`,
      });
      return this.#seekDone;
    }
    const idle = !this.seeking;
    this.#target = Math.min(Math.max(Math.round(wanted), 0), this.length);
    // The call may come from inside a step or a frame, where no step can be taken.
    if (idle) this.#seekDone = Promise.resolve().then(() => this.#runSeek());
    return this.#seekDone;
  }

  stop(): void {
    this.#player.end();
  }

  async #runSeek(): Promise<void> {
    const player = this.#player;
    const { loading } = this.#runtime;
    try {
      while (player.running && this.#target !== null && this.#target !== player.position) {
        const moved = player.fastForward(this.#target, STEPS_AT_A_TIME);
        if (this.#target === player.position) break;
        if (!moved) await loading.settled();
        await new Promise((resolve) => setTimeout(resolve));
      }
    } finally {
      this.#target = null;
    }
  }
}
