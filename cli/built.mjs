import { existsSync } from 'node:fs';

/**
 * The URL of a file or folder in dist/. Throws if the kit has not been built, as in a fresh clone.
 * @param {string} path
 */
export function built(path) {
  const file = new URL(`../dist/${path}`, import.meta.url);
  if (!existsSync(file)) throw new Error('the kit has not been built; run npm run build in its folder.');
  return file;
}
