import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, beforeEach, describe, it } from 'node:test';
import { PHONE, hammerJump, hintsOf, openGame, textOf } from './arcade.mjs';
import { ROOT, launchBrowser, pixelsOf, serve } from './support/index.mjs';

/** Runs in the page: adds pilots that use nothing but `stage.input`. */
function takeControls() {
  const stage = document.querySelector('hybrid-stage');
  const ship = stage.querySelector('#ship');

  const toward = ({ at }) => {
    const [x, y] = [at.x - ship.at.x, ship.at.y - at.y];
    return { x, y, gap: Math.hypot(x, y) };
  };
  const toNearestBot = () =>
    [...stage.querySelectorAll('.bot:not(:state(gone))')].map(toward).sort((a, b) => a.gap - b.gap)[0] ?? {
      x: 0,
      y: 0,
      gap: 1,
    };
  const pilots = {
    ram: ({ x, y, gap }) => ({ x: x / gap, y: y / gap }),
    // The pilot comes close, then drifts in too slowly for a ram.
    dawdle: ({ x, y, gap }) => ({ x: (x / gap) * (gap > 1.3 ? 1 : 0.17), y: (y / gap) * (gap > 1.3 ? 1 : 0.17) }),
  };
  const autopilot = (pilot, done) => {
    for (let i = 0; i < 180 * 60 && !done(); i++) {
      const bot = toNearestBot();
      const meteor = pilot === 'ram' && [...stage.querySelectorAll('.meteor')].map(toward).find(({ gap }) => gap < 2.1);
      stage.input.set(
        'move',
        meteor && bot.gap > 2.2 ? pilots.ram({ ...meteor, gap: -meteor.gap }) : pilots[pilot](bot),
      );
      stage.step();
    }
    stage.input.set('move', { x: 0, y: 0 });
    return { ...stage.vars };
  };
  Object.assign(window, { stage, ship, autopilot });
}

