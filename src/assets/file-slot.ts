import type { KitElement } from '../core/element.js';
import { causeOf } from '../core/problems.js';
import { Cache, type Lease } from './cache.js';

export interface Loaded<T> {
  value: T | null;
  failure: string | null;
  /** Parts that are missing from a file that is still usable. */
  readonly flaws: string[];
  freed: boolean;
  done: Promise<void>;
}

const sharers = new WeakMap<object, () => Lease<unknown> | null>();

/** Keeps a loaded file from being freed, for what outlives the element that named it. Null for anything else. */
export function keepLoaded(file: object | null): Lease<unknown> | null {
  return (file && sharers.get(file)?.()) ?? null;
}

/** Has `keepLoaded` of a part of a file keep the file. */
export function shareFile(part: object, file: object): void {
  sharers.set(part, () => keepLoaded(file));
}

/** One kind of file. All who name the same address share one download and one copy. */
export class FileKind<T> {
  readonly #load: (url: URL, flaws: string[]) => Promise<T>;
  readonly #free: (value: T) => void;
  readonly #cache = new Cache<Loaded<T>>((file) => {
    file.freed = true;
    if (file.value) this.#free(file.value);
  });

  constructor(load: (url: URL, flaws: string[]) => Promise<T>, free: (value: T) => void) {
    this.#load = load;
    this.#free = free;
  }

  take(address: string, base: string): Lease<Loaded<T>> {
    const url = URL.canParse(address, base) ? new URL(address, base) : null;
    return this.#cache.take(url?.href ?? address, () => {
      const file: Loaded<T> = { value: null, failure: null, flaws: [], freed: false, done: Promise.resolve() };
      file.done = (url ? this.#load(url, file.flaws) : Promise.reject(new Error('that is not an address'))).then(
        (value) => {
          if (file.freed) this.#free(value);
          else file.value = value;
          if (value instanceof Object) sharers.set(value, () => this.take(address, base));
        },
        (error: unknown) => {
          file.failure = causeOf(error);
          file.flaws.length = 0;
        },
      );
      return file;
    });
  }
}

/** The file that one attribute of one element names. The last address wins. */
export class FileSlot<T> {
  readonly #element: KitElement;
  readonly #attribute: string;
  readonly #kind: FileKind<T>;
  #address: string | null = null;
  #lease: Lease<Loaded<T>> | null = null;
  #endLoading: (() => void) | null = null;

  /** When the file arrives or fails, the element is edited under the attribute's name. */
  constructor(element: KitElement, attribute: string, kind: FileKind<T>) {
    this.#element = element;
    this.#attribute = attribute;
    this.#kind = kind;
  }

  get value(): T | null {
    return this.#lease?.value.value ?? null;
  }

  /** Named, and neither here nor failed. */
  get pending(): boolean {
    const file = this.#lease?.value;
    return file !== undefined && file.value === null && file.failure === null;
  }

  /** Loads another file or, given null, gives up this one. */
  point(address: string | null): void {
    if (address === this.#address) return;
    this.#address = address;
    const [oldLease, endOld] = [this.#lease, this.#endLoading];
    const lease = (this.#lease = address === null ? null : this.#kind.take(address, this.#element.baseURI));
    this.#endLoading = lease && this.#element.runtime.loading.begin();
    oldLease?.release();
    endOld?.();
    void lease?.value.done.then(() => {
      if (lease === this.#lease) this.#arrive(lease.value);
    });
  }

  #arrive({ failure, flaws }: Loaded<T>): void {
    const element = this.#element;
    const { member } = element;
    const end = this.#endLoading;
    const about = { attribute: this.#attribute, value: this.#address };
    member.edit(this.#attribute);
    for (const flaw of flaws) member.report({ ...about, text: `${flaw}.` });
    if (failure !== null) {
      member.report({ ...about, text: `could not be loaded: ${failure}.` });
      element.dispatchEvent(new CustomEvent('error', { detail: { attribute: this.#attribute, message: failure } }));
    } else if (this.#attribute === 'src') {
      member.runtime?.members.apply();
      element.dispatchEvent(new CustomEvent('load'));
    }
    end?.();
  }
}
