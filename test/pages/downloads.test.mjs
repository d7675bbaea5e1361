import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { BUDGETS, gzippedSize, withImports } from '../../scripts/build/sizes.mjs';
import { DIST, launchBrowser, makeSite, openPage, pixelsOf, serve } from './support/index.mjs';

const MODULE = '<script type="module" src="/dist/hybrid-stage.module.js"></script>';
const STILL = `<ground-plane></ground-plane><stage-camera position="0 3 6" look-at="0 0 0"></stage-camera>
  <mesh-shape color="red"><pose-tween to-rotation="0 90 0"></pose-tween></mesh-shape><p>Hello</p>`;
const PHYSICS = `${STILL}<rigid-body position="2 3 0"><body-joint type="hinge"></body-joint></rigid-body>
  <trigger-zone></trigger-zone><character-body position="0 1 3"><player-control></player-control></character-body>
  <template><rigid-body shape="sphere"></rigid-body></template>`;

const pageOf = (inside) => `<!doctype html>${MODULE}<hybrid-stage>${inside}</hybrid-stage>`;

describe('what a page downloads of the module build', () => {
  let browser, site, server;

  before(async () => {
    const pages = {
      'still.html': pageOf(STILL),
      'physics.html': pageOf(PHYSICS),
      'body.html': pageOf('<ground-plane></ground-plane><rigid-body color="red" position="0 1 0"></rigid-body>'),
    };
    [browser, site] = await Promise.all([launchBrowser(), makeSite(pages, { withBuild: false })]);
    server = await serve({ '/': site.folder, '/dist/': DIST });
  });

  after(() => Promise.all([browser?.close(), server?.close(), site?.remove()]));

  /** Opens a page. `held` resolves to its first request that matches `hold`, which the test then answers. */
  async function open(context, name, hold) {
    let catchRequest;
    const held = new Promise((resolve) => (catchRequest = resolve));
    const prepare = async (page) => {
      await page.setRequestInterception(true);
      page.on('request', (request) => (hold.test(request.url()) ? catchRequest(request) : request.continue()));
    };
    const opened = await openPage(browser, `${server.origin}/${name}`, {
      width: 240,
      height: 160,
      prepare: hold && prepare,
    });
    context.after(() => opened.page.close());
    return { ...opened, held, stage: await opened.page.$('hybrid-stage') };
  }

  /** The kit's files that a page has asked for after a second of play. */
  async function filesOf(context, name) {
    const { stage, requests, errors, warnings } = await open(context, name);
    await stage.evaluate(async (element) => {
      await element.ready;
      element.step(60);
      element.draw();
      await element.settled;
    });
    assert.deepEqual([...errors, ...warnings], []);
    return [...new Set(requests.flatMap((url) => url.split('/dist/').slice(1)))];
  }

  function assertWithin(context, files, budget) {
    const size = gzippedSize(files);
    context.diagnostic(`${size} kB: ${files.join(', ')}`);
    assert.ok(size <= budget, `it is ${size} kB`);
  }

  it(`is at most ${BUDGETS.module} kB gzipped without physics, and no lazy part`, async (t) => {
    const files = await filesOf(t, 'still.html');
    assertWithin(t, files, BUDGETS.module);
    assert.deepEqual(files.sort(), withImports('hybrid-stage.module.js').sort());
  });

  it(`is at most ${BUDGETS.moduleWithPhysics} kB gzipped with bodies, joints, zones and a player`, async (t) => {
    const files = await filesOf(t, 'physics.html');
    assert.ok(files.some((file) => file.endsWith('.wasm')));
    assertWithin(t, files, BUDGETS.moduleWithPhysics);
  });

  it('shows the first picture before the wasm has arrived', async (t) => {
    const { page, stage, held } = await open(t, 'body.html', /\.wasm$/);
    const request = await held;
    await page.waitForFunction((element) => element.stats.frames > 0, {}, stage);
    const red = (await pixelsOf(page)).count(([r, g, b]) => r > 150 && g < 80 && b < 80);
    assert.ok(red > 50, `${red} pixels of the body are shown`);
    assert.deepEqual(await stage.evaluate((element) => [element.tick, element.matches(':state(loading)')]), [0, true]);
    await request.continue();
    await page.waitForFunction((element) => element.tick > 0, {}, stage);
  });
});
