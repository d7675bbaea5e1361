/** Seconds for a frame that count as late: under 45 a second, so that a 50 Hz screen is on time. */
const LATE = 1 / 45;
/** Frames are judged together, once there are this many of them and of their seconds. */
const SAMPLE = { frames: 8, seconds: 1 };
/** The share of a sample's frames, its longest, that is left out: no budget cures a stall. */
const STALLS = 0.1;
/** Two paces within this ratio are the same. */
const ALIKE = 1.2;
/** Seconds on time before it tries a better level, and how that grows each time that the try fails. */
const PATIENCE = { least: 4, growth: 3, most: 600 };
/** Seconds on time that prove a level, or that a slow spell is over. */
const PROOF = 20;

/**
 * Finds the best level, 0 being the best of all, at which frames are on time. A screen's refresh hides how much time a
 * frame had to spare, so the only way up is to try.
 */
export class AdaptiveQuality {
  level = 0;
  readonly #worst: number;
  #sample: number[] = [];
  #seconds = 0;
  /** Where the run of late samples began. */
  #descent: { readonly level: number; readonly pace: number } | null = null;
  /** A late pace that even the worst level had, as when a battery saver or the game's own script sets it. */
  #accepted = 0;
  /** Seconds since the level changed or frames were late, and since they were slower than `LATE`. */
  #calm = 0;
  #quick = 0;
  #patience = PATIENCE.least;
  #trying = false;

  constructor(worst: number) {
    this.#worst = worst;
  }

  frame(seconds: number): void {
    const sample = this.#sample;
    sample.push(seconds);
    this.#seconds += seconds;
    if (sample.length < SAMPLE.frames || this.#seconds < SAMPLE.seconds) return;
    const usual = sample.sort((a, b) => a - b).slice(0, -Math.ceil(sample.length * STALLS));
    const total = usual.reduce((sum, one) => sum + one);
    const pace = total / usual.length;
    this.#sample = [];
    this.#seconds = 0;
    this.#quick = pace > LATE ? 0 : this.#quick + total;
    if (this.#quick > PROOF) this.#accepted = 0;
    if (pace > Math.max(LATE, this.#accepted * ALIKE)) this.#lower(pace);
    else this.#rest(total);
  }

  #lower(pace: number): void {
    if (this.#trying) this.#patience = Math.min(this.#patience * PATIENCE.growth, PATIENCE.most);
    this.#trying = false;
    this.#calm = 0;
    const descent = (this.#descent ??= { level: this.level, pace });
    if (this.level < this.#worst) {
      this.level++;
      return;
    }
    if (pace * ALIKE > descent.pace) this.level = descent.level;
    this.#accepted = pace;
    this.#descent = null;
  }

  #rest(seconds: number): void {
    this.#descent = null;
    this.#calm += seconds;
    if (this.#trying && this.#calm > PROOF) {
      this.#trying = false;
      this.#patience = PATIENCE.least;
    }
    if (!this.level || this.#calm < this.#patience) return;
    this.level--;
    this.#calm = 0;
    this.#trying = true;
  }
}
