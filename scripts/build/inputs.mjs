import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { ROOT } from '../project.mjs';

/** The file with the checksum of the inputs that dist was built from. */
export const STAMP = 'dist/inputs.sha256';

const FOLDERS = ['src', 'cli', 'scripts/build'];
const FILES = ['scripts/build.mjs', 'rollup.config.mjs', 'tsconfig.json', 'package.json', 'package-lock.json'];

/** A checksum of all that the build reads. */
export function hashOfInputs() {
  const inside = (folder) =>
    readdirSync(join(ROOT, folder), { recursive: true }).map((name) => `${folder}/${name.replaceAll(sep, '/')}`);
  const hash = createHash('sha256').update(process.env.HYBRID_STAGE_READABLE ?? '');
  for (const file of [...FOLDERS.flatMap(inside), ...FILES, 'custom-elements.json', 'LICENSE'].sort()) {
    if (statSync(join(ROOT, file)).isFile()) hash.update(file).update(readFileSync(join(ROOT, file)));
  }
  return hash.digest('hex');
}
