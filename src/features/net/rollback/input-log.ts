/** One player's input, a block of bytes for each frame, with no gaps. */
export class InputLog {
  /** True once the player has left, after which no input is added. */
  ended = false;
  #first = 0;
  #inputs: Uint8Array[] = [];

  /** The oldest frame that is still kept. */
  get first(): number {
    return this.#first;
  }

  /** The total number of frames, including those that have been discarded. */
  get count(): number {
    return this.#first + this.#inputs.length;
  }

  get last(): Uint8Array | undefined {
    return this.#inputs.at(-1);
  }

  at(frame: number): Uint8Array | undefined {
    return this.#inputs[frame - this.#first];
  }

  from(frame: number): Uint8Array[] {
    return this.#inputs.slice(frame - this.#first);
  }

  add(input: Uint8Array): void {
    this.#inputs.push(input);
  }

  endAt(count: number): void {
    this.#inputs = this.#inputs.slice(0, count - this.#first);
    this.ended = true;
  }

  /** Discards old frames. The last input is always kept, since predictions are made from it. */
  forgetBefore(frame: number): void {
    const spent = Math.min(frame, this.count - 1) - this.#first;
    if (spent <= 0) return;
    this.#inputs.splice(0, spent);
    this.#first += spent;
  }
}
