import assert from 'node:assert/strict';
import { after, afterEach, before, beforeEach, describe, it } from 'node:test';
import { launchBrowser, openPage, pixelsOf, ROOT, serve } from './support/index.mjs';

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
    until(() => find('#fox').at.x >= x || stage.vars.result !== 'playing');
    stage.input.set('move', [0, 0]);
  };
  const leap = (from, to) => {
    runTo(from);
    stage.input.set('jump', true);
    stage.step();
    runTo(to);
    until(() => find('#fox').grounded);
    stage.input.set('jump', false);
    stage.step();
  };
  const reachPillars = () => {
    leap(12.8, 15);
    leap(15, 17.5);
    leap(18.6, 21.6);
  };
  window.player = { stage, find, until, runTo, leap, reachPillars };
}

describe('Side Step', () => {
  let browser, server, page, warnings, errors;

  before(async () => {
    [browser, server] = await Promise.all([launchBrowser(), serve(ROOT)]);
    const prepare = (page) =>
      page.evaluateOnNewDocument(() =>
        document.addEventListener('stage-start', ({ target }) =>
          Object.assign(target, { manual: true, quality: 'low' }),
        ),
      );
    const size = { width: 640, height: 360 };
    ({ page, warnings, errors } = await openPage(browser, `${server.origin}/demo/side-step/index.html`, {
      ...size,
      prepare,
    }));
    await page.$eval('hybrid-stage', (stage) => stage.ready.then(() => stage.settled));
    await page.evaluate(addPlayer);
  });

  beforeEach(() => play(({ stage }) => stage.restart()));
  afterEach(() => assert.deepEqual([...warnings, ...errors], []));
  after(() => Promise.all([browser?.close(), server?.close()]));

  async function play(moves) {
    return (await page.evaluateHandle(() => window.player)).evaluate(moves);
  }

  const ending = () =>
    play(({ stage, find }) => {
      stage.draw();
      return find('#ending').open ? find('#ending').innerText.replace(/\s+/g, ' ') : null;
    });

  it('is won by running, jumping and riding the platform to the flag', async () => {
    const ridden = await play(({ find, until, runTo, leap, reachPillars }) => {
      reachPillars();
      runTo(34.3);
      until(() => find('.lift').at.x < 36.55);
      runTo(36.5);
      until(() => find('.lift').at.x > 43.45);
      const { x } = find('#fox').at;
      leap(47.7, 52.3);
      leap(52.6, 55.3);
      leap(56.6, 60.3);
      leap(61.6, 65);
      runTo(75);
      return x;
    });
    assert.ok(ridden > 42, `the platform took the fox to ${ridden}`);
    assert.match(await ending(), /^You made it! [1-9]\d* of 20 coins/);
  });

  it('is lost in the water, and Enter starts it again', async () => {
    await play(({ stage, until, runTo, leap }) => {
      leap(12.8, 15);
      leap(15, 17.5);
      runTo(19.8);
      until(() => stage.vars.result !== 'playing');
    });
    assert.match(await ending(), /^Oh no!/);
    await page.keyboard.press('Enter');
    await play(({ stage }) => stage.step(2));
    assert.equal(await ending(), null);
    assert.deepEqual(await play(({ stage, find }) => [stage.vars.coins, find('#fox').at.x]), [0, 5.5]);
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
      until(() => stage.vars.result !== 'playing');
      return [value, find('#fox hit-points').value];
    });
    assert.deepEqual(lives, [3, 0]);
    assert.match(await ending(), /^Oh no!/);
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
