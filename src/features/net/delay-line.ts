/** Beyond this count the oldest items are dropped, since a stage that is not advancing never empties the queue. */
const MAX_QUEUED = 1024;

/** A first-in, first-out queue that delays each item. */
export class DelayLine<T> {
  readonly #waiting: { readonly item: T; readonly due: number }[] = [];
  #now = 0;

  add(item: T, seconds: number): void {
    if (this.#waiting.push({ item, due: this.#now + seconds }) > MAX_QUEUED) this.#waiting.shift();
  }

  /** Advances the time, and returns the items that are due. */
  advance(seconds: number): T[] {
    this.#now += seconds;
    const early = this.#waiting.findIndex(({ due }) => due > this.#now);
    return this.#waiting.splice(0, early < 0 ? Infinity : early).map(({ item }) => item);
  }
}
