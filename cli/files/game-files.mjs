import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { unescape } from 'node:querystring';
import { contentsOf } from './mentions.mjs';
import { isInside, nameIn } from './paths.mjs';

/** @import { Mention } from './mentions.mjs' */

export const KIT_SCRIPT = /^hybrid-stage(\.module)?\.js$/;
/** What is part of a project and not of its game. A guess never takes one of these. */
const TOOL =
  /(^|\/)(\.|node_modules(\/|$)|hybrid-stage\/|(package(-lock)?|[jt]sconfig)\.json$|Thumbs\.db$|desktop\.ini$)|\.(test|config)\.\w+$|\.map$/i;
const REMOTE = /^(https?:)?\/\//i;
const NOT_A_PATH = /^([a-z][a-z\d+.-]+:|#|$)/i;
const HOLE = /\{[^{}]*\}/;
const MAX_HOLES = 4;

/** The files of a game, found by following each to those that it names. */
export class GameFiles {
  /** @type {Map<string, string>} Each file as the game spells its path, and as the disk does. */
  found = new Map();
  /** @type {Set<string>} The kit's scripts among them, which are not followed. */
  kits = new Set();
  /** @type {Set<string>} What keeps the game from working on another server. */
  faults = new Set();
  /** @type {Set<string>} */
  remote = new Set();
  /** @type {Set<string>} Links that lead out of the folder. */
  exits = new Set();
  /** @type {Set<string>} The names in the game's markup, code and data, in lower case. */
  words = new Set();
  #folder;
  /** @type {Map<string, Map<string, string>>} */
  #listings = new Map();
  /** @type {Map<string, { pattern: RegExp, folder: string, byWord: boolean }>} */
  #patterns = new Map();
  /** @type {string[]} */
  #unread = [];
  /** Where the addresses in the page's scripts start. */
  #base;

  /** @param {string} folder - The game's own folder. It may name files outside it. */
  constructor(folder) {
    this.#folder = this.#base = resolve(folder);
  }

  get paths() {
    return this.found.keys();
  }

  /**
   * Adds a file, and all that it leads to. The first is the page.
   * @param {string} path
   */
  follow(path) {
    this.#add(path, path);
    while (this.#unread.length) {
      for (const file of this.#unread.splice(0)) this.#read(file);
      if (!this.#unread.length) this.#matchPatterns();
    }
    return this;
  }

  /**
   * The files in a folder and below it, but for dotfiles and tools. Links to folders are not followed.
   * @param {string} folder
   * @returns {string[]}
   */
  filesUnder(folder = this.#folder) {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      if (TOOL.test(entry.name + (entry.isDirectory() ? '/' : ''))) return [];
      return entry.isDirectory() ? this.filesUnder(path) : entry.isFile() ? [path] : [];
    });
  }

  /** @type {(path: string, onDisk: string) => void} */
  #add(path, onDisk) {
    if (this.found.has(path)) return;
    this.found.set(path, onDisk);
    if (KIT_SCRIPT.test(basename(path))) this.kits.add(path);
    else this.#unread.push(path);
  }

  /** @param {string} file */
  #read(file) {
    const { mentions, words, base } = contentsOf(file, readFileSync(this.found.get(file) ?? file));
    for (const [word] of words.toLowerCase().matchAll(/[\p{L}\p{N}_-]+/gu)) this.words.add(word);
    const own = base && !NOT_A_PATH.test(base) ? dirname(resolve(dirname(file), `${unescape(base)}_`)) : dirname(file);
    if (this.found.size === 1) this.#base = own;
    for (const mention of mentions) this.#consider(mention, file, own);
  }

  /** @type {(mention: Mention, file: string, own: string) => void} */
  #consider({ text: written, kind }, file, own) {
    const text = written.trim().replaceAll('\\', '/');
    const fault = (/** @type {string} */ why) =>
      void this.faults.add(`${relative('', file)} names "${written}", ${why}.`);
    if (REMOTE.test(text)) return void (kind === 'needed' && this.remote.add(text));
    if (NOT_A_PATH.test(text) || text.length > 260 || text.includes('\0')) return;
    const folders = kind === 'guess' || HOLE.test(text) ? [own, this.#base] : [own];
    if (HOLE.test(text) || (kind === 'guess' && text.endsWith('/')))
      return folders.forEach((folder) => this.#addPattern(text.endsWith('/') ? `${text}{}` : text, folder));
    // A page names a URL, and Tiled names a path.
    const forms = [unescape(text.replace(/[?#].*/s, '')), text];
    if (kind === 'link' && /(^|\/)\.{0,2}$/.test(forms[0])) forms[0] = `./${forms[0]}/index.html`;
    const isRooted = text.startsWith('/');
    const paths = (isRooted ? [this.#folder] : folders).flatMap((folder) => forms.map((form) => join(folder, form)));
    if (kind === 'link' && (isRooted || !isInside(this.#folder, paths[0]))) return void this.exits.add(text);
    const path = paths.find((each) => this.#onDisk(each));
    const name = nameIn(this.#folder, path ?? '').replace(/^(\.\.\/)+/, '');
    if (kind === 'guess' && (!path || (TOOL.test(name) && !isCodeOfLibrary(name)))) return;
    if (isRooted) fault('which would not be found in a subfolder; leave out the first /');
    else if (!path) fault('which is missing, or has other capitals');
    else if (/(^|\/)\./.test(name)) fault('which is hidden by the dot in its path; rename or move it');
    else this.#add(path, this.#onDisk(path) ?? path);
  }

  /**
   * An address with holes stands for every file of a named folder that fits. With no folder to narrow it, or outside
   * the game's own, a hole must be filled by a number or by one of the game's words.
   * @type {(text: string, from: string) => void}
   */
  #addPattern(text, from) {
    const [first, ...rest] = text.replace(/\?.*/s, '').split(HOLE);
    const cut = first.lastIndexOf('/') + 1;
    const folder = resolve(from, unescape(first.slice(0, cut)));
    const parts = [first.slice(cut), ...rest];
    const byWord = folder === from || folder === this.#folder || !isInside(this.#folder, folder);
    if (text.startsWith('/') || rest.length > MAX_HOLES || (byWord && !/\.\w+$/.test(parts.at(-1) ?? ''))) return;
    const source = parts.map((part) => part.normalize().replace(/[^\w]/g, '\\$&')).join('(.*)');
    if (this.#listing(folder).size)
      this.#patterns.set(`${folder}\n${source}`, { pattern: new RegExp(`^${source}$`), folder, byWord });
  }

  #matchPatterns() {
    const isKnown = (/** @type {string} */ hole) =>
      hole
        .toLowerCase()
        .split(/[/ ]/)
        .every((word) => /^\d*$/.test(word) || this.words.has(word));
    for (const { pattern, folder, byWord } of this.#patterns.values()) {
      const near = [...this.#listing(folder).values()]
        .filter((name) => !TOOL.test(name))
        .map((name) => join(folder, name));
      for (const path of isInside(this.#folder, folder) ? this.filesUnder(folder) : near) {
        const holes = pattern.exec(nameIn(folder, path).normalize())?.slice(1);
        if (holes && (!byWord || holes.every(isKnown)) && this.#onDisk(path)) this.#add(path, path);
      }
    }
  }

  /**
   * The disk's spelling of a file's path. Letter case must match, as it must on most servers.
   * @param {string} path
   */
  #onDisk(path) {
    let at = this.#folder;
    for (const step of relative(at, path).split(sep)) {
      const name = step === '..' ? step : this.#listing(at).get(step.normalize());
      if (!name) return undefined;
      at = join(at, name);
    }
    return statSync(at, { throwIfNoEntry: false })?.isFile() ? at : undefined;
  }

  /** @param {string} folder */
  #listing(folder) {
    if (!this.#listings.has(folder))
      this.#listings.set(folder, new Map(namesIn(folder).map((name) => [name.normalize(), name])));
    return /** @type {Map<string, string>} */ (this.#listings.get(folder));
  }
}

/** @type {(name: string) => boolean} A script may import the kit, or a library from where npm has put it. */
const isCodeOfLibrary = (name) => /(^|\/)(node_modules|hybrid-stage)\/.*\.(m?js|wasm|css)$/.test(name);

/** @param {string} folder */
function namesIn(folder) {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
