// Keeps each page's edited source across a reload and a closed tab.

const VERSION = 1;
const keyOf = (page) => `hybrid-stage:tour:${page}`;

/** The drafts that the browser would not store. They last until the page is left, which it then asks about. */
const unstored = new Map();
addEventListener('beforeunload', (event) => unstored.size && event.preventDefault());

/** A page's edited source, or null. */
export function readDraft(page) {
  if (unstored.has(page)) return unstored.get(page);
  try {
    const { version, text } = JSON.parse(localStorage.getItem(keyOf(page)));
    return version === VERSION && typeof text === 'string' ? text : null;
  } catch {
    return null;
  }
}

export const hasDraft = (page) => readDraft(page) !== null;

/** Null removes the draft. */
export function writeDraft(page, text) {
  unstored.delete(page);
  try {
    if (text === null) localStorage.removeItem(keyOf(page));
    else localStorage.setItem(keyOf(page), JSON.stringify({ version: VERSION, text }));
  } catch {
    if (text !== null) unstored.set(page, text);
  }
}
