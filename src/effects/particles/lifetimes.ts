/** Deaths are counted in slices of time, this many a second. */
const SLICES = 240;
/** In slices. A life that ends on a step must end at that step, whatever the rounding. */
const ROUNDING = 1e-4;

/** Counts the living without looking at each of them. */
export class Lifetimes {
  alive = 0;
  /** The last slice whose deaths have been counted. */
  now: number;
  /** A ring of the coming slices, as long as the longest life. */
  #deaths = new Int32Array(2 * SLICES);

  constructor(time: number) {
    this.now = Math.floor(time * SLICES + ROUNDING);
  }

  /** @returns The slice in which they die. */
  add(death: number, count: number): number {
    const slice = Math.max(this.now + 1, Math.ceil(death * SLICES - ROUNDING));
    if (slice - this.now > this.#deaths.length) this.#grow(2 * (slice - this.now));
    this.#deaths[slice % this.#deaths.length] += count;
    this.alive += count;
    return slice;
  }

  advance(time: number): void {
    const deaths = this.#deaths;
    for (const last = Math.floor(time * SLICES + ROUNDING); this.now < last;) {
      this.alive -= deaths[++this.now % deaths.length];
      deaths[this.now % deaths.length] = 0;
    }
  }

  #grow(slices: number): void {
    const old = this.#deaths;
    this.#deaths = new Int32Array(slices);
    for (let slice = this.now + 1; slice <= this.now + old.length; slice++)
      this.#deaths[slice % slices] = old[slice % old.length];
  }
}
