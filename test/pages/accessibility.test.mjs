import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { DEMOS } from '../../scripts/demos.mjs';
import { takeClock } from './determinism/driver.mjs';
import { launchBrowser, openPage, ROOT, serve, violationsOn } from './support/index.mjs';

describe('axe-core, with all its rules', () => {
  let browser, server;

  before(async () => ([browser, server] = await Promise.all([launchBrowser(), serve(ROOT)])));
  after(() => Promise.all([browser?.close(), server?.close()]));

  for (const path of ['', ...DEMOS.map((name) => `${name}/`)]) {
    it(`finds nothing wrong with demo/${path}`, async (t) => {
      const prepare = (page) => page.evaluateOnNewDocument(takeClock);
      const { page, errors } = await openPage(browser, `${server.origin}/demo/${path}`, {
        width: 640,
        height: 480,
        prepare,
      });
      t.after(() => page.close());
      await page.$$eval('hybrid-stage', async (stages) => {
        for (const stage of stages) {
          await stage.settled;
          stage.step(30);
          stage.runtime.sync();
        }
      });
      assert.deepEqual([...errors, ...(await violationsOn(page))], []);

      const links = await page.$$eval('a', (all) => all.map((link) => link.getAttribute('href')));
      if (path) assert.ok(links.includes('../') && links.some((to) => /\.(html|js)$/.test(to)), 'gallery and source');
      else for (const name of DEMOS) assert.ok(links.includes(`${name}/`), `a card for ${name}`);
    });
  }
});
