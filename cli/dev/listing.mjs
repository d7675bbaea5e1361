import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ASSET, MARKUP } from './writes.mjs';

/** The search stops after this many names, in case the folder is a whole disk. */
const MAX_NAMES = 20_000;

/** @type {(folder: string, name: string) => boolean} */
const isLibrary = (folder, name) =>
  name === 'node_modules' || (name === 'hybrid-stage' && existsSync(join(folder, name, 'hybrid-stage.js')));

/** @param {string} folder */
function entriesOf(folder) {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // A folder that cannot be read has nothing to offer.
    return [];
  }
}

/**
 * The models, images, sounds and HTML files under a folder, nearest first. Links are not followed.
 * @param {string} root
 */
export function gameFilesIn(root) {
  const [folders, files] = [[root], /** @type {string[]} */ ([])];
  let names = 0;
  for (const folder of folders) {
    for (const entry of entriesOf(folder)) {
      const { name } = entry;
      if (++names > MAX_NAMES) return files;
      if (name.startsWith('.') || isLibrary(folder, name)) continue;
      if (entry.isDirectory()) folders.push(join(folder, name));
      else if (entry.isFile() && (ASSET.test(name) || MARKUP.test(name))) files.push(join(folder, name));
    }
  }
  return files;
}

/**
 * A page that links to the HTML files of a folder that has no index.html.
 * @param {import('../serving/folder.mjs').Folder} folder
 * @param {string} below
 */
export function indexPage(folder, below) {
  const links = gameFilesIn(below)
    .filter((file) => MARKUP.test(file))
    .map((file) => folder.pathnameOf(file))
    .map((path) => {
      const name = decodeURIComponent(path.slice(1)).replace(/[&<]/g, (sign) => `&#${sign.charCodeAt(0)};`);
      return `<li><a href="${path}">${name}</a> (<a href="${path}?inspect">edit</a>)`;
    });
  return `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>Pages</title>
<body style="font: 1.1rem/1.8 system-ui; margin: 2rem"><p>There is no index.html here.<ul>${links.join('\n')}</ul>`;
}
