const FIRST_SPACING = 300;
const MAX_BOOKMARKS = 32;

/** Snapshots along a replay, for seeking. Their spacing grows as it plays, so that their number is bounded. */
export class Bookmarks<T extends { readonly position: number }> {
  /** Sorted by position. */
  #all: T[] = [];
  #spacing = FIRST_SPACING;

  isDue(position: number): boolean {
    return position >= (this.#all.at(-1)?.position ?? 0) + this.#spacing;
  }

  add(bookmark: T): void {
    if (this.#all.push(bookmark) < MAX_BOOKMARKS) return;
    this.#all = this.#all.filter((_, i) => i % 2);
    this.#spacing *= 2;
  }

  /** The last one at or before a position. */
  before(position: number): T | undefined {
    return this.#all.findLast((bookmark) => bookmark.position <= position);
  }
}
