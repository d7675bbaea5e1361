/** Union-find over the numbers from 0 up to `size`. */
export class DisjointSets {
  readonly #parents: Int32Array;

  constructor(size: number) {
    this.#parents = new Int32Array(size).fill(-1);
  }

  /** The member that represents the set of `member`. */
  find(member: number): number {
    const parents = this.#parents;
    let root = member;
    while (parents[root] >= 0) root = parents[root];
    for (let at = member; at !== root;) {
      const next = parents[at];
      parents[at] = root;
      at = next;
    }
    return root;
  }

  join(a: number, b: number): void {
    const [first, second] = [this.find(a), this.find(b)];
    if (first !== second) this.#parents[Math.max(first, second)] = Math.min(first, second);
  }

  /** Groups items by the set that each belongs to. */
  group<T>(items: Iterable<T>, memberOf: (item: T) => number): Map<number, T[]> {
    const groups = new Map<number, T[]>();
    for (const item of items) {
      const root = this.find(memberOf(item));
      if (!groups.get(root)?.push(item)) groups.set(root, [item]);
    }
    return groups;
  }
}
