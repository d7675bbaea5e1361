import { zipSync } from 'fflate';
import { PageEdits, urlOf } from './page-edits.mjs';

/** @import { Pack } from './contents.mjs' */

/** A fixed date, so that the same game gives the same bytes. */
const DATE = new Date(2000, 0, 1);

/**
 * Gives a pack an index.html at its root. That of a page in a folder has a `<base>`, so that no address need change.
 * @param {Pack} pack
 */
export function addIndex({ files, page }) {
  if (page === 'index.html') return;
  if (files.has('index.html'))
    throw new Error(`the game names another index.html, where its page must go; rename that.`);
  const index = new PageEdits(/** @type {Buffer} */ (files.get(page)));
  if (page.includes('/')) index.prepend(`<base href=".${index.baseFor(urlOf(page)).pathname}">`);
  files.set('index.html', index.bytes);
}

/** @param {Map<string, Buffer>} files */
export const zipOf = (files) =>
  zipSync(Object.fromEntries([...files].sort(([a], [b]) => (a < b ? -1 : 1))), { level: 9, mtime: DATE });
