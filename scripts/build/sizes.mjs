import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { ROOT } from '../project.mjs';

/** The most that a page downloads before the kit runs, in gzipped kB. */
export const BUDGETS = { 'hybrid-stage.js': 1350, 'hybrid-stage.module.js': 350 };

const STATIC_IMPORT = /\b(?:from|import) ?"(\.\.?\/[^"]+\.js)"/g;

/** The gzipped kB of a file in dist, with all that it imports statically. */
export function downloadSize(name) {
  const files = new Set([join(ROOT, 'dist', name)]);
  let bytes = 0;
  for (const file of files) {
    const code = readFileSync(file, 'utf8');
    bytes += gzipSync(code).length;
    for (const [, path] of code.matchAll(STATIC_IMPORT)) files.add(join(dirname(file), path));
  }
  return Math.round(bytes / 1000);
}
