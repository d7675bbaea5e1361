import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { ROOT } from '../project.mjs';

const SOURCE = join(ROOT, 'src');

/** Every TypeScript file of the kit, as its path from src and its text, both the same on any system. */
export function sourceFiles() {
  const paths = readdirSync(SOURCE, { recursive: true }).map((path) => path.replaceAll(sep, '/'));
  return paths
    .filter((path) => path.endsWith('.ts'))
    .sort()
    .map((path) => ({ path, text: readFileSync(join(SOURCE, path), 'utf8').replaceAll('\r\n', '\n') }));
}
