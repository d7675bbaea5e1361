import { strFromU8, strToU8 } from 'fflate';

// IndexedDB takes several tasks to store a save, and a page that is closing gets none. So each save is first written
// to localStorage, which is synchronous, and removed from there once IndexedDB has answered. An entry that is still
// there when no save is under way was left by a page that closed, and counts as stored.

const PREFIX = 'hybrid-stage:slot:';

/** The headers of the saves that this page is still storing. */
const inProgress = new Set<string>();

/** Ignores errors: if localStorage is full or blocked, saves are stored in IndexedDB alone. */
export function withLocalStorage<T>(work: (storage: Storage) => T): T | undefined {
  try {
    return work(localStorage);
  } catch {
    return undefined;
  }
}

export function addToJournal(header: string, file: Uint8Array): void {
  inProgress.add(header);
  withLocalStorage((storage) => storage.setItem(PREFIX + header, strFromU8(file, true)));
}

export function removeFromJournal(header: string): void {
  inProgress.delete(header);
  withLocalStorage((storage) => storage.removeItem(PREFIX + header));
}

/** The headers of the saves that other pages have left. */
export function journalHeaders(): string[] {
  const keys = withLocalStorage((storage) => Object.keys(storage)) ?? [];
  const headers = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  return headers.filter((header) => !inProgress.has(header));
}

export function readFromJournal(header: string): Uint8Array | undefined {
  const text = withLocalStorage((storage) => storage.getItem(PREFIX + header));
  return typeof text === 'string' ? strToU8(text, true) : undefined;
}
