import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, beforeEach, describe, it } from 'node:test';
import { ROOT, launchBrowser, openPage, pixelsOf, serve } from './support/index.mjs';

/** Runs in the page: stops the stage's own clock, and adds pilots that use nothing but `stage.input`. */
async function takeControls() {
  const stage = document.querySelector('hybrid-stage');
  const ship = stage.querySelector('#ship');
  stage.manual = true;
  await stage.ready;

  const toNearestBot = () =>
    [...stage.querySelectorAll('.bot:not(:state(gone))')]
      .map(({ at }) => ({ x: at.x - ship.at.x, y: ship.at.y - at.y }))
      .map(({ x, y }) => ({ x, y, gap: Math.hypot(x, y) }))
      .sort((a, b) => a.gap - b.gap)[0] ?? { x: 0, y: 0, gap: 1 };
  const pilots = {
    ram: ({ x, y, gap }) => ({ x: x / gap, y: y / gap }),
    // The pilot comes close, then drifts in too slowly for a ram.
    dawdle: ({ x, y, gap }) => ({ x: (x / gap) * (gap > 1.3 ? 1 : 0.17), y: (y / gap) * (gap > 1.3 ? 1 : 0.17) }),
  };
  const autopilot = (pilot, done) => {
    for (let i = 0; i < 180 * 60 && !done(); i++) {
      stage.input.set('move', pilots[pilot](toNearestBot()));
      stage.step();
    }
    stage.input.set('move', { x: 0, y: 0 });
    stage.draw();
    return { ...stage.vars };
  };
  Object.assign(window, { stage, ship, autopilot });
}

