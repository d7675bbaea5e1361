import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { rollup } from 'rollup';
import { classicScript } from '../../scripts/build/classic-script.mjs';
import { minify } from '../../scripts/build/minify.mjs';
import { typescript } from '../../scripts/build/typescript.mjs';
import { workers } from '../../scripts/build/workers.mjs';
import { launchBrowser, makeSite, openPage, ROOT, serve } from './support/index.mjs';

const KINDS = ['classic', 'module', 'bundler'];
const tagFor = (kind, from = '.') =>
  `<!doctype html><script ${kind === 'classic' ? '' : 'type="module"'} src="${from}/${kind}/halve.js"></script>`;

async function build(kind, folder) {
  const plugins = [typescript()];
  const classic = kind === 'classic';
  const bundle = await rollup({
    input: join(ROOT, 'test/core/fixtures/halve.ts'),
    plugins: [workers(kind, { plugins }), classic && classicScript('Halve'), ...plugins, minify()],
  });
  await bundle.write({ dir: join(folder, kind), ...(classic && { format: 'iife', name: 'Halve' }) });
}

describe('a worker job in each kind of build', () => {
  let browser, scripts, pages;
  const servers = {};

  before(async () => {
    browser = await launchBrowser();
    scripts = await makeSite({}, { withBuild: false });
    servers.cdn = await serve(scripts.folder, { headers: { 'access-control-allow-origin': '*' } });
    const files = KINDS.flatMap((kind) => [
      [`${kind}.html`, tagFor(kind)],
      [`${kind}-remote.html`, tagFor(kind, servers.cdn.origin)],
    ]);
    pages = await makeSite(Object.fromEntries(files), { withBuild: false });
    for (const kind of KINDS) for (const { folder } of [scripts, pages]) await build(kind, folder);
    const under = (policy) => serve(pages.folder, { headers: { 'content-security-policy': policy } });
    servers.open = await serve(pages.folder);
    servers.ownFiles = await under("default-src 'self'");
    servers.noWorkers = await under("default-src 'self'; worker-src 'none'");
  });

  after(() =>
    Promise.all([
      browser?.close(),
      scripts?.remove(),
      pages?.remove(),
      ...Object.values(servers).map((s) => s.close()),
    ]),
  );

  async function expectDone(url, { onPage }) {
    const { page, errors } = await openPage(browser, url);
    const results = await page.evaluate(() => Promise.all([globalThis.halve([2]), globalThis.halve([6])]));
    await page.close();
    assert.deepEqual(
      results,
      [1, 3].map((half) => ({ halves: [half], onPage })),
    );
    if (!onPage) assert.deepEqual(errors, []);
  }

  it('runs in a worker from file://', () => expectDone(pages.fileUrl('classic.html'), { onPage: false }));

  for (const kind of KINDS) {
    it(`runs in a worker with the ${kind} build on another origin`, () =>
      expectDone(`${servers.open.origin}/${kind}-remote.html`, { onPage: false }));

    it(`is done by the ${kind} build where only the page's own files may run`, () =>
      expectDone(`${servers.ownFiles.origin}/${kind}.html`, { onPage: kind === 'bundler' }));

    it(`is done on the page by the ${kind} build where workers are forbidden`, () =>
      expectDone(`${servers.noWorkers.origin}/${kind}.html`, { onPage: true }));
  }
});
