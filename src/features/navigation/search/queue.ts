/** A binary heap. It gives the item with the least `key` first. */
export class PriorityQueue<T extends { readonly key: number }> {
  readonly #items: T[] = [];

  /** Infinity if it is empty. */
  get least(): number {
    return this.#items.length ? this.#items[0].key : Infinity;
  }

  push(item: T): void {
    const items = this.#items;
    let at = items.length;
    for (let parent = (at - 1) >> 1; at && items[parent].key > item.key; parent = (at - 1) >> 1) {
      items[at] = items[parent];
      at = parent;
    }
    items[at] = item;
  }

  pop(): T | undefined {
    const items = this.#items;
    const first = items[0];
    const last = items.pop();
    if (!last || !items.length) return last;
    let at = 0;
    for (let child = 1; child < items.length; child = 2 * at + 1) {
      if (child + 1 < items.length && items[child + 1].key < items[child].key) child++;
      if (items[child].key >= last.key) break;
      items[at] = items[child];
      at = child;
    }
    items[at] = last;
    return first;
  }
}
