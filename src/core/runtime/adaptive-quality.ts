/** A frame longer than this many seconds is late. The limit is 45 fps, so that a 50 Hz screen counts as on time. */
const LATE = 1 / 45;
/** Frames are judged in samples of at least this many frames and seconds. */
const SAMPLE = { frames: 8, seconds: 1 };
/** The fraction of a sample's frames that is ignored, longest first, because lower quality cannot fix a stall. */
const STALLS = 0.1;
/** Two frame times within this ratio count as equal. */
const ALIKE = 1.2;
/** Seconds of on-time frames before a better level is tried. The delay grows each time that the attempt fails. */
const PATIENCE = { least: 4, growth: 3, most: 600 };
/** Seconds of on-time frames that confirm a level, or the end of a slow period. */
const PROOF = 20;

/**
 * Finds the highest quality (level 0 is the best) at which frames are on time. Vsync hides how much time a frame had to
 * spare, so the only way to raise the quality is to try it.
 */
export class AdaptiveQuality {
  level = 0;
  readonly #worst: number;
  #sample: number[] = [];
  #seconds = 0;
  /** The level and frame time at which the current run of late samples began. */
  #descent: { readonly level: number; readonly pace: number } | null = null;
  /** A late frame time that even the worst level had, as when a battery saver or the game's own script is the cause. */
  #accepted = 0;
  /** Seconds since the level changed or frames were late, and seconds since they were slower than `LATE_SECONDS`. */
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
