import { dirname, isAbsolute, relative, sep } from 'node:path';

/** @type {(folder: string, path: string) => boolean} */
export function isInside(folder, path) {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** @type {(files: string[]) => string} The smallest folder that holds all of these files. */
export function commonFolder(files) {
  let folder = dirname(files[0]);
  for (const file of files) while (!isInside(folder, file)) folder = dirname(folder);
  return folder;
}

/** @type {(folder: string, path: string) => string} A path from a folder, with forward slashes. */
export const nameIn = (folder, path) => relative(folder, path).replaceAll(sep, '/');

/** @type {(folder: string, path: string) => string} A path from a folder, as a relative URL. */
export const addressOf = (folder, path) => nameIn(folder, path).split('/').map(encodeURIComponent).join('/');
