import type { EditedNode, FileEdits } from '../file-edits.js';

const VERSION = 1;
/** Tells the drafts of this page load from those of earlier ones, and of other tabs. */
const THIS_LOAD = crypto.getRandomValues(new Uint32Array(2)).join('-');
let stores = 0;

export interface Draft {
  readonly key: string;
  readonly time: number;
  readonly files: readonly FileEdits[];
  /** Whether this page load wrote it, before its stage was taken off the page and put back. */
  readonly isOwn: boolean;
}

function isNode(node: Partial<EditedNode> | null | undefined): boolean {
  const { key, tag, text = '', attributes = [], children = [] } = node ?? {};
  const isPair = (pair: readonly unknown[]): boolean => typeof pair[0] === 'string' && typeof pair[1] === 'string';
  const isValid = typeof key === 'number' && typeof tag === 'string' && typeof text === 'string';
  return isValid && attributes.every(isPair) && children.every(isNode);
}

/** The draft in a stored text. Null if it is damaged, or of a later version. */
export function readDraft(text: string): Pick<Draft, 'time' | 'files'> | null {
  try {
    const { version, time, files } = JSON.parse(text) as Draft & { version: number };
    const isWhole = files.every(({ url, before, after }) => URL.canParse(url) && isNode(before) && isNode(after));
    return version === VERSION && isWhole ? { time, files } : null;
  } catch {
    return null;
  }
}

/** A stage's drafts in `localStorage`. Each page load writes under its own key, so that no tab overwrites another's. */
export class DraftStore {
  readonly #prefix: string;
  readonly #key: string;

  /** @param owner - Names the stage, its page and its folder. */
  constructor(owner: string) {
    this.#prefix = `hybrid-stage:draft:${owner}:`;
    this.#key = `${this.#prefix}${THIS_LOAD}:${stores++}`;
  }

  /** The newest draft that was left behind, and the number of those that cannot be read. These are left alone. */
  find(): { newest: Draft | undefined; unreadable: number } {
    const drafts = this.#otherKeys().map((key) => {
      const draft = readDraft(localStorage.getItem(key) ?? '');
      return draft && { ...draft, key, isOwn: key.includes(THIS_LOAD) };
    });
    const readable = drafts.filter((draft) => draft !== null).sort((a, b) => b.time - a.time);
    return { newest: readable.at(0), unreadable: drafts.length - readable.length };
  }

  /** Stores a draft or, with no files, removes it. Returns false if the browser refuses. */
  write(files: readonly FileEdits[], { key = this.#key, time = Date.now() }: Partial<Draft> = {}): boolean {
    try {
      if (files.length) localStorage.setItem(key, JSON.stringify({ version: VERSION, time, files }));
      else localStorage.removeItem(key);
      return true;
    } catch {
      return false;
    }
  }

  #otherKeys(): string[] {
    try {
      return Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix) && key !== this.#key);
    } catch {
      // A page that is denied storage has no drafts.
      return [];
    }
  }
}
