import { createHash } from 'node:crypto';
import { lstatSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { Refusal } from './refusal.mjs';

/** A larger file gets its version from its size and time, and is streamed. */
export const MAX_HASHED_BYTES = 32 * 2 ** 20;
/** A dotfile, `..`, or a name that a system would read as more than a name. On Windows a colon begins a stream's name. */
const HIDDEN = process.platform === 'win32' ? /^\.|[/\\\0:]/ : /^\.|[/\\\0]/;

/** @param {Uint8Array} bytes */
export const versionOfBytes = (bytes) => createHash('sha256').update(bytes).digest('hex').slice(0, 32);

/**
 * A text that changes when the file does. Null if there is no such file.
 * @param {string} file
 */
export function versionOf(file) {
  const found = statSync(file, { throwIfNoEntry: false });
  if (!found?.isFile()) return null;
  return found.size > MAX_HASHED_BYTES ? `${found.size}-${found.mtimeMs}` : versionOfBytes(readFileSync(file));
}

/**
 * Follows the links in a path, whose last parts need not exist.
 * @type {(path: string) => string}
 */
const realPathOf = (path) =>
  lstatSync(path, { throwIfNoEntry: false })
    ? realpathSync.native(path)
    : join(realPathOf(dirname(path)), basename(path));

/** The one folder that a server may read and write. */
export class Folder {
  /** @param {string} path */
  constructor(path) {
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`there is no folder "${path}".`);
    this.root = realpathSync.native(path);
  }

  /**
   * The real path that a URL's path names. It refuses dotfiles and all that is outside the folder, also by way of a link.
   * @param {string} pathname
   */
  fileAt(pathname) {
    const names = pathname.split('/').map(decodeURIComponent);
    if (names.some((name) => HIDDEN.test(name)))
      throw new Refusal(403, 'dotfiles, and files outside the folder, are not served');
    const file = realPathOf(join(this.root, ...names));
    const inside = relative(this.root, file);
    if (isAbsolute(inside) || inside.split(sep).some((name) => HIDDEN.test(name)))
      throw new Refusal(403, 'it is a link to a dotfile, or to a file outside the folder');
    return file;
  }

  /**
   * The URL path of a file in the folder.
   * @param {string} file
   */
  pathnameOf(file) {
    return `/${relative(this.root, file).split(sep).map(encodeURIComponent).join('/')}`;
  }
}
