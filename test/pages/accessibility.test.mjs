import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import axe from 'axe-core';
import { takeClock } from './determinism/driver.mjs';
import { launchBrowser, openPage, ROOT, serve } from './support/index.mjs';

const DEMOS = readdirSync(join(ROOT, 'demo')).filter((name) => existsSync(join(ROOT, 'demo', name, 'index.html')));

/** Runs in the page. */
async function violationsOnPage() {
  const { violations } = await window.axe.run({ resultTypes: ['violations'] });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
  );
}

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
      await page.evaluate(axe.source);
      assert.deepEqual([...errors, ...(await page.evaluate(violationsOnPage))], []);
    });
  }
});
