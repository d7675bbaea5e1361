/* global eyes, hero, life, playStep, recording, stage */
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { firefoxPath, launchFirefox } from '../../scripts/testing/firefox.mjs';
import { PHONE, openGame, textOf } from './arcade.mjs';
import { installPlayer } from './last-stand-player.mjs';
import { launchBrowser, ROOT, serve, violationsOn } from './support/index.mjs';

const SMALL = { width: 480, height: 360 };
/** A long run fights all eight waves. */
const FIRST_WAVE = process.env.HYBRID_STAGE_LONG ? 1 : 8;

/** Runs in the page: lets the gamepad player play a new game from a wave on, and returns how that ends. */
async function fight(seed, wave) {
  Object.assign(stage, { seed }).restart();
  await stage.settled;
  Object.assign(stage.vars, { wave: wave - 1, rockets: wave });
  while (stage.vars.status === 'fighting' && stage.time < 500) if (!playStep()) await stage.settled;
  return stage.vars.status;
}

/** Runs in the page: sends a crawler and a brute from each gate, and returns where those are that do not reach the hero. */
async function stragglers(position) {
  stage.restart();
  await stage.settled;
  stage.vars.left = 99;
  life.max = life.value = 9999;
  hero.position = position;
  for (const gate of stage.querySelectorAll('.gate'))
    for (const [name, x] of Object.entries({ crawler: -1, brute: 1 }))
      stage.spawn(name, { position: gate.toWorld([x, 1.3, 1.4]), 'data-speed': 4 });
  await stage.settled;
  const left = new Set(stage.querySelectorAll('.robot'));
  const sent = left.size;
  while (left.size && stage.time < 20) {
    if (!stage.step()) await stage.settled;
    for (const robot of left) {
      if (HybridStage.vec.distance(robot.worldPosition, hero.worldPosition) > 2) continue;
      left.delete(robot);
      robot.despawn();
    }
  }
  return { sent, left: [...left].map(({ worldPosition }) => ({ ...worldPosition })) };
}

describe('Last Stand', () => {
  let browser, server;

  before(async () => ([browser, server] = await Promise.all([launchBrowser(), serve(ROOT)])));
  after(() => Promise.all([browser?.close(), server?.close()]));

  async function open(t, size, inBrowser = browser) {
    const { page, warnings, errors } = await openGame(inBrowser, server, 'last-stand', size);
    t.after(async () => {
      await page.close().catch(() => undefined);
      assert.deepEqual([...(inBrowser === browser ? warnings : []), ...errors], []);
    });
    return page;
  }

  const headingOf = (page) =>
    page.evaluate(() => {
      stage.step();
      const { x, z } = stage.input.aim().direction;
      return (Math.atan2(x, -z) * 180) / Math.PI;
    });

  it("is won with a gamepad's controls, and remembers the score", async (t) => {
    const page = await open(t, SMALL);
    await page.keyboard.press('Enter');
    await page.evaluate(installPlayer);
    // The player is no expert, so it gets a few tries, each with other random numbers.
    for (let seed = 1; seed <= 4 && (await page.evaluate(fight, seed, FIRST_WAVE)) !== 'won'; seed++);
    const { score, wave } = await page.evaluate(() => (stage.step(70), stage.advance(0), { ...stage.vars }));
    t.diagnostic(await page.evaluate(() => `try ${stage.seed} ended at ${stage.time} s, with ${life.value} health`));
    assert.equal(wave, 8);
    assert.match(await textOf(page, '#ending'), new RegExp(`^The fort stands ★ ${score} Your best!`));
    assert.deepEqual(await violationsOn(page), []);
    await page.reload();
    await page.evaluate(() => stage.ready.then(() => stage.settled));
    assert.match(await textOf(page, '#title'), new RegExp(`Best: ★ ${score}`));
  });

  it('has robots that reach a hero on the deck, under it and behind a wall', async (t) => {
    const page = await open(t, SMALL);
    await page.keyboard.press('Enter');
    for (const position of ['2 4.3 -3.5', '0 0.9 0', '12.2 0.9 -10'])
      assert.deepEqual(await page.evaluate(stragglers, position), { sent: 8, left: [] }, position);
  });

  it('is played by mouse, lost to robots that climb to the deck, and watched with the same aim and hash', async (t) => {
    const page = await open(t, SMALL);
    await page.click('#title button');
    await page.waitForFunction(() => (stage.advance(0), document.pointerLockElement));
    const before = await headingOf(page);
    await page.mouse.move(440, 300, { steps: 4 });
    const turned = await headingOf(page);
    assert.ok(turned > before + 10, `${before} to ${turned}`);
    for (const button of ['left', 'right']) {
      await page.mouse.down({ button });
      await page.evaluate(() => stage.step(10));
      await page.mouse.up({ button });
      await page.evaluate(() => stage.step(10));
    }
    assert.deepEqual(await page.evaluate(() => [stage.vars.ammo, stage.vars.rockets]), [22, 2]);
    await page.evaluate(async () => {
      while (!stage.paused && stage.tick < 3000) if (!stage.step()) await stage.settled;
      stage.advance(0);
    });
    assert.match(await textOf(page, '#ending'), /^Overrun in wave 1/);
    await page.waitForFunction(() => !document.pointerLockElement);

    const look = () => (
      stage.draw(),
      [stage.hash(), Object.values(eyes.forward).map((part) => Math.round(100 * part) + 0)]
    );
    const [live, file] = [await page.evaluate(look), await page.evaluate(async () => [...(await recording.file())])];
    await page.click('#watch');
    await page.waitForFunction(() => stage.playback);
    let watcher = page;
    if (firefoxPath()) {
      const firefox = await launchFirefox();
      watcher = await open(t, SMALL, firefox);
      t.after(() => firefox.close());
      await watcher.evaluate((bytes) => stage.replay(Uint8Array.from(bytes)).then(() => null), file);
    }
    await watcher.evaluate(async () => {
      while (stage.playback.position < stage.playback.length) if (!stage.step()) await stage.settled;
    });
    assert.deepEqual(await watcher.evaluate(look), live);
    assert.equal(await watcher.evaluate(() => stage.playback.desync), null);
  });

  it('is played by touch, where one thumb fires and aims', async (t) => {
    const page = await open(t, PHONE);
    await page.tap('#title button');
    const before = await headingOf(page);
    const { x, y } = await (await page.$('touch-button[action=fire]')).boundingBox();
    const thumb = await page.touchscreen.touchStart(x + 30, y + 30);
    await thumb.move(x - 70, y + 30);
    await page.evaluate(() => new Promise(requestAnimationFrame));
    assert.ok(Math.abs((await headingOf(page)) - before + 35) < 1);
    assert.equal(await page.evaluate(() => stage.vars.ammo), 23);
  });
});
