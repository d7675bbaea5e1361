import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { DIST, launchBrowser, makeSite, openPage, serve } from './support/index.mjs';

/** The module build, in which no lazy part has been downloaded when the page closes. */
const PAGE = `<!doctype html><script type="module" src="/dist/hybrid-stage.module.js"></script>
  <hybrid-stage manual><flow-var name="gold" value="0"></flow-var><mesh-shape></mesh-shape></hybrid-stage>`;

describe('a save made as the page closes', () => {
  let browser, site, server;

  before(async () => {
    [browser, site] = await Promise.all([launchBrowser(), makeSite({ 'index.html': PAGE }, { withBuild: false })]);
    server = await serve({ '/': site.folder, '/dist/': DIST });
  });

  after(() => Promise.all([browser?.close(), server?.close(), site?.remove()]));

  const ready = (page) => page.$eval('hybrid-stage', (stage) => stage.ready);
  const savedGold = (page) => page.$eval('hybrid-stage', async (stage) => (await stage.loadSlot()) && stage.vars.gold);

  it('is there after a reload or in a new tab, and replaces the earlier one', async () => {
    let { page } = await openPage(browser, server.origin, { width: 200, height: 150 });
    const ways = [
      ['pagehide', () => page.reload()],
      ['visibilitychange', () => page.reload()],
      [
        'pagehide',
        async () => (await page.close({ runBeforeUnload: true }), ({ page } = await openPage(browser, server.origin))),
      ],
    ];
    for (const [gold, [type, leave]] of ways.entries()) {
      await ready(page);
      await page.$eval(
        'hybrid-stage',
        (stage, type, gold) => addEventListener(type, () => ((stage.vars.gold = gold), stage.saveSlot())),
        type,
        gold + 1,
      );
      await leave();
      await ready(page);
      assert.equal(await savedGold(page), gold + 1, type);
    }
    await page.$eval('hybrid-stage', (stage) => ((stage.vars.gold = 9), stage.saveSlot(), location.reload()));
    await page.waitForNavigation();
    await ready(page);
    assert.equal(await savedGold(page), 9);
    const left = await page.evaluate(async () => {
      const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await result(indexedDB.open('hybrid-stage'));
      return [localStorage.length, await result(database.transaction('saves').objectStore('saves').count())];
    });
    assert.deepEqual(left, [0, 1]);
  });
});
