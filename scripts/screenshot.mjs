// Takes a picture of a page that uses the current build, and prints the page's warnings and errors.
import { existsSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DIST, launchBrowser, openPage, ROOT, serve, thirdPartyMounts } from '../test/pages/support/index.mjs';
import { buildTourEditor } from './tour-editor.mjs';

const USAGE = 'Usage: node scripts/screenshot.mjs <demo name or html path> <out.png> [seconds] [WxH]';

function fail(message) {
  console.error(message);
  process.exit(1);
}

const [subject, out, seconds = '2', size = '1280x720'] = process.argv.slice(2);
const [, width, height] = /^([1-9]\d*)x([1-9]\d*)$/.exec(size)?.map(Number) ?? [];
if (!out || !width || !(Number(seconds) >= 0)) fail(USAGE);

const file = subject.endsWith('.html') ? resolve(subject) : join(ROOT, 'demo', subject, 'index.html');
if (!existsSync(file)) fail(`There is no page ${file}.`);
if (!existsSync(DIST)) fail('There is no build yet: run npm run build.');
if (dirname(file) === join(ROOT, 'demo/tour')) await buildTourEditor();

// A page outside the repository finds the build at /dist/, which is also where ../../dist/ leads from the root.
const inside = file.startsWith(ROOT);
const path = inside ? relative(ROOT, file).replaceAll(sep, '/') : basename(file);
const server = await serve({ '/': inside ? ROOT : dirname(file), '/dist/': DIST, ...thirdPartyMounts() });
const browser = await launchBrowser();
try {
  const { page, warnings, errors } = await openPage(browser, `${server.origin}/${path}`, { width, height });
  await page.$$eval('hybrid-stage', (stages) => {
    // Software rendering is slow, so adaptive quality would lower the resolution.
    for (const stage of stages) if (stage.quality === 'auto') stage.quality = 'high';
    return Promise.allSettled(stages.map(({ ready }) => ready));
  });
  await sleep(Number(seconds) * 1000);
  await page.screenshot({ path: out });
  for (const warning of warnings) console.warn(`warning: ${warning}`);
  for (const error of errors) console.error(`error: ${error}`);
  console.log(`Wrote ${out}.`);
} finally {
  await browser.close();
  await server.close();
}
