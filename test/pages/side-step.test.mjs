import assert from 'node:assert/strict';
import { after, afterEach, before, beforeEach, describe, it } from 'node:test';
import { hammerJump, openGame, textOf } from './arcade.mjs';
import { launchBrowser, pixelsOf, ROOT, serve } from './support/index.mjs';

/** For each level, runs of leaps: where each takes off and where it lands. */
// prettier-ignore
const ROUTES = [
  [[12.8, 15, 15, 17.5, 18.6, 21.6], [27.5, 32.5], [34.3, 36.8], [0, 46.5], [47.7, 52.3, 52.6, 55.3, 56.6, 60.3, 61.6, 65], [70, 75.5], [78, 81.5, 0, 85.5], [87.6, 92, 93.6, 97.8], [100.5, 105], [106, 111.5]],
  [[11.6, 15, 15.2, 19, 19.5, 23], [29.5, 30.5], [31.6, 34], [0, 44.5], [45.5, 50], [0, 51.5, 0, 55.5], [57.6, 61, 61.2, 65, 65.2, 69], [71.5, 76], [0, 79.3, 79.6, 84], [85.6, 90], [91.6, 96], [97.6, 101, 101.2, 105, 105.2, 109]],
  [[9.6, 14], [14.6, 19], [19.7, 23.8], [23.9, 28], [28, 32.5], [33.6, 36], [0, 46.8, 47.2, 51, 51.5, 56], [58, 63], [63, 67], [67.6, 71.5, 0, 77.5, 0, 82], [85.6, 89.5, 0, 93.5, 0, 97.5, 0, 102], [103.6, 108], [109.7, 113.5]],
];

/** Runs in the page: a player who sees the game and has only `stage.input`. */
function addPlayer() {
  const stage = document.querySelector('hybrid-stage');
  const find = (selector) => stage.querySelector(selector);
  const until = (done) => {
    for (let steps = 0; !done(); steps++) {
      if (steps > 900) throw new Error(`stuck at ${JSON.stringify(find('#fox').at)}, waiting for ${done}`);
      stage.step();
    }
  };
  const runTo = (x) => {
    stage.input.set('move', [1, 0]);
    until(() => find('#fox').at.x >= x || stage.vars.phase !== 'play' || find('#water').occupied);
    stage.input.set('move', [0, 0]);
  };
  const leap = (from, to) => {
    runTo(from);
    stage.input.set('jump', true);
    stage.step();
    runTo(to);
    until(() => find('#fox').grounded || find('#fox').velocity.y > 16 || find('#fox').gone || find('#water').occupied);
    stage.input.set('jump', false);
    stage.step();
  };
  const reachPillars = () => {
    leap(12.8, 15);
    leap(15, 17.5);
    leap(18.6, 21.6);
  };
  /** Takes each leap of a route after the shortest wait that costs no heart, which it finds by trying. */
  const follow = (route) => {
    for (const leaps of route) {
      const [snapshot, { value }] = [stage.snapshot(), find('#fox hit-points')];
      for (let wait = 0; ; wait += 20) {
        if (wait > 400) throw new Error(`no way over ${leaps} from ${JSON.stringify(find('#fox').at)}`);
        stage.step(wait);
        for (let i = 0; i < leaps.length; i += 2) leap(leaps[i], leaps[i + 1]);
        if (find('#fox hit-points').value >= value && !find('#water').occupied) break;
        stage.restore(snapshot);
      }
    }
    runTo(116);
  };
  window.player = { stage, find, until, runTo, leap, reachPillars, follow };
}

