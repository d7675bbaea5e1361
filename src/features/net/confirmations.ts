/** Tells those who ask whether the frame that they ran in became final, or was taken back by a rollback. */
export class Confirmations {
  #waiting: { readonly frame: number; readonly resolve: (stands: boolean) => void }[] = [];
  /** The frames before this one are final. */
  #final = 0;

  /** A rollback may run a final frame again, and that is no second time. */
  of(frame: number): Promise<boolean> {
    if (frame < this.#final) return Promise.resolve(false);
    return new Promise((resolve) => this.#waiting.push({ frame, resolve }));
  }

  /** The frames before this one can no longer change. */
  confirm(frame: number): void {
    this.#final = Math.max(this.#final, frame);
    this.#settle((each) => each < frame, true);
  }

  /** The frames from this one on will run again. */
  rewind(frame: number): void {
    this.#settle((each) => each >= frame, false);
  }

  #settle(applies: (frame: number) => boolean, stands: boolean): void {
    for (const { frame, resolve } of this.#waiting) if (applies(frame)) resolve(stands);
    this.#waiting = this.#waiting.filter(({ frame }) => !applies(frame));
  }
}
