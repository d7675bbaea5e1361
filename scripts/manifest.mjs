// Writes custom-elements.json and what is made from it. With --check it writes nothing, and fails if a file is stale.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { sep } from 'node:path';
import { analyze } from './manifest/analyze.mjs';
import { referenceOf } from './manifest/reference.mjs';
import { tagFactsOf } from './manifest/tag-facts.mjs';
import { ROOT } from './project.mjs';

process.chdir(ROOT);
const files = readdirSync('src', { recursive: true })
  .filter((name) => name.endsWith('.ts'))
  .map((name) => `src/${name.replaceAll(sep, '/')}`);
const manifest = await analyze(files.sort());

const generated = {
  'custom-elements.json': `${JSON.stringify(manifest, null, 2)}\n`,
  'docs/reference.md': referenceOf(manifest),
  'src/devtools/editing/tag-facts.ts': tagFactsOf(manifest),
};

for (const [file, text] of Object.entries(generated)) {
  if (!process.argv.includes('--check')) {
    writeFileSync(file, text);
  } else if (!existsSync(file) || readFileSync(file, 'utf8').replaceAll('\r\n', '\n') !== text) {
    console.error(`${file} is stale: run npm run manifest.`);
    process.exitCode = 1;
  }
}
