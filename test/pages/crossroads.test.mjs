/* global stage */
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { PHONE, openGame, textOf } from './arcade.mjs';
import { MAZE, play } from './crossroads-player.mjs';
import { launchBrowser, ROOT, serve, violationsOn } from './support/index.mjs';

const SMALL = { width: 640, height: 420 };

/** Runs in the page. */
const describeGame = () => ({
  vars: JSON.stringify({ ...stage.vars }),
  things: [...stage.querySelectorAll('.creep, .tower, .wall')]
    .filter(({ gone }) => !gone)
    .map(({ className, worldPosition: { x, z } }) => [className, x.toFixed(3), z.toFixed(3)].join()),
});

describe('Crossroads', () => {
  let browser, server;

  before(async () => ([browser, server] = await Promise.all([launchBrowser(), serve(ROOT)])));
  after(() => Promise.all([browser?.close(), server?.close()]));

  async function open(t, size) {
    const { page, warnings, errors } = await openGame(browser, server, 'crossroads', size);
    t.after(async () => {
      await page.close();
      assert.deepEqual([...warnings, ...errors], []);
    });
    return page;
  }

  const step = (page, count) => page.evaluate((count) => (stage.step(count), stage.settled), count);
  const squareOf = (page, column, row) =>
    page.evaluate((point) => (stage.draw(), stage.project(point)), [2 * column, 0, 2 * row]);
  const roadLength = (page) =>
    page.$eval('.road', ({ points }) =>
      points.slice(1).reduce((sum, point, i) => sum + HybridStage.vec.distance(point, points[i]), 0),
    );

  it('is played by touch: a tower bends the road, and a wall that would close it is refused', async (t) => {
    const page = await open(t, PHONE);
    const build = async (...square) => {
      const { x, y } = await squareOf(page, ...square);
      await page.touchscreen.tap(x, y);
      await step(page, 4);
      return page.evaluate(() => stage.vars.gold);
    };
    await page.tap('#title button');
    await step(page, 2);
    const straight = await roadLength(page);
    assert.equal(await build(0, -3), 100);
    assert.ok((await roadLength(page)) > straight + 0.1);
    assert.equal(await build(0, -3), 70, 'it is upgraded');
    await page.tap('[data-kind=wall]');
    await step(page, 2);
    assert.equal(await build(0, 5), 70);
    await page.evaluate(() => stage.advance(0));
    assert.equal(await textOf(page, '#note'), 'Leave a way through');
    assert.deepEqual(await violationsOn(page), []);
  });

  it('is saved in the middle of a wave, and continued after a reload', async (t) => {
    const page = await open(t, SMALL);
    await page.keyboard.press('Enter');
    await page.evaluate(play, MAZE, 'stage.vars.queue && stage.vars.queue < 5');
    await page.keyboard.press('Escape');
    await page.evaluate(() => stage.advance(0));
    await page.evaluate(() => void (window.saved = new Promise((done) => stage.addEventListener('slot-save', done))));
    const before = await page.evaluate(describeGame);
    assert.ok(before.things.filter((thing) => thing.startsWith('creep')).length > 3);
    await page.click('#save');
    await page.evaluate(() => window.saved.then(() => null));
    await page.reload();
    await page.evaluate(() => stage.ready.then(() => stage.settled));
    await (await page.waitForSelector('#continue:not([hidden])')).click();
    await page.waitForFunction(() => stage.vars.wave);
    assert.deepEqual(await page.evaluate(describeGame), before);
    const { lives } = await page.evaluate(play, [], 'stage.vars.wave === 2');
    assert.equal(lives, 20);
  });

  it('has cannons that hit a whole crowd', async (t) => {
    const page = await open(t, SMALL);
    await page.keyboard.press('Enter');
    await page.evaluate(play, [['cannon', 1, -4]], 'progress.done');
    const hits = await page.evaluate(async () => {
      Object.assign(stage.vars, { next: ['imp', 300, 1, ''], queue: 30, left: 30 });
      while (stage.vars.left === 30 && stage.tick < 600) if (!stage.step()) await stage.settled;
      stage.step();
      return 30 - stage.vars.left;
    });
    assert.ok(hits > 2, `the first shell hit ${hits}`);
  });

  it('is won with a maze, against 300 creeps at the end', { skip: !process.env.HYBRID_STAGE_LONG }, async (t) => {
    const page = await open(t, SMALL);
    await page.keyboard.press('Enter');
    const { wave, most } = await page.evaluate(play, MAZE);
    await page.evaluate(() => stage.advance(0));
    assert.deepEqual([wave, most > 200], [12, true]);
    assert.match(await textOf(page, '#ending'), /^The villages are safe/);
  });
});
