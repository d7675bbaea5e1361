import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, beforeEach, describe, it } from 'node:test';
import { DEMOS } from '../../scripts/demos.mjs';
import { buildTourEditor } from '../../scripts/tour-editor.mjs';
import { launchBrowser, makeSite, openPage, ROOT, serve, violationsOn } from './support/index.mjs';

const PAGES = 'layers transforms physics input camera actors scripts destruction replay editor'.split(' ');

/** Software rendering is slow, so the stages are stepped manually. */
const prepare = (page) =>
  page.evaluateOnNewDocument(() => document.addEventListener('stage-start', ({ target }) => (target.manual = true)));

/** Whether the first line that matches can be seen in the source pane. */
function isInPane(selector) {
  const [line, pane] = [selector, '.cm-scroller'].map((each) => document.querySelector(each)?.getBoundingClientRect());
  return line?.top >= pane.top && line.bottom <= pane.bottom;
}

describe('the gallery', () => {
  it('links to every demo and to the tour', () => {
    const gallery = readFileSync(join(ROOT, 'demo/index.html'), 'utf8');
    assert.deepEqual(
      [...DEMOS, 'tour'].filter((name) => !gallery.includes(`href="${name}/`)),
      [],
    );
  });
});

describe('the tour', () => {
  let browser, server, site, page, errors;

  before(async () => {
    [browser, server, site] = await Promise.all([
      launchBrowser(),
      serve(ROOT),
      makeSite({}, { withBuild: false }),
      buildTourEditor(),
    ]);
  });
  beforeEach(async () => {
    ({ page, errors } = await openPage(browser, `${server.origin}/demo/tour/`, { width: 1200, height: 720, prepare }));
  });
  afterEach(() => page.evaluate(() => localStorage.clear()).then(() => page.close()));
  after(() => Promise.all([browser?.close(), server?.close(), site?.remove()]));

  /** Waits for a scene that has not been seen yet, and runs it for two seconds. */
  async function nextScene() {
    const stage = await page.waitForFunction(() => {
      const found = document.querySelector('iframe').contentDocument.querySelector('hybrid-stage');
      return found?.ready && !found.seen && found;
    });
    return stage.evaluate(async (game) => {
      game.seen = true;
      await game.ready;
      await game.settled;
      game.step(120);
      return { tags: game.querySelectorAll('*').length, problems: document.querySelector('#problems').textContent };
    });
  }

  async function goTo(name) {
    await nextScene();
    await page.click(`nav a[href="#${name}"]`);
    await nextScene();
  }

  it('has a page for each mechanism, which adds to the one before and has no problems', async () => {
    let before = 0;
    for (const [i, name] of PAGES.entries()) {
      if (i) await page.click('#next');
      const { tags, problems } = await nextScene();
      assert.deepEqual(
        [await page.$eval('article:not([hidden])', ({ dataset }) => dataset.page), problems],
        [name, ''],
      );
      assert.ok(tags > before, name);
      before = tags;
      if (i) await page.waitForFunction(isInPane, { timeout: 5000 }, '.added');
    }
    assert.equal(await page.$eval('#next', ({ pathname }) => pathname), '/demo/editor/');
    assert.deepEqual([...errors, ...(await violationsOn(page))], []);
  });

  it('ends with a game that can be won with the keys, and watched again', async () => {
    await goTo('replay');
    const frame = await (await page.$('iframe')).contentFrame();
    const stage = await frame.$('hybrid-stage');
    const look = (steps) =>
      stage.evaluate((game, count) => {
        game.step(count);
        game.draw();
        return { ending: game.vars.ending, broken: game.querySelectorAll(':state(broken)').length };
      }, steps);
    async function hold(key, steps) {
      await page.keyboard.down(key);
      await look(steps);
      await page.keyboard.up(key);
    }
    await stage.focus();
    await hold('KeyF', 1);
    assert.ok((await look(40)).broken > 1, 'the barrel has broken the wall');
    await hold('ArrowRight', 48);
    await hold('ArrowUp', 125);
    for (let i = 0; i < 3; i++) await hold('Enter', 2).then(() => look(5));
    const won = await look(40);
    assert.equal(won.ending, 'You win!');
    await frame.click('#watch');
    await frame.waitForFunction(() => document.querySelector('#watch').textContent === 'Replaying…');
    assert.equal((await look(0)).ending, false);
    assert.deepEqual(await look(await stage.evaluate((game) => game.playback.length - 1)), won);
  });

  it('shows a slip on its line, and keeps the edit when the tab is closed', async () => {
    await goTo('transforms');
    const text = await page.$eval('.cm-content', async (content) => {
      const view = (await import('./codemirror.js')).EditorView.findFromDOM(content);
      const insert = String(view.state.doc).replace('</template>', '</templat>').replace('"1 1 3"', '"2 1 3"');
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
      return insert;
    });
    await page.close();
    ({ page } = await openPage(browser, `${server.origin}/demo/tour/#transforms`, {
      width: 1200,
      height: 720,
      prepare,
    }));
    await page.locator('#problems button').click();
    const line = text.split('\n').findIndex((each) => each.includes('</templat>')) + 1;
    assert.equal(
      await page.$eval('#problems', ({ textContent }) => textContent),
      `Line ${line}: </templat> ends nothing (did you mean </template>?).`,
    );
    await page.waitForFunction(isInPane, {}, '[data-problem]');
    assert.equal(await page.$eval('#edited', ({ hidden }) => hidden), false);

    await nextScene();
    await page.click('[data-problem]', { offset: { x: 300, y: 5 } });
    await page.keyboard.press('ArrowLeft');
    await page.keyboard.type('e');
    assert.equal((await nextScene()).problems, '');
    const firs = (frame) => frame.contentDocument.querySelectorAll('[grid] mesh-shape').length;
    assert.equal(await page.$eval('iframe', firs), 6);
  });

  it('runs what is typed, shows its problems, and downloads it as one file that needs no other', async () => {
    await goTo('physics');
    await page.click('.cm-content');
    await page.keyboard.down('Control');
    await page.keyboard.press('Home');
    await page.keyboard.up('Control');
    await page.keyboard.press('End');
    await page.keyboard.sendCharacter('<rigid-body id="mine" position="0 3 0" mass="ö"></rigid-body>');
    assert.match((await nextScene()).problems, /<rigid-body id="mine"> mass="ö"/);

    const session = await browser.target().createCDPSession();
    await session.send('Browser.setDownloadBehavior', {
      behavior: 'allow',
      downloadPath: site.folder,
      eventsEnabled: true,
    });
    const saved = new Promise((resolve) =>
      session.on('Browser.downloadProgress', ({ state }) => state === 'completed' && resolve()),
    );
    await page.click('#download');
    await saved;
    const file = await openPage(browser, site.fileUrl('physics.html'), { width: 320, height: 200, prepare });
    const height = await file.page.$eval('hybrid-stage', async (stage) => {
      await stage.ready;
      stage.step(120);
      stage.draw();
      return stage.querySelector('#mine').position.y.toFixed(1);
    });
    assert.deepEqual([height, file.requests.length, file.warnings.length, file.errors], ['0.5', 1, 1, []]);
    await file.page.close();

    await page.click('#revert');
    assert.equal((await nextScene()).problems, '');
  });
});
