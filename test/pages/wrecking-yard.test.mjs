import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, beforeEach, describe, it } from 'node:test';
import { ROOT, launchBrowser, openPage, serve } from './support/index.mjs';

/** The four rows of barrels, then the two blocks of vases. */
const GOOD_SHOTS = [
  [-4.4, 1, 0.3],
  [2.9, 1, 0.3],
  [-4.5, 1, -6.4],
  [4.5, 1, -6.4],
  [-6.7, 0.8, 4.8],
  [6.7, 0.8, 4.8],
];

describe('Wrecking Yard', () => {
  let browser, server, page, stage, warnings, errors;

  before(async () => {
    [browser, server] = await Promise.all([launchBrowser(), serve(ROOT)]);
    const prepare = (tab) =>
      tab.evaluateOnNewDocument(() => document.addEventListener('stage-start', ({ target }) => (target.manual = true)));
    ({ page, warnings, errors } = await openPage(browser, `${server.origin}/demo/wrecking-yard/`, {
      width: 640,
      height: 400,
      prepare,
    }));
    stage = await page.$('hybrid-stage');
    await stage.evaluate((element) => element.ready);
  });

  beforeEach(async () => {
    await page.setViewport({ width: 640, height: 400 });
    await page.waitForSelector('stage-camera[position^="0 "]');
    await stage.evaluate((element) => (element.restart(), element.settled));
  });

  after(async () => {
    await Promise.all([browser?.close(), server?.close()]);
    assert.deepEqual([...warnings, ...errors], []);
  });

  const step = (steps) => stage.evaluate((element, n) => (element.step(n), { ...element.vars }), steps);
  const ending = () =>
    stage.evaluate((element) => (element.draw(), element.querySelector('hud-panel:state(open) h1')?.textContent));

  async function shootAt(point) {
    const { x, y } = await stage.evaluate((element, world) => ({ ...element.project(world) }), point);
    await page.mouse.click(x, y);
    return step(180);
  }

  it('has 300 props that stand still, and under 60 lines of script', async () => {
    assert.equal((await step(400)).broken, 0);
    assert.equal((await page.$$('destroyable-prop')).length, 300);
    assert.equal(await stage.evaluate((element) => element.stats.awake), 0);
    assert.ok(readFileSync(join(ROOT, 'demo/wrecking-yard/game.js'), 'utf8').split('\n').length < 60);
  });

  it('is won with the ball and shots at the barrels', async () => {
    await stage.evaluate((element) => element.draw());
    await page.click('[commandfor=latch]');
    const swung = await step(180);
    assert.ok(swung.broken > 10 && swung.shots === 6, JSON.stringify(swung));
    for (const point of GOOD_SHOTS) await shootAt(point);
    const end = await step(400);
    assert.equal(await ending(), 'Wrecked!', JSON.stringify(end));
    assert.match(end.stars, /^★/);
  });

  it('is lost by shooting at the sand, and can be played again', async () => {
    for (let i = 0; i < 6; i++) await shootAt([2, 0, 7]);
    assert.equal((await step(900)).stars, '☆☆☆');
    assert.equal(await ending(), 'Out of shots');
    await page.click('[commandfor=yard]');
    const { status, shots, broken } = await step(1);
    assert.deepEqual([status, shots, broken], ['playing', 6, 0]);
  });

  it('fills a tall screen with the whole yard', async () => {
    await page.setViewport({ width: 200, height: 400 });
    await page.waitForSelector('stage-camera:not([position^="0 "])');
    const points = await stage.evaluate((element) => {
      element.draw();
      return [...element.querySelectorAll('destroyable-prop')].map((prop) => ({
        ...element.project(prop.worldPosition),
      }));
    });
    assert.ok(points.every(({ x, y }) => x > 0 && x < 200 && y > 0 && y < 400));
    const heights = points.map(({ y }) => y);
    assert.ok(Math.max(...heights) - Math.min(...heights) > 160);
  });
});
