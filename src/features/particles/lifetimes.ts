/** Deaths are counted in time slices, this many per second. */
const SLICES = 240;
/** A tolerance, in slices, so that a lifetime that ends exactly on a step does so despite rounding error. */
const ROUNDING = 1e-4;

/** Counts live particles without visiting each one. */
export class Lifetimes {
  alive = 0;
  /** The last slice whose deaths have been counted. */
  now: number;
  /** Deaths by slice. The map is sparse, so long lifetimes cost no extra memory. */
  readonly #deaths = new Map<number, number>();

  constructor(time: number) {
    this.now = Math.floor(time * SLICES + ROUNDING);
  }

  /** @returns The slice in which they die. */
  add(death: number, count: number): number {
    const slice = Math.max(this.now + 1, Math.ceil(death * SLICES - ROUNDING));
    this.#deaths.set(slice, (this.#deaths.get(slice) ?? 0) + count);
    this.alive += count;
    return slice;
  }

  advance(time: number): void {
    const deaths = this.#deaths;
    for (const last = Math.floor(time * SLICES + ROUNDING); this.now < last;) {
      this.alive -= deaths.get(++this.now) ?? 0;
      deaths.delete(this.now);
    }
  }
}
