import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { launchBrowser, makeSite, openPage, ROOT, violationsOn } from './support/index.mjs';

describe('hybrid-stage new', () => {
  let browser, site;
  const write = (folder) =>
    spawnSync(process.execPath, [join(ROOT, 'cli/hybrid-stage.mjs'), 'new', folder], {
      cwd: site.folder,
      encoding: 'utf8',
    });

  before(async () => {
    [browser, site] = await Promise.all([
      launchBrowser(),
      makeSite({ 'old/index.html': 'mine' }, { withBuild: false }),
    ]);
  });
  after(() => Promise.all([browser?.close(), site?.remove()]));

  it('overwrites nothing', () => {
    const { status, stderr } = write('old');
    assert.match(stderr, /index.html is there already/);
    assert.deepEqual([status, readFileSync(join(site.folder, 'old/index.html'), 'utf8')], [1, 'mine']);
  });

  it('copies no source map, and no reference to one', () => {
    assert.equal(write('lean').status, 0);
    const kit = join(site.folder, 'lean/hybrid-stage');
    const scripts = readdirSync(kit).filter((name) => name.includes('.js'));
    assert.ok(scripts.includes('hybrid-stage.js'));
    assert.deepEqual(
      scripts.filter((name) => name.endsWith('.map') || readFileSync(join(kit, name)).includes('sourceMappingURL')),
      [],
    );
  });

  it('writes a game that can be won, played again and lost, from file://', async () => {
    assert.equal(write('Tom & Zoë').status, 0);
    const prepare = (tab) =>
      tab.evaluateOnNewDocument(() => document.addEventListener('stage-start', ({ target }) => (target.manual = true)));
    const { page, warnings, errors } = await openPage(browser, site.fileUrl('Tom & Zoë/index.html'), {
      width: 480,
      height: 360,
      prepare,
    });
    assert.equal(await page.title(), 'Tom & Zoë');
    const stage = await page.$('hybrid-stage');
    await stage.evaluate((game) => game.ready);
    const textOf = (selector) =>
      stage.evaluate(
        (game, wanted) => (game.draw(), game.querySelector(wanted).textContent.trim().replace(/\s+/g, ' ')),
        selector,
      );

    assert.equal(await textOf('hud-panel:state(open) h1'), 'Tom & Zoë');
    assert.deepEqual(await violationsOn(page), []);
    await page.keyboard.press('Enter');
    await page.keyboard.press('Escape');
    assert.deepEqual(await violationsOn(page), []);
    await page.click('game-menu >>> [part~=controls]');
    await page.keyboard.press('Enter');
    await page.keyboard.press('Space');
    assert.deepEqual(await violationsOn(page), []);
    for (const part of ['reset', 'back', 'resume']) await page.click(`game-menu >>> [part~=${part}]`);

    await page.keyboard.down('ArrowUp');
    await stage.evaluate((game) => game.step(110));
    await page.keyboard.up('ArrowUp');
    assert.equal(await textOf('#status'), 'Score 300 · Lives 3');
    await stage.evaluate((game) => {
      for (const coin of game.querySelectorAll('.coin')) {
        game.querySelector('#hero').position = coin.worldPosition;
        game.step(3);
      }
      game.step(30);
    });
    assert.equal(await textOf('#ending:state(open) h1'), 'You win!');
    assert.equal(await textOf('#ending p'), 'Score 1180 · Best 1180');
    assert.deepEqual(await violationsOn(page), []);

    await page.click('#ending button');
    await page.waitForSelector('.coin');
    await stage.evaluate((game) => {
      game.querySelector('#hero').position = '0 1 -9';
      game.step(600);
    });
    assert.equal(await textOf('#ending:state(open) h1'), 'The guard got you');

    await page.reload();
    await page.$eval('hybrid-stage', (game) => game.ready);
    assert.equal(await page.$eval('#title :state(open)', (panel) => panel.innerText.trim()), 'Best score 1180');
    assert.deepEqual([...warnings, ...errors], []);
  });
});
