import { listed } from './listed.js';

const DATABASE = 'hybrid-stage';
const STORE = 'saves';
/** A store that another tab has locked never answers. */
const PATIENCE_SECONDS = 5;

/** The game, and the slot's name. */
export type SlotKey = readonly [game: string, name: string];

function inWords(error: unknown): Error {
  const { name = 'Error', message = 'no cause given' } = (error ?? {}) as Partial<DOMException>;
  const cause = name === 'QuotaExceededError' ? 'is full' : `is blocked (${name}: ${message.replace(/\.$/, '')})`;
  return new Error(`the browser's storage ${cause}`, { cause: error });
}

/** One request in a transaction of its own, which is stored whole or not at all. */
function transact<T>(mode: IDBTransactionMode, ask: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  return new Promise<T>((resolve, reject) => {
    let transaction: IDBTransaction | undefined;
    let late = false;
    const timer = setTimeout(() => {
      late = true;
      const timeout = new DOMException(`no answer in ${PATIENCE_SECONDS} seconds`, 'TimeoutError');
      // One that has begun to commit cannot be aborted, and will say how it ended.
      attempt(
        () => (transaction?.abort(), fail(timeout)),
        () => undefined,
      );
    }, PATIENCE_SECONDS * 1000);
    const fail = (error: unknown): void => {
      clearTimeout(timer);
      reject(inWords(error));
    };
    const run = (database: IDBDatabase): void => {
      const begun = (transaction = database.transaction(STORE, mode, { durability: 'strict' }));
      const request = ask(begun.objectStore(STORE));
      begun.onabort = () => fail(begun.error);
      begun.oncomplete = () => {
        clearTimeout(timer);
        resolve(request.result);
      };
    };
    attempt(() => {
      const opening = indexedDB.open(DATABASE, 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
      opening.onerror = () => fail(opening.error);
      opening.onsuccess = () => {
        if (!late) attempt(() => run(opening.result), fail);
        opening.result.close();
      };
    }, fail);
  });
}

function attempt(work: () => void, otherwise: (error: unknown) => void): void {
  try {
    work();
  } catch (error) {
    otherwise(error);
  }
}

export async function readSlot(key: SlotKey): Promise<unknown> {
  const file = await transact<unknown>('readonly', (store) => store.get([...key]));
  if (file !== undefined) return file;
  const names = await slotsOf(key[0]);
  const others = names.length ? `, only in ${listed(names.map((name) => `"${name}"`))}` : '';
  throw new Error(`nothing is saved in that slot${others}`);
}

export async function writeSlot(key: SlotKey, file: Uint8Array): Promise<void> {
  await transact('readwrite', (store) => store.put(file, [...key]));
}

export function clearSlot(key: SlotKey): Promise<undefined> {
  return transact('readwrite', (store) => store.delete([...key]));
}

/** The names of a game's slots that hold a save, sorted. */
export async function slotsOf(game: string): Promise<string[]> {
  // A list sorts after every text.
  const keys = await transact('readonly', (store) => store.getAllKeys(IDBKeyRange.bound([game], [game, []])));
  return keys.map((key) => (key as string[])[1]);
}
