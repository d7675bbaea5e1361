import { statSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { GameFiles } from '../files/game-files.mjs';
import { addressOf, commonFolder, isInside } from '../files/paths.mjs';
import { serveFolder } from '../serving/server.mjs';

/**
 * The address of a page. A file is served on loopback until `close()`.
 * @param {string | URL} page
 * @param {string} [root]
 * @returns {Promise<{ url: string, close(): Promise<void> }>}
 */
export async function siteOf(page, root) {
  if (/^https?:/i.test(String(page))) return { url: String(page), close: async () => {} };
  const named = page instanceof URL ? fileURLToPath(page) : page;
  const file = resolve(statSync(named, { throwIfNoEntry: false })?.isDirectory() ? join(named, 'index.html') : named);
  if (!statSync(file, { throwIfNoEntry: false })) throw new Error(`there is no page "${relative('', file)}".`);
  if (!/\.html?$/i.test(file)) throw new Error(`"${named}" is not an .html file.`);
  const folder = root ? resolve(root) : commonFolder([...new GameFiles(dirname(file)).follow(file).paths]);
  if (!isInside(folder, file)) throw new Error(`the page is not inside the root, "${root}".`);
  const { origin, close } = await serveFolder(folder, { port: 0 });
  return { url: `${origin}/${addressOf(folder, file)}`, close };
}
