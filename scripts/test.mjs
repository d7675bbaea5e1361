// Usage: npm test [-- <test files or folders>]
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runNode } from './run-node.mjs';
import { getBrowser } from './testing/get-browser.mjs';
import { selectTests } from './testing/test-files.mjs';

const total = { passed: 0, failed: 0 };

/** Adds a suite to the total. `run` is given the file to write its tally to; a crash counts as one failure. */
function count(run) {
  const folder = mkdtempSync(join(tmpdir(), 'hybrid-stage-'));
  const file = join(folder, 'tally.json');
  const succeeded = run(file);
  const { passed = 0, failed = 0 } = JSON.parse((existsSync(file) && readFileSync(file, 'utf8')) || '{}');
  rmSync(folder, { recursive: true });
  total.passed += passed;
  total.failed += failed || (succeeded ? 0 : 1);
}

function runInBrowser(files, tally) {
  return runNode(['node_modules/@web/test-runner/dist/bin.js', ...files], { HYBRID_STAGE_TALLY: tally });
}

function runInNode(files, tally) {
  const report = (reporter, to) => [`--test-reporter=${reporter}`, `--test-reporter-destination=${to}`];
  const reporters = [...report('spec', 'stdout'), ...report('./scripts/testing/node-tally.mjs', tally)];
  return runNode(['--test', '--test-concurrency=1', ...reporters, ...files]);
}

try {
  const { browser, node, needsBuild, leftOut } = selectTests(process.argv.slice(2));
  if (leftOut.length) console.log(`HYBRID_STAGE_ASSETS is not set, so these are left out: ${leftOut.join(', ')}`);
  if (!browser.length && !node.length) throw new Error('No test is left to run.');
  if (browser.length || needsBuild) process.env.CHROME_PATH = await getBrowser();
  if (browser.length) count((tally) => runInBrowser(browser, tally));
  if (needsBuild && !runNode(['scripts/build.mjs']))
    throw new Error('The build failed, so the Node tests did not run.');
  if (node.length) count((tally) => runInNode(node, tally));
} catch (error) {
  console.error(error.cause ? `${error.message}\n${error.cause.message}` : error.message);
  total.failed++;
}

console.log(`\n${total.passed} passed, ${total.failed} failed`);
process.exitCode = total.failed ? 1 : 0;
