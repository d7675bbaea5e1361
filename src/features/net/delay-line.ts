/** Past this many the oldest go, since a stage that is not being advanced takes none out. */
const MOST_WAITING = 1024;

/** Holds things until their time has come, in the order in which they were added. */
export class DelayLine<T> {
  readonly #waiting: { readonly item: T; readonly due: number }[] = [];
  #now = 0;

  add(item: T, seconds: number): void {
    if (this.#waiting.push({ item, due: this.#now + seconds }) > MOST_WAITING) this.#waiting.shift();
  }

  /** Lets time pass, and gives what is due. */
  pass(seconds: number): T[] {
    this.#now += seconds;
    const early = this.#waiting.findIndex(({ due }) => due > this.#now);
    return this.#waiting.splice(0, early < 0 ? Infinity : early).map(({ item }) => item);
  }
}
