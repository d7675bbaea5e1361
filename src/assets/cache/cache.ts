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

  acquire(key: unknown, create: () => T): Lease<T> {
    const entry = this.#entries.get(key) ?? { value: create(), users: 0 };
    this.#entries.set(key, entry);
    entry.users++;
    return new CacheLease(entry.value, () => {
      if (--entry.users) return;
      this.#entries.delete(key);
      this.#free(entry.value);
    });
  }
}

class CacheLease<T> implements Lease<T> {
  readonly value: T;
  #onRelease: (() => void) | null;

  constructor(value: T, onRelease: () => void) {
    this.value = value;
    this.#onRelease = onRelease;
  }

  release(): void {
    this.#onRelease?.();
    this.#onRelease = null;
  }
}
