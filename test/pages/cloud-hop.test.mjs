/* global game, hero, life */
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { installPlayer } from './cloud-hop-player.mjs';
import { launchBrowser, openPage, ROOT, serve, violationsOn } from './support/index.mjs';

describe('Cloud Hop', () => {
  let browser, server;

  before(async () => ([browser, server] = await Promise.all([launchBrowser(), serve(ROOT)])));
  after(() => Promise.all([browser?.close(), server?.close()]));

  /** The page with a manual stage, which draws next to nothing. */
  async function open(t, size) {
    async function prepare(page) {
      if (size.hasTouch) await page.setViewport(size);
      await page.evaluateOnNewDocument(() =>
        document.addEventListener('stage-start', ({ target }) =>
          Object.assign(target, { manual: true, quality: 'low' }),
        ),
      );
    }
    const { page, warnings, errors } = await openPage(browser, `${server.origin}/demo/cloud-hop/`, {
      ...size,
      prepare,
    });
    t.after(async () => {
      await page.close();
      assert.deepEqual([...warnings, ...errors], []);
    });
    const settle = () => page.evaluate(() => game.ready.then(() => game.settled));
    await settle();
    const step = (steps) => page.evaluate((count) => game.step(count), steps);
    const textOf = (selector) => page.$eval(selector, ({ innerText }) => innerText.replace(/\s+/g, ' '));
    return { page, settle, step, textOf };
  }

  it('is won through all three levels, and remembers the result', async (t) => {
    const { page, settle, step, textOf } = await open(t, { width: 480, height: 360 });
    await page.keyboard.press('Enter');
    await page.evaluate(installPlayer);
    let starsToFind = 0;
    for (const level of [1, 2, 3]) {
      await step(2);
      assert.deepEqual(await page.evaluate(() => [game.vars.level, game.vars.phase]), [level, 'play']);
      starsToFind += await page.$$eval('.star', (all) => all.length);
      await page.evaluate(() => [...window.playLevel()]);
      await step(180);
      await settle();
    }
    const { finish, stars } = await page.evaluate(() => ({ ...game.vars }));
    const result = `${finish.toFixed(1)} s · ★ ${stars}`;
    assert.ok(stars > 30, result);
    assert.equal(await textOf('#won'), `Your best time! ${result} of ${starsToFind} Best: ${result} Play again`);
    assert.deepEqual(await violationsOn(page), []);
    await page.reload();
    await settle();
    assert.ok((await textOf('#title')).includes(`Best: ${result}`));
  });

  it('is played by touch, returns a faller to the last flag, and is lost with the last heart', async (t) => {
    const { page, step, textOf } = await open(t, { width: 300, height: 520, hasTouch: true, isMobile: true });
    await page.tap('#title button');
    await step(70);
    await page.evaluate(() => (hero.position = [-1, 5.65, -34.5]));
    await step(2);
    const stick = await (await page.$('touch-stick')).boundingBox();
    const finger = await page.touchscreen.touchStart(stick.x + stick.width / 2, stick.y + stick.height / 2);
    await finger.move(stick.x + stick.width, stick.y + stick.height / 2);
    await page.tap('touch-button[action=jump]');
    await step(5);
    await page.tap('touch-button[action=dash]');
    await step(3);
    assert.deepEqual(await page.evaluate(() => [hero.grounded, hero.dashing, Math.round(hero.velocity.x)]), [
      false,
      true,
      21,
    ]);
    const stepToFall = () => {
      const { value } = life;
      for (let i = 0; i < 300 && life.value === value; i++) game.step();
      return [life.value, hero.position];
    };
    for (const hearts of [4, 3, 2, 1, 0])
      assert.deepEqual(await page.evaluate(stepToFall), [hearts, { x: -1, y: 6.2, z: -34.5 }]);
    await finger.end();
    await step(60);
    assert.match(await textOf('#lost'), /Out of hearts/);
    await page.tap('#lost button');
    await page.waitForFunction(() => (game.advance(1 / 60), game.vars.phase === 'play'));
    assert.deepEqual(await page.evaluate(() => [life.value, hero.position.z, game.paused]), [5, 2, false]);
  });
});
