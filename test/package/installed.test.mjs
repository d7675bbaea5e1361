import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { build } from 'vite';
import { examplesIn } from '../../scripts/manual/examples.mjs';
import { npm } from '../../scripts/npm.mjs';
import { playQuickStart, readmePage } from '../pages/quick-start.mjs';
import { launchBrowser, makeSite, openPage, ROOT, serve } from '../pages/support/index.mjs';

const FROM_GIT = process.env.HYBRID_STAGE_FROM_GIT;
/** Where the examples of docs/frameworks.md go, by language. Vite finds its configuration, and guide.html loads the rest. */
const GUIDE_FILES = { js: 'vite.config.js', ts: 'guide-listener.ts', tsx: 'guide-react.tsx', vue: 'GuideVue.vue' };

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser?.close());

function playIn(project) {
  const page = join(project, 'quick-start.html');
  writeFileSync(page, readmePage().replace('hybrid-stage.js', 'node_modules/hybrid-stage/dist/$&'));
  return playQuickStart(browser, pathToFileURL(page));
}

describe('installed from a git URL', { skip: !FROM_GIT && 'HYBRID_STAGE_FROM_GIT is not set' }, () => {
  it('plays the quick start', () => playIn(FROM_GIT));
});

describe('installed from npm pack', () => {
  let site, tarball, files;

  before(async () => {
    site = await makeSite({ 'package.json': '{ "type": "module" }' }, { withBuild: false });
    const output = npm(['pack', '--json', `--pack-destination=${site.folder}`], ROOT);
    const [packed] = JSON.parse(output.slice(output.search(/^\[/m)));
    [tarball, files] = [join(site.folder, packed.filename), packed.files.map(({ path }) => path)];
    npm(['install', tarball], site.folder);
  });
  after(() => site?.remove());

  it('holds the builds, the commands and the manifest, and no more', () => {
    const top = new Set(files.map((path) => path.split('/')[0]));
    assert.deepEqual([...top].sort(), ['LICENSE', 'README.md', 'cli', 'custom-elements.json', 'dist', 'package.json']);
  });

  it('plays the quick start', () => playIn(site.folder));

  it('has commands that write a game and check it', () => {
    const command = (...args) => npm(['exec', '--no', '--', 'hybrid-stage', ...args], site.folder);
    assert.match(command('new', 'my game'), /Wrote my game.index\.html/);
    assert.equal(command('check', 'my game').trim(), 'No problems in 1 file.');
  });

  it('passes publint', async () => {
    const { messages, pkg } = await publint({ pack: { tarball: new Uint8Array(readFileSync(tarball)).buffer } });
    assert.deepEqual(
      messages.map((message) => formatMessage(message, pkg)),
      [],
    );
  });

  it('passes attw, as a package of ES modules', () => {
    assert.match(npm(['exec', '--no', '--', 'attw', tarball, '--profile=esm-only'], ROOT), /hybrid-stage\/vue/);
  });

  describe('in a Vite build', () => {
    let server, modules;

    before(async () => {
      const root = site.folder;
      cpSync(join(ROOT, 'test/package/fixtures/apps'), root, { recursive: true });
      const examples = examplesIn(readFileSync(join(ROOT, 'docs/frameworks.md'), 'utf8'));
      for (const [language, name] of Object.entries(GUIDE_FILES))
        writeFileSync(join(root, name), examples.find((each) => each.language === language).code);
      mkdirSync(join(root, 'node_modules/@vitejs'), { recursive: true });
      for (const name of ['react', 'react-dom', 'vue', '@vitejs/plugin-vue'])
        symlinkSync(join(ROOT, 'node_modules', name), join(root, 'node_modules', name), 'junction');
      const { output } = await build({
        root,
        logLevel: 'error',
        build: {
          rolldownOptions: {
            input: readdirSync(root)
              .filter((name) => /^(react|vue|guide)\.html/.test(name))
              .map((name) => join(root, name)),
          },
        },
      });
      modules = output.flatMap((chunk) => chunk.moduleIds ?? []);
      server = await serve(join(root, 'dist'));
    });
    after(() => server?.close());

    it('shares one copy of three with the apps', () => {
      const copies = modules.flatMap((id) => /.*node_modules\/three\//.exec(id)?.[0] ?? []);
      assert.equal(new Set(copies).size, 1);
      assert.equal(modules.filter((id) => id.endsWith('three.core.js')).length, 1);
    });

    it('runs the examples of the guide to frameworks', async (t) => {
      const { page, warnings, errors } = await openPage(browser, `${server.origin}/guide.html`, {
        width: 320,
        height: 400,
      });
      t.after(() => page.close());
      await page.waitForFunction(() => window.heard);
      const heard = await page.$$eval('hybrid-stage', async (stages) => {
        for (const stage of stages) await stage.ready.then(() => stage.step(90));
        return [...new Set(window.heard)].sort();
      });
      assert.deepEqual([heard, warnings, errors], [['ground-plane', 'react', 'vue'], [], []]);
    });

    for (const framework of ['react', 'vue']) {
      it(`runs an app in ${framework}`, async (t) => {
        const url = `${server.origin}/${framework}.html`;
        const { page, warnings, errors } = await openPage(browser, url, { width: 320, height: 260 });
        t.after(() => page.close());
        const stage = await page.waitForSelector('hybrid-stage');
        const step = (steps) => stage.evaluate((game, count) => game.ready.then(() => game.step(count)), steps);
        const landed = (count) =>
          page.waitForFunction((n) => document.querySelector('output').value === `${n}`, {}, count);
        const heights = () =>
          page.$$eval('.crate', (crates) => crates.map(({ position }) => Math.round(position.y * 2) / 2));

        await step(90);
        await landed(1);
        assert.deepEqual(await heights(), [0.5], 'the render that the landing caused has not moved the crate');
        assert.equal(await page.$eval('output', ({ title }) => title), 'one three');

        await page.click('#drop');
        await page.waitForSelector('.crate ~ .crate');
        assert.deepEqual(await heights(), [0.5, 4]);
        await step(90);
        await landed(2);
        assert.equal(await page.$$eval('.post', (posts) => posts.length), 2, 'the template is stamped');

        await page.click('#take');
        await page.waitForSelector('.crate ~ .crate', { hidden: true });
        await stage.evaluate((game) => game.restart());
        assert.deepEqual(await heights(), [4]);
        await page.click('#drop');
        await page.waitForSelector('.crate ~ .crate');
        await step(90);
        assert.deepEqual(await heights(), [0.5, 0.5]);

        await page.click('#close');
        await page.waitForSelector('hybrid-stage', { hidden: true });
        assert.deepEqual([...warnings, ...errors], []);
      });
    }
  });
});
