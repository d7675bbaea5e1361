import type { HybridStage } from '../../stage/hybrid-stage.js';

export const MAX_SAMPLES = 120;

/** The milliseconds of one frame: since the previous frame, in fixed steps, and in drawing. */
export type FrameSample = Readonly<Record<'total' | 'steps' | 'draw', number>>;

/** Records how long the most recent frames took. */
export class FrameSampler {
  samples: readonly FrameSample[] = [];
  readonly #stage: HybridStage;
  #previous: { time: number; tick: number } | null = null;

  constructor(stage: HybridStage) {
    this.#stage = stage;
  }

  /** Call it after each frame. Reading `stage.stats` takes time, so pass false while the chart is hidden. */
  sample(enabled: boolean): void {
    const previous = this.#previous;
    const now = (this.#previous = enabled ? { time: performance.now(), tick: this.#stage.tick } : null);
    if (!previous || !now) return;
    const { stepMs, drawMs } = this.#stage.stats;
    const steps = stepMs * Math.max(0, now.tick - previous.tick);
    this.samples = [...this.samples.slice(1 - MAX_SAMPLES), { total: now.time - previous.time, steps, draw: drawMs }];
  }
}
