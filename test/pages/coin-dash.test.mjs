import assert from 'node:assert/strict';
import { after, afterEach, before, describe, it } from 'node:test';
import { hammerJump, hintsOf, openGame, textOf } from './arcade.mjs';
import { ROOT, launchBrowser, serve } from './support/index.mjs';

/** Runs in the page: goes for the nearest coin, and jumps for high ones and over crabs and water. */
function playToEnd() {
  const { stage, hero } = window;
  const ISLETS = [-15.5, 15.5].map((x) => ({ x, z: 0 })).concat({ x: 0, z: -15.5 });
  const CENTRE = { x: 0, z: 0 };
  const gap = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);
  const isletAt = (point) => ISLETS.find((islet) => gap(islet, point) < 6);
  const placesOf = (selector) =>
    [...stage.querySelectorAll(`${selector}:not(:state(gone))`)].map((each) => each.worldPosition);
  const clocks = [];
  while (!stage.paused) {
    const at = hero.worldPosition;
    const coin = placesOf('.coin').sort((a, b) => gap(a, at) - gap(b, at))[0] ?? at;
    const [from, to] = [isletAt(at), isletAt(coin)];
    const goal = from === to ? coin : from ? CENTRE : to;
    const far = gap(goal, at) || 1;
    const way = { x: (goal.x - at.x) / far, z: (goal.z - at.z) / far };
    const ahead = { x: at.x + 1.2 * way.x, z: at.z + 1.2 * way.z };
    const wet = gap(ahead, CENTRE) > 9.8 && ISLETS.every((islet) => gap(islet, ahead) > 3.8);
    const leaps =
      wet || (coin.y > 2 && gap(coin, at) < 2.5) || placesOf('.crab').some((crab) => gap(crab, ahead) < 1.7);
    stage.input.set('move', [way.x, -way.z]);
    stage.input.set('jump', hero.grounded && leaps);
    stage.step();
    clocks[stage.vars.round - 1] = stage.vars.clock;
  }
  stage.input.set('move', false);
  stage.input.set('jump', false);
  return { ...stage.vars, clocks };
}

describe('Coin Dash', () => {
  let browser, server, page, warnings, errors;

  before(async () => {
    [browser, server] = await Promise.all([launchBrowser(), serve(ROOT)]);
    ({ page, warnings, errors } = await openGame(browser, server, 'coin-dash'));
  });
  afterEach(() => assert.deepEqual([...warnings, ...errors], []));
  after(() => Promise.all([browser?.close(), server?.close()]));

  it('holds its clock at a title, which shows a phone its own controls', async () => {
    assert.equal(await page.evaluate(() => (window.stage.advance(5 / 60), window.stage.time)), 0);
    assert.deepEqual(await hintsOf(page), ['Stick', 'Tap']);
    await page.tap('#title > button');
    await page.evaluate(() => window.stage.step(70));
    assert.equal(await textOf(page, '#status'), '21 s Score 0 Round 1/8');
  });

  it('puts a hen that runs into the sea back on the island, for three seconds', async () => {
    const { lowest, at, lost } = await page.evaluate(() => {
      const { stage, hero } = window;
      const start = stage.vars.clock + Math.floor(stage.time);
      let lowest = 0;
      stage.input.set('move', [0, -1]);
      for (let i = 0; i < 600 && (lowest === 0 || hero.position.z > 1); i++) {
        stage.step();
        lowest = Math.min(lowest, hero.position.y);
      }
      stage.input.set('move', false);
      stage.step(2);
      return { lowest, at: hero.position.z, lost: start - Math.floor(stage.time) - stage.vars.clock };
    });
    assert.deepEqual([lowest < 0, lowest > -5, Math.round(at), lost], [true, true, 0, 3]);
  });

  it('is lost when time runs out, and a hammered jump leaves the ending open', async () => {
    await page.evaluate(() => {
      while (!window.stage.vars.result) window.stage.step();
    });
    await hammerJump(page);
    assert.match(await textOf(page, '#ending'), /^Out of time/);
    await page.tap('#ending > button');
  });

  it('is won by clearing eight rounds, and remembers the score', async () => {
    const end = await page.evaluate(playToEnd);
    assert.match(await textOf(page, '#ending'), new RegExp(`^You win! Score ${end.score} Your best!`), `${end.clocks}`);
    await page.reload();
    await page.evaluate(() => window.stage.ready.then(() => window.stage.settled));
    assert.equal(await textOf(page, '#title hud-panel'), `Best: ${end.score}`);
  });
});
