import { unwatchFile, watchFile } from 'node:fs';
import { lineFor } from '../check/checker.mjs';
import { versionOf } from '../serving/folder.mjs';

/** Only the files that an open page has asked for are polled, which works on every disk, and for missing files too. */
const POLL_MS = 200;
/** Editors write a file in several steps, and often several files at once. */
const SETTLE_MS = 60;

/** Tells one open page when its files change, and what `check` finds in it. */
export class PageWatcher {
  #socket;
  #folder;
  #findingsIn;
  #page;
  /** @type {Map<string, { file: string, version: string | null, listener: () => void }>} By URL path. */
  #watched = new Map();
  /** @type {Set<string>} */
  #touched = new Set();
  /** @type {NodeJS.Timeout | undefined} */
  #timer;

  /**
   * @param {import('ws').WebSocket} socket It sends a `[path, version]` for each file that the page has loaded.
   * @param {import('../serving/folder.mjs').Folder} folder
   * @param {string} page The page's URL path.
   * @param {(page: string) => import('../check/checker.mjs').Finding[]} findingsIn
   */
  constructor(socket, folder, page, findingsIn) {
    this.#socket = socket;
    this.#folder = folder;
    this.#findingsIn = findingsIn;
    this.#page = this.#fileAt(page);
    socket.on('message', (data) => this.#guarded(() => this.#watch(JSON.parse(String(data)))));
    socket.on('close', () => {
      clearTimeout(this.#timer);
      for (const { file, listener } of this.#watched.values()) unwatchFile(file, listener);
    });
    this.#check();
  }

  /** @param {string} pathname */
  #fileAt(pathname) {
    return this.#folder.fileAt(pathname.replace(/\/$/, '/index.html'));
  }

  /** @param {[string, string | null]} loaded */
  #watch([pathname, version]) {
    if (this.#watched.has(pathname)) return;
    const file = this.#fileAt(pathname);
    const listener = () => {
      this.#touched.add(pathname);
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#report(), SETTLE_MS);
    };
    this.#watched.set(pathname, { file, version, listener });
    watchFile(file, { interval: POLL_MS }, listener);
    // It may have changed since the page loaded it.
    listener();
  }

  #report() {
    /** @type {string[]} */
    const changed = [];
    for (const [pathname, watched] of this.#watched) {
      if (!this.#touched.delete(pathname)) continue;
      this.#guarded(() => {
        const version = versionOf(watched.file);
        if (version !== watched.version) changed.push(pathname);
        watched.version = version;
      });
    }
    if (!changed.length) return;
    this.#socket.send(JSON.stringify({ changed }));
    this.#check();
  }

  #check() {
    const findings = this.#findingsIn(this.#page).map((finding) => lineFor(finding, this.#folder.root));
    this.#socket.send(JSON.stringify({ findings }));
  }

  /** @param {() => void} work */
  #guarded(work) {
    try {
      work();
    } catch {
      // The page may ask for a file that is refused or cannot be read. Its request has been told why.
    }
  }
}
