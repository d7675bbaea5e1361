// Usage: npm test [-- [--slow] [--long] <test files or folders>]
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { runNode } from './run-node.mjs';
import { getBrowser } from './testing/get-browser.mjs';
import { CORE, OTHER_BROWSERS } from './testing/other-browsers.mjs';
import { selectTests } from './testing/test-files.mjs';
import { bundlePages } from './testing/test-pages.mjs';

/** These follow the browser tests, so that the two lanes end at about the same time. */
const AFTER_BROWSER_TESTS = /^test\/pages\/(determinism\/|sumo|tour|transports)/;

/** These compile most of the shaders. In the quick tier they follow the Node tests, in a browser of their own. */
const DRAWING = /^test\/(render|looks|materials|models)\//;

const total = { passed: 0, failed: 0 };

/** Adds a suite to the total. `run` is given the file to write its tally to; a crash counts as one failure. */
async function count(run) {
  const folder = mkdtempSync(join(tmpdir(), 'hybrid-stage-'));
  const file = join(folder, 'tally.json');
  const succeeded = await run(file);
  const { passed = 0, failed = 0 } = JSON.parse((existsSync(file) && readFileSync(file, 'utf8')) || '{}');
  rmSync(folder, { recursive: true });
  total.passed += passed;
  total.failed += failed || (succeeded ? 0 : 1);
}

async function runInBrowser(files, held, browser = '', folder = browser || 'Chromium') {
  if (!files.length) return;
  const runner = ['node_modules/@web/test-runner/dist/bin.js', ...(await bundlePages(files, folder))];
  await count((tally) => runNode(runner, { env: { HYBRID_STAGE_TALLY: tally, HYBRID_STAGE_BROWSER: browser }, held }));
}

/** @param {string[]} candidates - The core tests among these also run in the other browsers that are turned on. */
async function runInBrowsers(files, candidates, held) {
  await runInBrowser(files, held);
  const core = candidates.filter((file) => CORE.test(file));
  for (const [name, { variable }] of Object.entries(OTHER_BROWSERS))
    if (process.env[variable]) await runInBrowser(core, held, name);
}

async function runInNode(files, held) {
  if (!files.length) return;
  const report = (reporter, to) => [`--test-reporter=${reporter}`, `--test-reporter-destination=${to}`];
  const reporters = (tally) => [...report('spec', 'stdout'), ...report('./scripts/testing/node-tally.mjs', tally)];
  // A file that hangs must fail, and let the others run.
  const timeout = process.env.HYBRID_STAGE_LONG ? 3_600_000 : 480_000;
  await count((tally) =>
    runNode(['--test', '--test-concurrency=1', `--test-timeout=${timeout}`, ...reporters(tally), ...files], { held }),
  );
}

try {
  const { values, positionals } = parseArgs({
    options: { long: { type: 'boolean' }, slow: { type: 'boolean' } },
    allowPositionals: true,
  });
  if (values.long) process.env.HYBRID_STAGE_LONG ??= '30';
  const { browser, node, needsBuild, leftOut } = selectTests(positionals, values);
  // Other browsers are part of the slow tier.
  const elsewhere = positionals.length ? browser : values.slow ? selectTests(['test']).browser : [];
  if (leftOut.length) console.log(`HYBRID_STAGE_ASSETS is not set, so these are left out: ${leftOut.join(', ')}`);
  if (!browser.length && !node.length) throw new Error('No test is left to run.');
  if (browser.length || needsBuild) process.env.CHROME_PATH = await getBrowser();
  const built = needsBuild ? runNode(['scripts/build.mjs']) : Promise.resolve(true);
  const [later, sooner] = [true, false].map((wanted) =>
    node.filter((file) => AFTER_BROWSER_TESTS.test(file) === wanted),
  );
  const isQuickTier = !positionals.length && !values.slow;
  const [second, first] = [true, false].map((wanted) =>
    browser.filter((file) => (isQuickTier && DRAWING.test(file)) === wanted),
  );
  const beside = sooner.length > 0;
  await Promise.all([
    built.then((ready) => ready && runInNode(sooner, false)).then(() => runInBrowser(second, false, '', 'drawing')),
    runInBrowsers(first, elsewhere, beside).then(async () => (await built) && runInNode(later, beside)),
  ]);
  if (!(await built)) throw new Error('The build failed, so the Node tests did not run.');
} catch (error) {
  console.error(error.cause ? `${error.message}\n${error.cause.message}` : error.message);
  total.failed++;
}

console.log(`\n${total.passed} passed, ${total.failed} failed`);
process.exitCode = total.failed ? 1 : 0;
