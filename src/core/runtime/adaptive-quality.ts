/** A frame longer than this many seconds is late. The limit is 45 fps, so that a 50 Hz screen counts as on time. */
const LATE_SECONDS = 1 / 45;
/** Frames are judged in samples of at least this many frames and seconds. */
const SAMPLE = { frames: 8, seconds: 1 };
/** The fraction of a sample's frames that is ignored, longest first, because lower quality cannot fix a stall. */
const STALL_FRACTION = 0.1;
/** Two frame times within this ratio count as equal. */
const SAME_RATIO = 1.2;
/** Seconds of on-time frames before a better level is tried. The delay grows each time that the attempt fails. */
const BACKOFF = { min: 4, growth: 3, max: 600 };
/** Seconds of on-time frames that confirm a level, or the end of a slow period. */
const STABLE_SECONDS = 20;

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
  #descent: { readonly level: number; readonly frameTime: number } | null = null;
  /** A late frame time that even the worst level had, as when a battery saver or the game's own script is the cause. */
  #acceptedFrameTime = 0;
  /** Seconds since the level changed or frames were late, and seconds since they were slower than `LATE_SECONDS`. */
  #stableSeconds = 0;
  #fastSeconds = 0;
  #backoff = BACKOFF.min;
  #probing = false;

  constructor(worst: number) {
    this.#worst = worst;
  }

  frame(seconds: number): void {
    const sample = this.#sample;
    sample.push(seconds);
    this.#seconds += seconds;
    if (sample.length < SAMPLE.frames || this.#seconds < SAMPLE.seconds) return;
    const usual = sample.sort((a, b) => a - b).slice(0, -Math.ceil(sample.length * STALL_FRACTION));
    const total = usual.reduce((sum, one) => sum + one);
    const frameTime = total / usual.length;
    this.#sample = [];
    this.#seconds = 0;
    this.#fastSeconds = frameTime > LATE_SECONDS ? 0 : this.#fastSeconds + total;
    if (this.#fastSeconds > STABLE_SECONDS) this.#acceptedFrameTime = 0;
    if (frameTime > Math.max(LATE_SECONDS, this.#acceptedFrameTime * SAME_RATIO)) this.#lower(frameTime);
    else this.#onTime(total);
  }

  #lower(frameTime: number): void {
    if (this.#probing) this.#backoff = Math.min(this.#backoff * BACKOFF.growth, BACKOFF.max);
    this.#probing = false;
    this.#stableSeconds = 0;
    const descent = (this.#descent ??= { level: this.level, frameTime });
    if (this.level < this.#worst) {
      this.level++;
      return;
    }
    if (frameTime * SAME_RATIO > descent.frameTime) this.level = descent.level;
    this.#acceptedFrameTime = frameTime;
    this.#descent = null;
  }

  #onTime(seconds: number): void {
    this.#descent = null;
    this.#stableSeconds += seconds;
    if (this.#probing && this.#stableSeconds > STABLE_SECONDS) {
      this.#probing = false;
      this.#backoff = BACKOFF.min;
    }
    if (!this.level || this.#stableSeconds < this.#backoff) return;
    this.level--;
    this.#stableSeconds = 0;
    this.#probing = true;
  }
}
