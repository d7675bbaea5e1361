import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import type { PathProgress } from './path-progress.js';
import { pathsPart } from './scene-path.js';

/** One racer's score. Times are the stage's, in seconds. */
export interface Progress {
  readonly distance: number;
  readonly offset: number;
  readonly lost: boolean;
  /** The laps that it has completed. */
  readonly laps: number;
  readonly start: number;
  readonly lapStart: number;
  readonly bestLap: number;
  readonly finish: number | null;
}

export const NOT_STARTED: Progress = {
  distance: 0,
  offset: 0,
  lost: false,
  laps: 0,
  start: 0,
  lapStart: 0,
  bestLap: 0,
  finish: null,
};

/** Holds the score of each `<path-progress>`, and brings it up to date after bodies have moved. */
export class ProgressSystem implements System {
  static readonly id = 'progress';
  all = new Map<PathProgress, Progress>();
  readonly #runtime: Runtime;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  report(): void {
    pathsPart.value?.advanceAll(this.#runtime);
  }

  save(): ReadonlyMap<PathProgress, Progress> {
    return new Map(this.all);
  }

  load(state?: ReadonlyMap<PathProgress, Progress>): void {
    this.all = new Map(state);
  }
}
