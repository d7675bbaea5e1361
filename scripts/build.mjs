// Makes dist: the outputs of rollup.config.mjs, the checker, the data for editors and, on another core, the types.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { rollup } from 'rollup';
import { buildChecker } from './build/checker.mjs';
import { writeFromManifest } from './build/from-manifest.mjs';
import { hashOfInputs, STAMP } from './build/inputs.mjs';
import { gzippedSize, withImports } from './build/sizes.mjs';
import { manualAsText } from './manual/llms.mjs';
import { ROOT } from './project.mjs';

process.chdir(ROOT);
const inputs = hashOfInputs();
const isUpToDate = existsSync(STAMP) && readFileSync(STAMP, 'utf8') === inputs;
if (!isUpToDate) rmSync('dist', { recursive: true, force: true });
mkdirSync('dist', { recursive: true });
writeFileSync('dist/llms.txt', manualAsText());
if (isUpToDate) {
  console.log('dist/ is up to date. Delete it to build again.');
  process.exit();
}

copyFileSync('LICENSE', 'dist/LICENSE');

const types = once(fork('scripts/build/types.mjs'), 'exit');
try {
  writeFromManifest();
  await buildChecker();
  for (const { output, ...input } of (await import('../rollup.config.mjs')).default) {
    const bundle = await rollup(input);
    await bundle.write(output);
    await bundle.close();
  }
  for (const name of ['hybrid-stage.js', 'hybrid-stage.module.js']) {
    console.log(`dist/${name}: ${gzippedSize(withImports(name))} kB gzipped`);
  }
} catch (error) {
  console.error([error.id, error.message, error.frame].filter(Boolean).join('\n'));
  process.exitCode = 1;
}
const [status] = await types;
if (status !== 0) process.exitCode = 1;
if (!process.exitCode) writeFileSync(STAMP, inputs);
