import { AdaptiveQuality } from './adaptive-quality.js';

/** How much of each cosmetic thing a stage can afford, as shares from 0 to 1. The simulation never reads it. */
export interface QualityBudget {
  /** Of the picture's width and height in pixels. */
  readonly resolution: number;
  /** Of a shadow map's width and height: 1, 0.5 or 0.25. */
  readonly shadows: number;
  /** Of the counts of debris, particles and the like. */
  readonly effects: number;
}

/** What `quality="auto"` goes down through. No step needs another shader. */
const STEPS: readonly QualityBudget[] = [
  { resolution: 1, shadows: 1, effects: 1 },
  { resolution: 0.85, shadows: 1, effects: 0.75 },
  { resolution: 0.7, shadows: 0.5, effects: 0.5 },
  { resolution: 0.6, shadows: 0.5, effects: 0.35 },
  { resolution: 0.5, shadows: 0.25, effects: 0.25 },
];
const FIXED = { low: { ...STEPS[0], shadows: 0.5 }, high: STEPS[0] };

interface Settings {
  readonly quality: 'auto' | 'low' | 'high';
  readonly manual: boolean;
}

/** Turns a stage's `quality` and the pace of its frames into a budget. */
export class Quality {
  readonly #stage: Settings;
  readonly #adaptive = new AdaptiveQuality(STEPS.length - 1);

  constructor(stage: Settings) {
    this.#stage = stage;
  }

  /** It may be another in the next frame. An outside clock need not be real time, so a manual stage has it all. */
  get budget(): QualityBudget {
    const { quality, manual } = this.#stage;
    return quality === 'auto' ? STEPS[manual ? 0 : this.#adaptive.level] : FIXED[quality];
  }

  /** A picture took this long, from its animation frame to the next. Tells whether the budget has changed. */
  pace(seconds: number): boolean {
    const { budget } = this;
    if (this.#stage.quality === 'auto') this.#adaptive.frame(seconds);
    return budget !== this.budget;
  }
}
