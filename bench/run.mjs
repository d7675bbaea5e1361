// Usage: npm run bench [-- <parts of file names>]
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { join } from 'node:path';
import { getBrowser } from '../scripts/testing/get-browser.mjs';
import { launchBrowser, openPage, ROOT, serve } from '../test/pages/support/index.mjs';

const ROUNDS = 31;
/** An isolated page gets a clock of 5 µs, and not of 100. */
const ISOLATED = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };

const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.round(share * (values.length - 1))];
const short = (value) => Number(value.toPrecision(3));

/** Prints one result, and tells whether it is within its limit. */
function report({ title, limit }, { subject, baseline }) {
  const ratios = subject.map((time, round) => time / baseline[round]);
  const [least, low, median, high, most] = [0, 0.25, 0.5, 0.75, 1].map((share) => short(quantile(ratios, share)));
  const passed = limit === undefined || median < limit;
  console.log(`\n${title}`);
  console.log(`  ratio ${median}${limit === undefined ? '' : `: ${passed ? 'under' : 'OVER'} the limit of ${limit}`}`);
  console.log(`  middle half ${low} to ${high}; all ${ratios.length} rounds ${least} to ${most}`);
  console.log(`  ${short(quantile(subject, 0.5))} ms against ${short(quantile(baseline, 0.5))} ms`);
  return passed;
}

/** Each benchmark has a fresh page, so that none inherits another's heap or compiled code. */
async function measureInPage(browser, origin, file, index) {
  const { page, warnings, errors } = await openPage(browser, `${origin}/bench/`);
  const times = await page.evaluate(
    async (file, index, rounds) => {
      const [{ measure }, benchmarks] = await Promise.all([import('/bench/measure.js'), import(`/bench/${file}`)]);
      return measure(benchmarks.default[index], rounds);
    },
    file,
    index,
    ROUNDS,
  );
  await page.close();
  if (warnings.length || errors.length) throw new Error([`${file} is at fault:`, ...warnings, ...errors].join('\n'));
  return times;
}

const wanted = process.argv.slice(2);
const all = readdirSync(join(ROOT, 'bench')).filter((file) => file.endsWith('.bench.js'));
const files = all.filter((file) => !wanted.length || wanted.some((part) => file.includes(part)));
if (!files.length) {
  console.error(`No benchmark's name has "${wanted.join('" or "')}" in it. There are: ${all.join(', ')}.`);
  process.exit(1);
}

process.env.CHROME_PATH = await getBrowser();
const server = await serve(ROOT, { headers: ISOLATED });
const browser = await launchBrowser();
try {
  const machine = `${cpus()[0]?.model}, ${availableParallelism()} cores, load ${loadavg()[0].toFixed(1)}`;
  console.log(`${await browser.version()} on ${machine}`);
  for (const file of files) {
    const { default: benchmarks } = await import(`./${file}`);
    for (const [index, benchmark] of benchmarks.entries()) {
      if (!report(benchmark, await measureInPage(browser, server.origin, file, index))) process.exitCode = 1;
    }
  }
} finally {
  await browser.close();
  await server.close();
}
