/** Deaths are counted in slices of time, this many a second. */
const SLICES = 240;
/** In slices. A life that ends on a step must end at that step, whatever the rounding. */
const ROUNDING = 1e-4;

/** Counts the living without looking at each of them. */
export class Lifetimes {
  alive = 0;
  /** The last slice whose deaths have been counted. */
  now: number;
  /** By slice. Only those that have any take room, however long a life is. */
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
