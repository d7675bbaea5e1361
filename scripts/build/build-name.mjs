import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../project.mjs';
import { requireModules } from './rewrite.mjs';
import { sourceFiles } from './source-files.mjs';

const BUILD_FILE = /[\\/]src[\\/]state[\\/]files[\\/]build\.ts$/;

const { version, dependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

/** A digest of the source and of the dependencies' versions. Every output of one build shares it. */
export function digestOfSource() {
  const digest = createHash('sha256').update(JSON.stringify(dependencies));
  for (const { text } of sourceFiles()) digest.update(text);
  return digest.digest('hex').slice(0, 8);
}

/** Fills in src/state/files/build.ts. */
export function buildName() {
  return {
    name: 'build-name',
    load: (id) => (BUILD_FILE.test(id) ? `export const BUILD = '${version}+${digestOfSource()}';` : null),
    buildEnd: requireModules(BUILD_FILE),
  };
}
