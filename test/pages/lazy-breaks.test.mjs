import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { launchBrowser, makeSite, openPage, serve } from './support/index.mjs';

const STRICT_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
const PROP = `<destroyable-prop position="0 0.5 0">
  <particle-emitter event="prop-break" burst="30"></particle-emitter>
  <stage-sound></stage-sound>
</destroyable-prop>`;

const pageOf = (inside) => `<!doctype html><script type="module" src="hybrid-stage.module.js"></script>
  <hybrid-stage manual><ground-plane></ground-plane><rigid-body position="4 0.5 0"></rigid-body>${inside}</hybrid-stage>`;

describe('the code for breaks in the module build', () => {
  let browser, site, server;

  before(async () => {
    browser = await launchBrowser();
    site = await makeSite({ 'without.html': pageOf(''), 'with.html': pageOf(PROP) });
    server = await serve(site.folder, { headers: { 'content-security-policy': STRICT_POLICY } });
  });

  after(() => Promise.all([browser?.close(), server?.close(), site?.remove()]));

  async function open(context, name) {
    let worker;
    const { page, warnings, errors, requests } = await openPage(browser, `${server.origin}/${name}.html`, {
      width: 160,
      height: 120,
      prepare: (tab) => void (worker = new Promise((resolve) => tab.once('workercreated', resolve))),
    });
    context.after(async () => {
      await page.close();
      assert.deepEqual([...warnings, ...errors], []);
    });
    const stage = await page.$('hybrid-stage');
    await stage.evaluate((element) => element.ready);
    const fetched = () => requests.flatMap((url) => /\/(debris|particles|sounds)-/.exec(url)?.[1] ?? []).sort();
    return { page, stage, fetched, worker };
  }

  it('is there from ready on, and cuts in a worker under a strict policy', { timeout: 60_000 }, async (t) => {
    const { stage, fetched, worker } = await open(t, 'with');
    assert.deepEqual(fetched(), ['debris', 'particles', 'sounds']);
    assert.match((await worker).url(), /^http.*fracture\.worker/);
    const counts = await stage.evaluate((element) => {
      element.querySelector('destroyable-prop').break();
      return [element.stats.debris, element.stats.particles];
    });
    assert.deepEqual(counts, [12, 30]);
  });

  it('is fetched only when needed, and then shows a break that came before it', async (t) => {
    const { page, stage, fetched } = await open(t, 'without');
    assert.deepEqual(fetched(), []);
    const early = await stage.evaluate((element, markup) => {
      element.insertAdjacentHTML('beforeend', markup);
      element.lastElementChild.break();
      element.step(2);
      return [element.lastElementChild.broken, element.tick, element.stats.debris];
    }, PROP);
    assert.deepEqual(early, [true, 2, 0]);
    await page.waitForFunction(({ stats }) => stats.debris === 12 && stats.particles === 30, { polling: 50 }, stage);
  });
});
