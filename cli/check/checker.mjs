import { readdirSync, readFileSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { built } from '../built.mjs';
import { runPlugins } from './plugins.mjs';

/** @typedef {{ file: URL, line: number, column: number, message: string }} Finding */
/** @typedef {(files: string[], root?: string) => Finding[]} Check */

/** @type {<T>(read: () => T, otherwise: T) => T} */
function orElse(read, otherwise) {
  try {
    return read();
  } catch {
    return otherwise;
  }
}

/**
 * A finding as editors and terminals link it, with its path from `folder`.
 * @type {(finding: Finding, folder?: string) => string}
 */
export const lineFor = ({ file, line, column, message }, folder = '') =>
  `${relative(folder, fileURLToPath(file))}:${line}:${column}: ${message}`;

/**
 * Loads the checker, and runs the plugins whose tags it should know.
 * @param {string[]} [plugins]
 * @returns {Promise<Check>}
 */
export async function loadChecker(plugins) {
  const { check, kit } = await import(built('cli/check.mjs').href);
  const manifest = JSON.parse(readFileSync(built('cli/events.json'), 'utf8'));
  if (plugins) await runPlugins(plugins, kit);
  return (files, root) => {
    const disk = {
      read: (/** @type {URL} */ file) => orElse(() => new Uint8Array(readFileSync(file)).buffer, null),
      list: (/** @type {URL} */ folder) => orElse(() => readdirSync(folder), []),
      root: root ? pathToFileURL(resolve(root) + sep) : null,
    };
    const urls = files.map((file) => pathToFileURL(file));
    return check(urls, disk, manifest);
  };
}
