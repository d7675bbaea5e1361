import { existsSync } from 'node:fs';

/**
 * A file or folder of the build, which a clone does not have until it has been made.
 * @param {string} path
 */
export function built(path) {
  const file = new URL(`../dist/${path}`, import.meta.url);
  if (!existsSync(file)) throw new Error('the kit has not been built; run npm run build in its folder.');
  return file;
}