describe('Side Step', () => {
  let browser, server, page, warnings, errors;

  before(async () => {
    [browser, server] = await Promise.all([launchBrowser(), serve(ROOT)]);
    ({ page, warnings, errors } = await openGame(browser, server, 'side-step', { width: 640, height: 360 }));
    await page.keyboard.press('Enter');
    await page.evaluate(addPlayer);
  });

  beforeEach(() => play(({ stage }) => (stage.restart(), stage.settled)));
  afterEach(() => assert.deepEqual([...warnings, ...errors], []));
  after(() => Promise.all([browser?.close(), server?.close()]));

  async function play(moves, ...args) {
    return (await page.evaluateHandle(() => window.player)).evaluate(moves, ...args);
  }

  it('is won through three levels, and remembers the result', async () => {
    let coins = 0;
    for (const [i, route] of ROUTES.entries()) {
      coins += await page.$$eval('.coin', (all) => all.length);
      const reached = await play(async ({ stage, follow }, leaps) => {
        stage.step(10);
        follow(leaps);
        const { level, phase } = stage.vars;
        stage.step(100);
        await stage.settled;
        stage.step(2);
        return [level, phase];
      }, route);
      assert.deepEqual(reached, [i + 1, 'cleared']);
    }
    const result = new RegExp(`^Your best time! ([\\d.]+) s · (\\d+) of ${coins} coins Best: \\1 s · \\2 coins`);
    assert.match(await textOf(page, '#ending'), result);
    await page.keyboard.press('Enter');
    assert.deepEqual(await play(({ stage: { vars } }) => [vars.level, vars.coins, vars.bestTime > 50]), [1, 0, true]);
  });

  it('returns a faller to the last lantern, and a hammered jump leaves the ending open', async () => {
    const returns = await play(({ stage, find, until }) => {
      stage.step(2);
      const [fox, hearts] = [find('#fox'), find('#fox hit-points')];
      return [3, 46.5, 3].map((x) => {
        const { value } = hearts;
        fox.at = [x, 7];
        stage.step(90);
        fox.at = [20, 9];
        until(() => hearts.value < value);
        return fox.at.x;
      });
    });
    assert.deepEqual(returns.slice(0, 2), [5.5, 46.5]);
    await hammerJump(page);
    assert.match(await textOf(page, '#lost'), /^Out of hearts/);
    await page.click('#lost button');
    await page.waitForFunction(() => (window.stage.advance(1 / 60), window.stage.vars.phase === 'play'), {
      polling: 20,
    });
    assert.deepEqual(await play(({ find }) => [find('#fox hit-points').value, find('#fox').at.x]), [3, 5.5]);
  });

  it('is lost to a slime’s third touch, while a landing squashes it', async () => {
    const lives = await play(({ stage, find, until, runTo, reachPillars }) => {
      reachPillars();
      runTo(27);
      const slime = [...stage.querySelectorAll('.slime')].find(({ at }) => at.x < 35);
      until(() => slime.at.x < 28.6);
      const snapshot = stage.snapshot();
      stage.input.set('jump', true);
      stage.step();
      until(() => {
        stage.input.set('move', [Math.sign(slime.at.x - find('#fox').at.x), 0]);
        return slime.gone;
      });
      const { value } = find('#fox hit-points');
      stage.input.set('jump', false);
      stage.restore(snapshot);
      runTo(30);
      until(() => stage.paused);
      return [value, find('#fox hit-points').value];
    });
    assert.deepEqual(lives, [3, 0]);
    assert.match(await textOf(page, '#lost'), /^Out of hearts/);
  });

  it('draws the fox behind the near pillars and in front of the far ones', async () => {
    const isFox = ([red, green, blue]) => red === 0xf5 && green === 0x8a && blue === 0x2e;
    const seen = async () => {
      await play(({ stage }) => {
        stage.step(60);
        stage.draw();
      });
      return (await pixelsOf(page)).count(isFox);
    };
    const inTheOpen = await seen();
    await play(({ runTo, reachPillars }) => {
      reachPillars();
      runTo(22.45);
    });
    const behind = await seen();
    await play(({ runTo }) => runTo(24.45));
    const inFront = await seen();
    assert.ok(behind < inTheOpen / 2 && inFront > inTheOpen * 0.75, `${[inTheOpen, behind, inFront]} pixels of fur`);
  });

  it('runs and jumps by keys, by a gamepad and by touch', async () => {
    const expectLeap = async (by) => {
      const { x, y } = await play(({ stage, find }) => {
        stage.step(20);
        return { ...find('#fox').at };
      });
      assert.ok(x > 7 && y < 5.5, `by ${by} the fox got to ${x}, ${y}`);
    };
    const startOver = () =>
      play(({ stage }) => {
        stage.restart();
        stage.step(10);
        stage.draw();
      });

    await startOver();
    for (const key of ['ArrowRight', 'ArrowUp']) await page.keyboard.down(key);
    await expectLeap('keys');
    for (const key of ['ArrowRight', 'ArrowUp']) await page.keyboard.up(key);

    await startOver();
    await page.evaluate(() => {
      const buttons = Array.from({ length: 17 }, (_, i) => ({ pressed: i === 0, value: Number(i === 0) }));
      const gamepad = { index: 0, id: 'pad', connected: true, mapping: 'standard', axes: [1, 0, 0, 0], buttons };
      navigator.getGamepads = () => [gamepad];
      dispatchEvent(Object.assign(new Event('gamepadconnected'), { gamepad }));
    });
    await expectLeap('gamepad');
    await page.evaluate(() => delete navigator.getGamepads);

    await page.touchscreen.tap(320, 200);
    await startOver();
    const [stick, button] = await Promise.all(
      ['touch-stick', 'touch-button'].map(async (tag) => (await page.$(tag)).boundingBox()),
    );
    const thumb = await page.touchscreen.touchStart(stick.x + stick.width / 2, stick.y + stick.height / 2);
    await thumb.move(stick.x + stick.width, stick.y + stick.height / 2);
    const finger = await page.touchscreen.touchStart(button.x + button.width / 2, button.y + button.height / 2);
    await expectLeap('touch');
    await finger.end();
    await thumb.end();
  });
});
