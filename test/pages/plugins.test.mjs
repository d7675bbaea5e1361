import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { ROOT, launchBrowser, makeSite, openPage, serve } from './support/index.mjs';
import { userOf } from './tools.mjs';

const GUIDE = readFileSync(join(ROOT, 'docs/plugins.md'), 'utf8');
const [, SCRIPT] = /```js\n([^]*?)```/.exec(GUIDE);
const [, PAGE] = /```html\n([^]*?)```/.exec(GUIDE);
const [FROM_MODULE, FROM_BUNDLER] = GUIDE.match(/^import .*/gm);
const importing = (line) => `${line}\n${SCRIPT.replaceAll('HybridStage.extend', 'extend')}`;

describe("the guide's plugin in a plain page", () => {
  let browser, site, server;

  before(async () => {
    site = await makeSite({
      'index.html': `<!doctype html>${PAGE.replace('<hybrid-stage>', '<hybrid-stage manual>')}`,
      'slips.html': `<!doctype html>${PAGE.replace('radius="2.5"', 'radius="big"').replace('--recharge', '--recharg')}`,
      'portrait.html': '<!doctype html><hybrid-stage><game-portrait image="lost.png"></game-portrait></hybrid-stage>',
      'portrait.js': `const { definePlugin, KitElement, parsers } = HybridStage.extend;
        class Portrait extends KitElement { static attributes = { image: { parser: parsers.address() } }; }
        definePlugin({ id: 'portraits', elements: { 'game-portrait': Portrait } });`,
      'force-field.js': SCRIPT,
      'module.mjs': importing(FROM_MODULE),
      'bundled.mjs': importing(FROM_BUNDLER),
    });
    [browser, server] = await Promise.all([launchBrowser(), serve({ '/': site.folder })]);
  });

  after(() => Promise.all([browser?.close(), server?.close(), site?.remove()]));

  it('is saved across a reload, replayed to the same hash, and restored', async () => {
    const { page, warnings, errors } = await openPage(browser, server.origin, { width: 320, height: 200 });
    const played = await page.$eval('hybrid-stage', async (stage) => {
      await stage.ready;
      const recording = stage.record();
      stage.step(50);
      stage.querySelector('button').click();
      stage.step(30);
      const file = [...(await recording.stop())];
      return { file, hash: stage.hash(), charge: window.lift.charge, saved: await stage.saveSlot() };
    });
    assert.ok(played.saved && played.charge > 1.4 && played.charge < 2, `its charge is ${played.charge}`);
    await page.reload();
    const again = await page.$eval(
      'hybrid-stage',
      async (stage, file) => {
        await stage.loadSlot();
        const { charge } = window.lift;
        await stage.replay(Uint8Array.from(file));
        stage.step(40);
        const snapshot = stage.snapshot();
        stage.step(40);
        const hash = stage.hash();
        stage.playback?.stop();
        stage.restore(snapshot);
        return { charge, hash, restored: window.lift.charge < 1.4 };
      },
      played.file,
    );
    assert.deepEqual(again, { charge: played.charge, hash: played.hash, restored: true });
    assert.deepEqual([...warnings, ...errors], []);
  });

  it('has its fields in the inspector', async () => {
    const { page } = await openPage(browser, server.origin, { width: 900, height: 560 });
    await page.$eval('hybrid-stage', (stage) =>
      stage.ready.then(() => Object.assign(stage, { inspect: true, manual: false })),
    );
    const user = await userOf(page);
    await page.waitForSelector('>>> [role=treeitem]');
    await user.click('[role=treeitem]', 'force-field');
    await page.waitForSelector('>>> [aria-label=radius]');
    await user.type('radius', '1.5');
    await page.waitForFunction(() => window.lift.radius === 1.5);
    assert.equal(await page.$eval('force-field', (field) => field.getAttribute('radius')), '1.5');
    await page.close();
  });

  it('is known to check, as a script and as a module', () => {
    const check = (...args) =>
      spawnSync(process.execPath, [join(ROOT, 'cli/hybrid-stage.mjs'), 'check', ...args], {
        cwd: site.folder,
        encoding: 'utf8',
      });
    assert.equal(check('--plugin', 'force-field.js', 'index.html').stdout, 'No problems in 1 file.\n');
    for (const plugin of ['force-field.js', 'module.mjs', 'bundled.mjs']) {
      const { stdout, stderr } = check('--plugin', plugin, 'slips.html');
      assert.match(stdout + stderr, /radius="big": expected a number above 0[^]*did you mean "recharge"/, plugin);
    }
    assert.match(check('--plugin', 'portrait.js', 'portrait.html').stdout, /image="lost.png": there is no file/);
    assert.match(check('--plugin', 'nope.js', 'index.html').stderr, /--plugin nope.js: there is no such file/);
  });
});
