/** One seat's input, a block of bytes for each frame, with no gaps. It is null for a frame in which the seat is empty. */
export class InputLog {
  /** True while the seat is empty, so that there is no input to wait for. */
  ended = false;
  #first = 0;
  #inputs: (Uint8Array | null)[] = [];

  /** The oldest frame that is still kept. */
  get first(): number {
    return this.#first;
  }

  /** The total number of frames, including those that have been discarded. */
  get count(): number {
    return this.#first + this.#inputs.length;
  }

  get last(): Uint8Array | null | undefined {
    return this.#inputs.at(-1);
  }

  /** Undefined for input that has yet to arrive. */
  at(frame: number): Uint8Array | null | undefined {
    if (frame < this.count) return this.#inputs[frame - this.#first];
    return this.ended ? null : undefined;
  }

  from(frame: number): (Uint8Array | null)[] {
    return this.#inputs.slice(frame - this.#first);
  }

  add(input: Uint8Array | null): void {
    this.#inputs.push(input);
  }

  /** Gives it exactly this many frames. Any that it adds are empty. */
  resize(count: number): void {
    while (this.count < count) this.#inputs.push(null);
    this.#inputs.length = count - this.#first;
  }

  /** Discards old frames. The last input is always kept, since predictions are made from it. */
  forgetBefore(frame: number): void {
    const spent = Math.min(frame, this.count - 1) - this.#first;
    if (spent <= 0) return;
    this.#inputs.splice(0, spent);
    this.#first += spent;
  }
}
