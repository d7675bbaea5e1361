import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { gzipSync } from 'node:zlib';
import { ROOT } from '../project.mjs';

/** The most that a page downloads of each build, in gzipped kB. */
export const BUDGETS = { classic: 1500, module: 305, moduleWithPhysics: 1100 };

const STATIC_IMPORT = /\b(?:from|import) ?["'](\.\.?\/[^"']+\.js)["']/g;

const read = (file) => readFileSync(join(ROOT, 'dist', file));

/** The kB of files in dist, each gzipped at the usual level, rounded up. */
export function gzippedSize(files) {
  return Math.ceil(files.reduce((bytes, file) => bytes + gzipSync(read(file)).length, 0) / 1000);
}

/** A file in dist, and all that it imports statically. */
export function withImports(entry) {
  const files = new Set([entry]);
  for (const file of files) {
    for (const [, path] of String(read(file)).matchAll(STATIC_IMPORT)) files.add(posix.join(posix.dirname(file), path));
  }
  return [...files];
}
