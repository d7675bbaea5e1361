/** One reference to a reference-counted value. */
export interface Lease<T> {
  readonly value: T;
  /** A second call does nothing. */
  release(): void;
}

/** A reference-counted cache, shared across the page. A value is freed when its last lease is released. */
export class Cache<T> {
  readonly #entries = new Map<unknown, { readonly value: T; users: number }>();
  readonly #free: (value: T) => void;

  constructor(free: (value: T) => void) {
    this.#free = free;
  }

  acquire(key: unknown, make: () => T): Lease<T> {
    const entry = this.#entries.get(key) ?? { value: make(), users: 0 };
    this.#entries.set(key, entry);
    entry.users++;
    return new Share(entry.value, () => {
      if (--entry.users) return;
      this.#entries.delete(key);
      this.#free(entry.value);
    });
  }
}

class Share<T> implements Lease<T> {
  readonly value: T;
  #giveUp: (() => void) | null;

  constructor(value: T, giveUp: () => void) {
    this.value = value;
    this.#giveUp = giveUp;
  }

  release(): void {
    this.#giveUp?.();
    this.#giveUp = null;
  }
}
