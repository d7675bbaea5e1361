import { AdaptiveQuality } from './adaptive-quality.js';

/** How much cosmetic detail a stage can afford, as fractions from 0 to 1. The simulation never reads it. */
export interface QualityBudget {
  /** Scales the picture's width and height in pixels. */
  readonly resolution: number;
  /** Scales a shadow map's width and height: 1, 0.5 or 0.25. */
  readonly shadows: number;
  /** Scales the counts of debris, particles and the like. */
  readonly effects: number;
}

/** The levels of `quality="auto"`, best first. No level needs a different shader. */
const LEVELS: readonly QualityBudget[] = [
  { resolution: 1, shadows: 1, effects: 1 },
  { resolution: 0.85, shadows: 1, effects: 0.75 },
  { resolution: 0.7, shadows: 0.5, effects: 0.5 },
  { resolution: 0.6, shadows: 0.5, effects: 0.35 },
  { resolution: 0.5, shadows: 0.25, effects: 0.25 },
];
const FIXED = { low: { ...LEVELS[0], shadows: 0.5 }, high: LEVELS[0] };

interface Settings {
  readonly quality: 'auto' | 'low' | 'high';
  readonly manual: boolean;
}

/** Turns a stage's `quality` and its frame times into a budget. */
export class Quality {
  readonly #stage: Settings;
  readonly #adaptive = new AdaptiveQuality(LEVELS.length - 1);

  constructor(stage: Settings) {
    this.#stage = stage;
  }

  /**
   * The current budget, which may change each frame. In `auto`, a manual stage gets the best, as its clock need not be
   * real time.
   */
  get budget(): QualityBudget {
    const { quality, manual } = this.#stage;
    return quality === 'auto' ? LEVELS[manual ? 0 : this.#adaptive.level] : FIXED[quality];
  }

  /** Records the time from a drawn frame to the next animation frame. Returns true if the budget changed. */
  pace(seconds: number): boolean {
    const { budget } = this;
    if (this.#stage.quality === 'auto') this.#adaptive.frame(seconds);
    return budget !== this.budget;
  }
}
