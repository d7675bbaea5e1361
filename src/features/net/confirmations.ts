/** Promises that resolve to true when a frame becomes final, or to false when a rollback undoes it. */
export class Confirmations {
  #waiting: { readonly frame: number; readonly resolve: (confirmed: boolean) => void }[] = [];
  /** The frames before this one are final. */
  #final = 0;

  /** Resolves to false for a frame that is already final, since a rollback may resimulate it. */
  of(frame: number): Promise<boolean> {
    if (frame < this.#final) return Promise.resolve(false);
    return new Promise((resolve) => this.#waiting.push({ frame, resolve }));
  }

  /** Marks the frames before `frame` as final. */
  confirm(frame: number): void {
    this.#final = Math.max(this.#final, frame);
    this.#settle((each) => each < frame, true);
  }

  /** Marks the frames from `frame` on as undone. */
  rewind(frame: number): void {
    this.#settle((each) => each >= frame, false);
  }

  #settle(applies: (frame: number) => boolean, confirmed: boolean): void {
    for (const { frame, resolve } of this.#waiting) if (applies(frame)) resolve(confirmed);
    this.#waiting = this.#waiting.filter(({ frame }) => !applies(frame));
  }
}