describe('Meteor Yard', () => {
  let browser, server, page, warnings, errors, hints;

  before(async () => {
    [browser, server] = await Promise.all([launchBrowser(), serve(ROOT)]);
    ({ page, warnings, errors } = await openGame(browser, server, 'meteor-yard'));
    hints = await hintsOf(page);
    await page.tap('#title > button');
    await page.evaluate(takeControls);
  });

  beforeEach(() => page.evaluate(() => (window.stage.restart(), window.stage.settled)));

  after(async () => {
    await Promise.all([browser?.close(), server?.close()]);
    assert.deepEqual([...warnings, ...errors], []);
  });

  const step = (steps) => page.evaluate((n) => (window.stage.step(n), { ...window.stage.vars }), steps);
  const flyUntilOver = (pilot) =>
    page.evaluate((name) => window.autopilot(name, () => window.stage.vars.status !== 'flying'), pilot);
  const shipAt = () => page.evaluate(() => ({ ...window.ship.at }));

  it('opens with the controls of a phone', () => assert.deepEqual(hints, ['Stick', 'Tap']));

  it('has under 150 lines of script', () => {
    const scripts = ['game.js', 'replay.js'].map((name) => readFileSync(join(ROOT, 'demo/meteor-yard', name), 'utf8'));
    assert.ok(scripts.join('').split('\n').length < 150);
  });

  it('draws a cyan ship and orange bots where they are', async () => {
    await page.evaluate(() => (window.stage.step(30), window.stage.draw()));
    const points = await page.$$eval('#ship, .bot', (all) =>
      all.map((craft) => ({ ...window.stage.project(craft.worldPosition) })),
    );
    const pixels = await pixelsOf(page);
    const [ship, ...bots] = points
      .filter(({ x }) => x > 8 && x < PHONE.width - 8)
      .map(({ x, y }) => ({
        x: Math.round(x) - 8,
        y: Math.round(y) - 8,
        width: 16,
        height: 16,
      }));
    assert.ok(pixels.count(([r, g, b]) => g > 180 && b > 180 && r < 140, ship) > 10);
    assert.ok(bots.length);
    for (const bot of bots) assert.ok(pixels.count(([r, g, b]) => r > 180 && g < r && b < 100, bot) > 10);
    const box = Object.entries(await (await page.$('mini-map')).boundingBox());
    const map = Object.fromEntries(box.map(([key, value]) => [key, Math.round(value)]));
    assert.ok(pixels.count(([r, g, b]) => r > 220 && g > 130 && b < 60, map) > 2, 'orange bots on the map');
  });

  it('has bots that get past the pillars and rocks to both ends of their lanes', async () => {
    const spans = await page.$$eval('.bot', (bots) => {
      const xs = Array.from({ length: 200 }, () => (window.stage.step(6), bots.map(({ at }) => at.x)));
      return bots.map((_, i) => xs.slice(40).map((row) => row[i])).map((path) => Math.max(...path) - Math.min(...path));
    });
    for (const span of spans) assert.ok(span > 16.4 && span < 17.2, `${spans}`);
  });

  it('is won by ramming every bot of eight waves, and remembers the score', async () => {
    for (const [i, bots] of [3, 5, 6, 6, 8, 9, 10, 12].entries()) {
      const start = await page.evaluate(() => window.autopilot('ram', () => window.stage.vars.status === 'flying'));
      assert.deepEqual([start.level, start.bots], [i + 1, bots]);
      const end = await flyUntilOver('ram');
      assert.equal(end.status, i < 7 ? 'cleared' : 'won', JSON.stringify(end));
    }
    const { score, best } = await step(80);
    assert.ok(score > 5900 && best === score, 'rams in a row score more');
    assert.match(await textOf(page, '#ending'), new RegExp(`^The yard is yours ★ ${score} Your best!`));
    await page.keyboard.press('Enter');
    const again = await step(1);
    assert.deepEqual([again.level, again.score, again.best, again.status], [1, 0, score, 'flying']);
  });

  it('is lost by collisions that are not rams, and a hammered Space leaves the ending open', async () => {
    assert.equal((await flyUntilOver('dawdle')).status, 'lost');
    await hammerJump(page);
    assert.match(await textOf(page, '#ending'), /^Ship lost/);
    await page.tap('#ending > button');
    assert.deepEqual([(await step(2)).status, await shipAt()], ['flying', { x: 0, y: 7 }]);
  });

  it('has meteors that hurt only within their rings', async () => {
    const hulls = await page.evaluate(() =>
      [2.1, 1.5].map((x) => {
        window.stage.spawn('meteor', { position: [x, 0, 7] });
        window.stage.step(100);
        return window.ship.querySelector('hit-points').value;
      }),
    );
    assert.deepEqual(hulls, [3, 2]);
  });

  it('keeps the ship clear of the HUD in every corner of an upright phone', async () => {
    const covered = await page.evaluate(() =>
      [-1, 1].flatMap((x) =>
        [-1, 1].flatMap((y) => {
          const { stage, ship } = window;
          stage.restart();
          ship.at = [12.5 * x, 8.5 * y];
          stage.step(30);
          stage.draw();
          const at = stage.project(ship.worldPosition);
          const hides = ({ left, right, top, bottom }) =>
            at.x > left - 12 && at.x < right + 12 && at.y > top - 12 && at.y < bottom + 12;
          const parts = [...stage.querySelectorAll('#status, mini-map, touch-stick, touch-button')];
          return parts
            .filter((part) => !part.checkVisibility() || hides(part.getBoundingClientRect()))
            .map(({ localName }) => localName);
        }),
      ),
    );
    assert.deepEqual(covered, []);
  });

  it('boosts for a moment', async () => {
    await step(1);
    await page.keyboard.down('ArrowRight');
    await page.keyboard.press('Space');
    await step(60);
    await page.keyboard.up('ArrowRight');
    assert.ok(Math.abs((await shipAt()).x - (5.5 + 0.3 * 6.5)) < 0.2);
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
      autopilot('ram', () => stage.vars.bots === 2);
      const snapshot = stage.snapshot();
      return [0, 1].map(() => {
        stage.restore(snapshot);
        return [autopilot('ram', () => stage.vars.bots === 4).level, stage.hash()];
      });
    });
    assert.deepEqual(second, [2, first[1]]);
    assert.match(warnings.pop(), /a recording cannot hold a restore/);
  });
});