describe('Meteor Yard', () => {
  let browser, server, page, warnings, errors;

  before(async () => {
    [browser, server] = await Promise.all([launchBrowser(), serve(ROOT)]);
    const url = `${server.origin}/demo/meteor-yard/index.html`;
    const prepare = (page) => page.setViewport({ width: 600, height: 440, hasTouch: true });
    ({ page, warnings, errors } = await openPage(browser, url, { prepare }));
    await page.evaluate(takeControls);
  });

  beforeEach(() => page.evaluate(() => (window.stage.restart(), window.stage.settled)));

  after(async () => {
    await Promise.all([browser?.close(), server?.close()]);
    assert.deepEqual([...warnings, ...errors], []);
  });

  const step = (steps) =>
    page.evaluate((n) => (window.stage.step(n), window.stage.draw(), { ...window.stage.vars }), steps);
  const flyUntilOver = (pilot) =>
    page.evaluate((name) => window.autopilot(name, () => window.stage.vars.status !== 'flying'), pilot);
  const shipAt = () => page.evaluate(() => ({ ...window.ship.at }));
  const panels = () => page.$$eval('hud-panel:state(open) h1', (all) => all.map(({ textContent }) => textContent));

  it('has under 150 lines of script', () => {
    const scripts = ['game.js', 'replay.js'].map((name) => readFileSync(join(ROOT, 'demo/meteor-yard', name), 'utf8'));
    assert.ok(scripts.join('').split('\n').length < 150);
  });

  it('draws a cyan ship and orange bots where they are', async () => {
    await step(30);
    const points = await page.$$eval('#ship, .bot', (all) =>
      all.map((craft) => ({ ...window.stage.project(craft.worldPosition) })),
    );
    const pixels = await pixelsOf(page);
    const [ship, ...bots] = points.map(({ x, y }) => ({
      x: Math.round(x) - 12,
      y: Math.round(y) - 12,
      width: 24,
      height: 24,
    }));
    assert.ok(pixels.count(([r, g, b]) => g > 180 && b > 180 && r < 140, ship) > 30);
    assert.equal(bots.length, 3);
    for (const bot of bots) assert.ok(pixels.count(([r, g, b]) => r > 180 && g < r && b < 100, bot) > 30);
    const box = Object.entries(await (await page.$('mini-map')).boundingBox());
    const map = Object.fromEntries(box.map(([key, value]) => [key, Math.round(value)]));
    assert.ok(pixels.count(([r, g, b]) => r > 220 && g > 130 && b < 60, map) > 6, 'orange bots on the map');
    assert.ok(
      pixels.count(([r, , b]) => r < 100 && b > r, map) > (map.width * map.height) / 2,
      'a blue deck on the map',
    );
  });

  it('has bots that get past the pillars and rocks to both ends of their lanes', async () => {
    const spans = await page.$$eval('.bot', (bots) => {
      const xs = Array.from({ length: 200 }, () => (window.stage.step(6), bots.map(({ at }) => at.x)));
      return bots.map((_, i) => xs.slice(40).map((row) => row[i])).map((path) => Math.max(...path) - Math.min(...path));
    });
    for (const span of spans) assert.ok(span > 16.4 && span < 17.2, `${spans}`);
  });

  it('is won by ramming every bot of four levels', async () => {
    for (const [i, bots] of [3, 5, 6, 8].entries()) {
      const start = await step(0);
      assert.deepEqual([start.level, start.bots], [i + 1, bots]);
      assert.equal(await page.$$eval('[src$="hunter.glb"]', (all) => all.length), [0, 1, 2, 4][i]);
      const end = await flyUntilOver('ram');
      assert.equal(end.status, i < 3 ? 'cleared' : 'won', JSON.stringify(end));
      assert.ok(await page.evaluate(() => (window.stage.step(), window.stage.stats.debris > 0)));
      assert.ok(await page.evaluate(() => (window.stage.draw(), window.stage.stats.particles > 0)), 'sparks');
      assert.equal((await step(118)).level, i + 1);
      await step(1);
    }
    assert.deepEqual([(await step(0)).rammed, await panels()], [22, ['The yard is yours']]);
    await page.keyboard.press('Enter');
    const again = await step(1);
    assert.deepEqual([again.level, again.rammed, again.status], [1, 0, 'flying']);
  });

  it('is lost by collisions that are not rams, and a key or a tap retries the level', async () => {
    await flyUntilOver('ram');
    await step(120);
    for (const retry of [() => page.keyboard.press('Space'), () => page.touchscreen.tap(300, 220)]) {
      const end = await flyUntilOver('dawdle');
      assert.deepEqual([end.status, end.hits, await panels()], ['lost', 3, ['Ship lost']]);
      await retry();
      const { status, level, hits, bots } = await step(2);
      assert.deepEqual([status, level, hits, bots, await shipAt()], ['flying', 2, 0, 5, { x: 0, y: 7 }]);
    }
  });

  it('flies by keys, a gamepad and the touch stick, and stays in the yard', async () => {
    await page.keyboard.down('ArrowRight');
    await step(60);
    assert.ok(Math.abs((await shipAt()).x - 5.5) < 0.1);
    await step(120);
    await page.keyboard.up('ArrowRight');
    assert.ok(Math.abs((await shipAt()).x - 12.55) < 0.1);

    const { x, y, width, height } = await (await page.$('touch-stick')).boundingBox();
    await page.touchscreen.touchStart(x + width / 2, y + height / 2);
    await page.touchscreen.touchMove(x + width / 2, y - 20);
    await page.waitForFunction(() => (window.stage.step(), window.stage.input.axis('move').y > 0.9));
    await step(60);
    await page.touchscreen.touchEnd();
    assert.ok((await shipAt()).y < 2);

    await page.evaluate(() => {
      const pad = { index: 0, id: 'pad', connected: true, mapping: 'standard', axes: [0, 1, 0, 0], buttons: [] };
      navigator.getGamepads = () => [pad];
      dispatchEvent(Object.assign(new Event('gamepadconnected'), { gamepad: pad }));
      window.stage.step(90);
      pad.axes = [0, 0, 0, 0];
    });
    assert.ok((await shipAt()).y > 8);
  });

  it('plays the same again from a snapshot, through a change of level', async () => {
    const [first, second] = await page.evaluate(() => {
      const { stage, autopilot } = window;
      autopilot('ram', () => stage.vars.rammed === 1);
      const snapshot = stage.snapshot();
      return [0, 1].map(() => {
        stage.restore(snapshot);
        return [autopilot('ram', () => stage.vars.rammed === 5).level, stage.hash()];
      });
    });
    assert.deepEqual(second, [2, first[1]]);
    assert.match(warnings.pop(), /a recording cannot hold a restore/);
  });
});
