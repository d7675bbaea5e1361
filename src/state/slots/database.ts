import { openDB, type IDBPObjectStore } from 'idb';
import { readHeader, writeHeader, type SlotHeader } from './header.js';
import { journalHeaders, readFromJournal, removeFromJournal } from './journal.js';

const DATABASE = 'hybrid-stage';
const STORE = 'saves';
/** A timeout is needed because a store that another tab has locked never responds. */
const TIMEOUT_SECONDS = 5;
const TICK_MS = 250;

/** One save in storage. */
export interface StoredSlot {
  readonly header: SlotHeader;
  /** The serialized header or, in version 1, the game and the slot's name. */
  readonly key: string | [game: string, name: string];
}

type Store = IDBPObjectStore<unknown, [typeof STORE], typeof STORE, 'readwrite'>;

function storageError(error: unknown): Error {
  const { name = 'Error', message = 'no cause given' } = (error ?? {}) as Partial<DOMException>;
  const cause = name === 'QuotaExceededError' ? 'is full' : `is blocked (${name}: ${message.replace(/\.$/, '')})`;
  return new Error(`the browser's storage ${cause}`, { cause: error });
}

/** Counts timer ticks and not wall time, so that a busy or frozen page does not time out falsely. */
function startDeadline(expired: () => void): () => void {
  let ticks = (TIMEOUT_SECONDS * 1000) / TICK_MS;
  const tick = (): void => {
    if (--ticks) timer = setTimeout(tick, TICK_MS);
    else expired();
  };
  let timer = setTimeout(tick, TICK_MS);
  return () => clearTimeout(timer);
}

/** Runs requests in one atomic transaction. */
function transact<T>(mode: IDBTransactionMode, work: (store: Store) => Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    let store: Store | undefined;
    let late = false;
    /** Returns false if the transaction has ended or begun to commit, in which case it reports its own outcome. */
    const abort = (): boolean => {
      try {
        store?.transaction.abort();
        return true;
      } catch {
        return false;
      }
    };
    const cancelDeadline = startDeadline(() => {
      late = true;
      if (abort()) reject(storageError(new DOMException(`no answer in ${TIMEOUT_SECONDS} seconds`, 'TimeoutError')));
    });
    const run = async (): Promise<void> => {
      const database = await openDB(DATABASE, 1, { upgrade: (opened) => void opened.createObjectStore(STORE) });
      try {
        if (late) return;
        const transaction = database.transaction(STORE, mode as 'readwrite', { durability: 'strict' });
        const [, result] = await Promise.all([transaction.done, work((store = transaction.store))]);
        resolve(result);
      } finally {
        database.close();
      }
    };
    void run()
      .catch((error: unknown) => {
        abort();
        reject(storageError(error));
      })
      .finally(cancelDeadline);
  });
}

/** In version 1 the game was the `save-key` or, without one, the page's path, "#" and the stage's id. */
function headersOfVersion1([game, name]: [string, string]): SlotHeader[] {
  const unknown = { name, index: null, query: null, time: 0 };
  const byKey = { ...unknown, key: game, id: '', addresses: [] };
  const split = game.indexOf('#');
  if (split < 0) return [byKey];
  return [byKey, { ...unknown, key: null, id: game.slice(split + 1), addresses: [game.slice(0, split)] }];
}

/** Every slot of the origin, newest first. */
export async function listSlots(): Promise<StoredSlot[]> {
  // The journal is read first, since another tab moves its entries into the database.
  const keys = new Set([...journalHeaders(), ...(await transact('readonly', (store) => store.getAllKeys()))]);
  const slots = ([...keys] as StoredSlot['key'][]).flatMap((key) => {
    const headers = typeof key === 'string' ? [readHeader(key) ?? []].flat() : headersOfVersion1(key);
    return headers.map((header) => ({ header, key }));
  });
  return slots.sort((a, b) => b.header.time - a.header.time);
}

/** Undefined if another tab has just replaced the slot. */
export async function readSlot({ key }: StoredSlot): Promise<Uint8Array | undefined> {
  const journaled = typeof key === 'string' ? readFromJournal(key) : undefined;
  return journaled ?? transact<Uint8Array | undefined>('readonly', (store) => store.get(key));
}

/** Stores some saves and deletes others, atomically. */
export async function changeSlots(
  added: readonly (readonly [SlotHeader, Uint8Array])[],
  deleted: readonly StoredSlot[],
): Promise<void> {
  await transact('readwrite', async (store) => {
    for (const { key } of deleted) await store.delete(key);
    for (const [header, file] of added) await store.put(file, writeHeader(header));
  });
  for (const { key } of deleted) if (typeof key === 'string') removeFromJournal(key);
}

/** Moves the saves that closing pages have left in the journal into the database. They stay there if that fails. */
export async function recoverJournal(): Promise<void> {
  for (const key of journalHeaders()) {
    const file = readFromJournal(key);
    if (file) await transact('readwrite', async (store) => store.put(file, key));
    removeFromJournal(key);
  }
}

/** Requests persistent storage, which is not evicted when the disk is low. Skipped in Firefox, which would prompt. */
export function requestPersistence(): void {
  if (!navigator.userAgent.includes('AppleWebKit')) return;
  (navigator.storage as StorageManager | undefined)?.persist().catch(() => undefined);
}
