/** Swaps a value with the one that it replaced, so each call undoes the previous call. */
type Swap = () => void;

const MAX_UNDO_STEPS = 256;

/** Undo and redo. It stores changes and not whole states, so a step costs no more than its edit. */
export class History {
  readonly done: Swap[][] = [];
  readonly undone: Swap[][] = [];
  /** Increases with every change, undo and redo. */
  version = 0;
  #open: Swap[] | null = null;

  /** Writes a field, or an item of a list, inside a `step`. */
  put<T extends object, Key extends keyof T>(holder: T, key: Key, value: T[Key]): void {
    const swap = (): void => {
      const previous = holder[key];
      if (value === undefined) (holder as unknown[]).pop();
      else holder[key] = value;
      value = previous;
      this.version++;
    };
    swap();
    this.#open?.push(swap);
  }

  /** Runs `edit` as one undo step, or as part of the open step. If it throws, its changes are reverted. */
  step<T>(edit: () => T): T {
    const outer = this.#open;
    const swaps = (this.#open = outer ?? []);
    const start = swaps.length;
    try {
      return edit();
    } catch (error) {
      for (const swap of swaps.splice(start).reverse()) swap();
      throw error;
    } finally {
      this.#open = outer;
      if (!outer && swaps.length) {
        if (this.done.push(swaps) > MAX_UNDO_STEPS) this.done.shift();
        this.undone.length = 0;
      }
    }
  }

  /** Moves the last step from `done` to `undone`, or back, and returns whether there was one. */
  move(from: Swap[][], to: Swap[][]): boolean {
    if (this.#open) throw new Error('MeshBuilder: undo() and redo() cannot be called inside edit().');
    const swaps = from.pop();
    if (!swaps) return false;
    to.push(swaps.reverse());
    for (const swap of swaps) swap();
    return true;
  }
}
