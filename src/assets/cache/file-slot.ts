import { causeOf } from '../../core/diagnostics/problems.js';
import type { KitElement } from '../../core/elements/element.js';
import { Cache, type Lease } from './cache.js';
import { FailedFiles } from './failed-files.js';

/** One attempt to load a file. */
export interface LoadAttempt<T> {
  value: T | null;
  failure: string | null;
  /** Parts that are missing from a file that is still usable. */
  readonly missingParts: string[];
  freed: boolean;
  done: Promise<void>;
}

const leaseFactories = new WeakMap<object, () => Lease<unknown> | null>();

/** Leases a loaded file, for a user that outlives the element that loaded it. Returns null for any other value. */
export function keepLoaded(file: object | null): Lease<unknown> | null {
  return (file && leaseFactories.get(file)?.()) ?? null;
}

/** Makes `keepLoaded(part)` lease the file that contains the part. */
export function shareFile(part: object, file: object): void {
  leaseFactories.set(part, () => keepLoaded(file));
}

export function isPending({ value, failure }: LoadAttempt<unknown>): boolean {
  return value === null && failure === null;
}

/** Whether a file failed, or a file that it refers to, such as an image, did. */
export function isIncomplete({ value, failure, missingParts }: LoadAttempt<unknown>): boolean {
  return value === null ? failure !== null : missingParts.some((warning) => warning.includes('could not be loaded'));
}

/** The latest attempt for a URL. It stays loaded while the URL has any user, even one whose own attempt failed. */
interface Newest<T> {
  lease: Lease<LoadAttempt<T>> | null;
}

/** Loads and caches one kind of file. All users of a URL share one download and one copy. Failures are not cached. */
export class FileKind<T> {
  readonly #load: (url: URL, warnings: string[]) => Promise<T>;
  readonly #free: (value: T) => void;
  readonly #addresses = new Cache<Newest<T>>(({ lease }) => lease?.release());
  readonly #attempts = new Cache<LoadAttempt<T>>((file) => {
    file.freed = true;
    if (file.value) this.#free(file.value);
  });

  constructor(load: (url: URL, warnings: string[]) => Promise<T>, free: (value: T) => void = () => undefined) {
    this.#load = load;
    this.#free = free;
  }

  /** @param outdated - Whether to replace the URL's latest attempt with a new one. By default, true if it failed. */
  acquire(
    address: string,
    base: string,
    outdated = (last: LoadAttempt<T>): boolean => last.failure !== null,
  ): Lease<LoadAttempt<T>> {
    const url = URL.canParse(address, base) ? new URL(address, base) : null;
    const key = url?.href ?? address;
    const named = this.#addresses.acquire(key, () => ({ lease: null }));
    let newest = named.value.lease;
    if (!newest || outdated(newest.value)) {
      const file = this.#start(key, url);
      newest?.release();
      newest = named.value.lease = this.#attempts.acquire(file, () => file);
    }
    const share = this.#share(key, newest.value);
    named.release();
    return share;
  }

  #start(key: string, url: URL | null): LoadAttempt<T> {
    const file: LoadAttempt<T> = {
      value: null,
      failure: null,
      missingParts: [],
      freed: false,
      done: Promise.resolve(),
    };
    file.done = (url ? this.#load(url, file.missingParts) : Promise.reject(new Error('that is not an address'))).then(
      (value) => {
        if (file.freed) this.#free(value);
        else file.value = value;
        if (value instanceof Object) leaseFactories.set(value, () => (file.freed ? null : this.#share(key, file)));
      },
      (error: unknown) => {
        file.failure = causeOf(error);
        file.missingParts.length = 0;
      },
    );
    return file;
  }

  #share(key: string, file: LoadAttempt<T>): Lease<LoadAttempt<T>> {
    const named = this.#addresses.acquire(key, () => ({ lease: null }));
    const own = this.#attempts.acquire(file, () => file);
    const release = (): void => {
      own.release();
      named.release();
    };
    return { value: file, release };
  }
}

/** Holds the file that one attribute of one element refers to. The most recent URL wins. */
export class FileSlot<T> {
  readonly element: KitElement;
  readonly attribute: string;
  readonly #kind: FileKind<T>;
  #address: string | null = null;
  #lease: Lease<LoadAttempt<T>> | null = null;
  #endLoading: (() => void) | null = null;
  /** The list that this slot is in while its file is incomplete. */
  #failedFiles: FailedFiles | null = null;

  /** When the file loads or fails, the element gets an `onEdit` with the attribute's name. */
  constructor(element: KitElement, attribute: string, kind: FileKind<T>) {
    this.element = element;
    this.attribute = attribute;
    this.#kind = kind;
  }

  get address(): string | null {
    return this.#address;
  }

  get value(): T | null {
    return this.#lease?.value.value ?? null;
  }

  /** Why the file could not be loaded, if it could not. */
  get failure(): string | null {
    return this.#lease?.value.failure ?? null;
  }

  /** True while a file has been requested and has neither loaded nor failed. */
  get pending(): boolean {
    return this.#lease !== null && isPending(this.#lease.value);
  }

  /** Loads another file or, given null, releases the current one. */
  point(address: string | null): void {
    if (address === this.#address) return;
    this.#address = address;
    // A rollback repeats steps within one frame, and cannot wait for another attempt.
    this.#acquire(this.element.elementRecord.runtime?.rollingBack ? () => false : undefined);
  }

  /** Reloads a file that failed or is incomplete. */
  retry(): void {
    if (!this.#lease || !isIncomplete(this.#lease.value)) return;
    this.#acquire(isIncomplete);
    this.element.elementRecord.edit(this.attribute);
  }

  #acquire(outdated?: (last: LoadAttempt<T>) => boolean): void {
    const address = this.#address;
    const [oldLease, endOld] = [this.#lease, this.#endLoading];
    const lease = (this.#lease = address === null ? null : this.#kind.acquire(address, this.element.baseURI, outdated));
    this.#endLoading = lease && this.element.runtime.loading.begin();
    this.#failedFiles?.delete(this);
    this.#failedFiles = null;
    oldLease?.release();
    endOld?.();
    void lease?.value.done.then(() => {
      if (lease === this.#lease) this.#onSettled(lease.value);
    });
  }

  #onSettled(file: LoadAttempt<T>): void {
    const { failure, missingParts } = file;
    const element = this.element;
    const { elementRecord } = element;
    const end = this.#endLoading;
    const about = { attribute: this.attribute, value: this.#address };
    if (isIncomplete(file)) (this.#failedFiles = element.runtime.system(FailedFiles)).add(this);
    elementRecord.edit(this.attribute);
    for (const warning of missingParts) elementRecord.report({ ...about, text: `${warning}.` });
    if (failure !== null) {
      elementRecord.report({ ...about, text: `could not be loaded: ${failure}.` });
      element.dispatchEvent(new CustomEvent('error', { detail: { attribute: this.attribute, message: failure } }));
    } else if (this.attribute === 'src') {
      elementRecord.runtime?.commitQueue.apply();
      element.dispatchEvent(new CustomEvent('load'));
    }
    end?.();
  }
}
