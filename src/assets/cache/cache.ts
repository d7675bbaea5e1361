/** One reference to a reference-counted value. */
export interface Lease<T> {
  readonly value: T;
  /** A second call does nothing. */
  release(): void;
}

interface Entry<T> {
  readonly value: T;
  users: number;
  /** Shared by all its leases, since a scene may hold thousands. */
  readonly onRelease: () => void;
}

/** A reference-counted cache, shared across the page. A value is freed when its last lease is released. */
export class Cache<T> {
  readonly #entries = new Map<unknown, Entry<T>>();
  readonly #free: (value: T) => void;

  constructor(free: (value: T) => void) {
    this.#free = free;
  }

  acquire(key: unknown, create: () => T): Lease<T> {
    const entry = this.#entries.get(key) ?? this.#add(key, create());
    entry.users++;
    return new CacheLease(entry.value, entry.onRelease);
  }

  #add(key: unknown, value: T): Entry<T> {
    const onRelease = (): void => {
      if (--entry.users) return;
      this.#entries.delete(key);
      this.#free(value);
    };
    const entry = { value, users: 0, onRelease };
    this.#entries.set(key, entry);
    return entry;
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
