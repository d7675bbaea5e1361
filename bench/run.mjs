// Usage: npm run bench [-- [--gpu] [--rounds N] <parts of file names>]
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import puppeteer from 'puppeteer-core';
import { ROOT } from '../scripts/project.mjs';
import { serve } from '../scripts/static-server.mjs';
import { SOFTWARE_FLAGS, launchOptions } from '../scripts/testing/launch-options.mjs';
import { openPage } from '../test/pages/support/page.mjs';
import { report } from './report.mjs';

const ROUNDS = 31;
/** A cross-origin isolated page gets a timer resolution of 5 µs instead of 100 µs. */
const ISOLATED = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };
/** Headless Chromium uses no GPU by default. On Linux without a display, it reaches one only through Vulkan. */
const GPU_FLAGS = [
  '--enable-gpu',
  '--ignore-gpu-blocklist',
  ...(process.platform === 'linux'
    ? ['--use-angle=vulkan', '--enable-features=Vulkan', '--disable-vulkan-surface']
    : []),
];

async function launch(gpu) {
  const options = await launchOptions();
  const args = gpu ? [...options.args.filter((flag) => !SOFTWARE_FLAGS.includes(flag)), ...GPU_FLAGS] : options.args;
  // A slow peer's frames take minutes.
  return puppeteer.launch({ ...options, args, protocolTimeout: 0 });
}

async function rendererOf(browser) {
  const [page] = await browser.pages();
  return page.evaluate(() => {
    const gl = document.createElement('canvas').getContext('webgl2');
    return gl?.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL) ?? 'no WebGL';
  });
}

/** Each comparison has a fresh page, so that none inherits another's heap or compiled code. */
async function* measureInPages({ browser, origin, gpu, rounds = ROUNDS }, file, comparisons) {
  for (const [index, { title, limit }] of comparisons.entries()) {
    const { page, warnings, errors } = await openPage(browser, `${origin}/bench/`);
    const times = await page.evaluate(
      async (file, index, settings) => {
        const [{ measure }, benchmarks] = await Promise.all([import('/bench/measure.js'), import(`/bench/${file}`)]);
        return measure(benchmarks.default[index], settings);
      },
      file,
      index,
      { rounds, gpu },
    );
    await page.close();
    if (warnings.length || errors.length) throw new Error([`${file} is at fault:`, ...warnings, ...errors].join('\n'));
    yield { title, limit, ...times };
  }
}

const { values, positionals: wanted } = parseArgs({
  options: { gpu: { type: 'boolean' }, rounds: { type: 'string' } },
  allowPositionals: true,
});
const rounds = values.rounds === undefined ? undefined : Number(values.rounds);
if (rounds !== undefined && !(Number.isInteger(rounds) && rounds > 0)) {
  console.error(`--rounds takes a whole number above 0, not "${values.rounds}".`);
  process.exit(1);
}
const all = readdirSync(join(ROOT, 'bench')).filter((file) => /\.bench\.m?js$/.test(file));
const files = all.filter((file) => !wanted.length || wanted.some((part) => file.includes(part)));
if (!files.length) {
  console.error(`No benchmark's name has "${wanted.join('" or "')}" in it. There are: ${all.join(', ')}.`);
  process.exit(1);
}

const browser = await launch(values.gpu);
const server = await serve(ROOT, { headers: ISOLATED });
try {
  const renderer = await rendererOf(browser);
  const machine = `${cpus()[0]?.model}, ${availableParallelism()} cores, load ${loadavg()[0].toFixed(1)}`;
  console.log(`${await browser.version()} on ${machine}\n${renderer}`);
  const bench = { browser, origin: server.origin, rounds, gpu: !/SwiftShader|llvmpipe|no WebGL/.test(renderer) };
  if (values.gpu && !bench.gpu) throw new Error('--gpu was given, but the browser found no GPU.');
  for (const file of files) {
    const { default: exported } = await import(`./${file}`);
    for await (const result of Array.isArray(exported) ? measureInPages(bench, file, exported) : exported(bench)) {
      if (!report(result)) process.exitCode = 1;
    }
  }
} finally {
  await browser.close();
  await server.close();
}
