import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { ROOT } from '../project.mjs';

const SOURCE = join(ROOT, 'src');

/** The version, and a digest of the source and of the dependencies' versions. Every output of one build shares it. */
function nameOfBuild() {
  const { version, dependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const digest = createHash('sha256').update(JSON.stringify(dependencies));
  const files = readdirSync(SOURCE, { recursive: true }).map((file) => file.replaceAll(sep, '/'));
  for (const file of files.filter((name) => name.endsWith('.ts')).sort()) {
    digest.update(readFileSync(join(SOURCE, file), 'utf8').replaceAll('\r\n', '\n'));
  }
  return `${version}+${digest.digest('hex').slice(0, 8)}`;
}

/** Fills in src/replay/build.ts. */
export function buildName() {
  return {
    name: 'build-name',
    load: (id) => (id === join(SOURCE, 'replay', 'build.ts') ? `export const BUILD = '${nameOfBuild()}';` : null),
  };
}
