/* global stage, road, driveUntil */
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { DRIVER } from './hill-rally-driver.mjs';
import { launchBrowser, openPage, ROOT, serve, violationsOn } from './support/index.mjs';

/** A whole race is 8,000 steps, so outside long runs it has one lap. */
const LAPS = process.env.HYBRID_STAGE_LONG ? 3 : 1;

/** Runs in the page. The stage is manual from its first frame, since a picture of the woods takes seconds in software. */
function takeOver() {
  const parsing = new MutationObserver(() => {
    for (const [name, value] of Object.entries({ manual: '', quality: 'low' }))
      document.querySelector('hybrid-stage')?.setAttribute(name, value);
  });
  parsing.observe(document, { childList: true, subtree: true });
  document.addEventListener('DOMContentLoaded', () => parsing.disconnect());
  window.heard = {};
  for (const type of ['boost', 'prop-break'])
    document.addEventListener(type, () => (window.heard[type] = (window.heard[type] ?? 0) + 1), true);
}

/** Runs in the page. */
function carState() {
  const [{ forwardSpeed }, { distance, offset }] = stage.querySelectorAll('#car-1 :is(#body, #score)');
  return { forwardSpeed, distance, offset, phase: stage.vars.phase };
}

describe('Hill Rally', () => {
  let chromium, server;

  before(async () => ([chromium, server] = await Promise.all([launchBrowser(), serve(ROOT)])));
  after(() => Promise.all([chromium?.close(), server?.close()]));

  async function open(t, size) {
    async function prepare(page) {
      if (size.hasTouch) await page.setViewport(size);
      await page.evaluateOnNewDocument(takeOver);
    }
    const { page, warnings, errors } = await openPage(chromium, `${server.origin}/demo/hill-rally/`, {
      ...size,
      prepare,
    });
    t.after(async () => {
      await page.close();
      assert.deepEqual([...warnings, ...errors], []);
    });
    await page.evaluate(async (laps) => {
      await stage.ready;
      await stage.settled;
      for (const score of stage.querySelectorAll('#score')) score.setAttribute('laps', laps);
    }, LAPS);
    const step = async (steps) => {
      await page.evaluate((count) => stage.step(count), steps);
      return page.evaluate(carState);
    };
    const textOf = (selector) => page.$eval(selector, ({ innerText }) => innerText.replace(/\s+/g, ' '));
    return { page, step, textOf };
  }

  it('is won with drifts, and remembers the cup', async (t) => {
    const { page, step, textOf } = await open(t, { width: 400, height: 300 });
    await page.keyboard.press('Enter');
    await page.keyboard.down('KeyW');
    const waiting = await step(120);
    assert.equal(waiting.phase, 'ready');
    assert.ok(Math.abs(waiting.forwardSpeed) < 0.1, 'it cannot jump the start');
    await page.keyboard.up('KeyW');
    await page.evaluate(DRIVER);
    const won = await page.evaluate(() => {
      let flight = 0;
      const car = stage.querySelector('#car-1 #body');
      driveUntil(({ distance }) => void (flight += Number(!car.grounded && Math.abs(distance - 690) < 30)));
      return { flight, heard: window.heard };
    });
    assert.ok(won.heard.boost > 4, `${won.heard.boost} boosts`);
    assert.ok(won.flight > 10, 'it flew off the ramp');
    assert.match(
      await textOf('.ending'),
      /^You win! New record! (\d:\d\d\.\d · lap \d:\d\d\.\d) Best: \1 Race again Take on the Pros/,
    );
    assert.deepEqual(await violationsOn(page), []);

    await page.click('[commandfor=next]');
    const again = await step(5);
    assert.deepEqual([again.phase, Math.round(again.distance)], ['ready', -24]);
    assert.equal(await page.evaluate(() => stage.vars.level), 2);
    await page.reload();
    await page.evaluate(() => stage.ready.then(() => stage.settled));
    assert.match(await textOf('.title'), /Rookie ★ Pro Ace Race friends online Best: \d:\d\d\.\d/);
  });

  it('is driven by touch, breaks a fence, returns a stray to the road, and is lost', async (t) => {
    const { page, step, textOf } = await open(t, { width: 300, height: 520, hasTouch: true, isMobile: true });
    await page.tap('[commandfor=ace]');
    await step(165);
    // The throttle is pressed in a frame.
    await page.evaluate(() => stage.draw());
    const straight = await step(280 - 165);
    assert.ok(straight.forwardSpeed > 15, `${straight.forwardSpeed} m/s with no finger down`);
    const stick = await (await page.$('touch-stick')).boundingBox();
    const finger = await page.touchscreen.touchStart(stick.x + stick.width / 2, stick.y + stick.height / 2);
    await finger.move(stick.x + stick.width, stick.y + stick.height / 2);
    assert.ok((await step(25)).offset > straight.offset + 1);
    await finger.end();

    await page.evaluate(() => {
      const [car, fence] = [stage.querySelector('#car-1 #body'), stage.querySelector('destroyable-prop')];
      const { x, y, z } = fence.toWorld([4, 0.3, 0]);
      car.position = car.parentElement.toLocal({ x, y, z });
      car.parentElement.querySelector('#score').reset();
      const { right } = fence;
      Object.assign(car, {
        rotation: [0, (180 / Math.PI) * Math.atan2(right.x, right.z), 0],
        velocity: [20 * right.x, 0, 20 * right.z],
      });
    });
    assert.ok((await step(30)).offset > 11);
    assert.ok(await page.evaluate(() => window.heard['prop-break']));
    await page.evaluate(() => {
      const score = stage.querySelector('#car-1 #score');
      for (let i = 0; i < 400 && Math.abs(score.offset) > 1; i++) stage.step();
    });
    assert.ok(Math.abs((await step(1)).offset) < 1);

    // The player dawdles until the rivals are home, and then crosses the line.
    await page.evaluate((laps) => {
      stage.input.set('throttle', false);
      const [car, score] = stage.querySelectorAll('#car-1 :is(#body, #score)');
      car.position = car.parentElement.toLocal(road.positionAt(score.distance, 14));
      const rivals = [...stage.querySelectorAll('.car:not(.mine) #score')];
      for (let i = 0; i < 300 * laps && !rivals.every(({ finished }) => finished); i++) stage.step(10);
      for (let i = 0; i < 100 * laps && !score.finished; i++) {
        car.position = car.parentElement.toLocal(road.positionAt(score.distance + 18));
        car.recover(road);
        stage.step();
      }
      stage.step(125);
    }, LAPS);
    assert.match(await textOf('.ending'), /^Last place .* Race again Title screen/);
    await page.tap('[commandfor=start]');
    assert.equal((await step(5)).phase, 'ready');
    assert.equal(await page.$$eval('destroyable-prop:state(broken)', (all) => all.length), 0);
  });
});
