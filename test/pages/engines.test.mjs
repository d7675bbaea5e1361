/* global game */
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { besiegeCastles, driveKart, takePhaser, takePixi } from './engine-players.mjs';
import { ROOT, launchBrowser, openPage, pixelsOf, serve } from './support/index.mjs';

const SIZE = { width: 480, height: 320 };

let browser, server;

before(async () => {
  [browser, server] = await Promise.all([launchBrowser(), serve(ROOT)]);
});

after(() => Promise.all([browser?.close(), server?.close()]));

/** Opens a demo and takes over its engine's loop: `play(frames)` then runs so many frames of 1/15 s. */
async function open(t, name, started, takeOver) {
  const { page, warnings, errors, requests } = await openPage(browser, `${server.origin}/demo/${name}/`, SIZE);
  t.after(async () => {
    await page.close();
    assert.deepEqual([...warnings, ...errors], []);
    assert.deepEqual(
      requests.filter((url) => !url.startsWith(server.origin)),
      [],
    );
  });
  await page.waitForFunction(started);
  await page.$eval('hybrid-stage', (stage) => stage.settled);
  await page.evaluate(takeOver);
  const play = (frames, drawn = false) => page.evaluate((...args) => window.play(...args), frames, drawn);
  const onStage = (...args) => page.$eval('hybrid-stage', ...args);
  const vars = () => onStage((stage) => ({ ...stage.vars }));
  const screen = () => onStage((stage) => stage.querySelector('[pause]:state(open) h2')?.textContent);
  /** The best result that the title shows on the next visit. */
  const remembered = async () => {
    await page.reload();
    return (await page.waitForSelector('.title hud-panel:state(open)')).evaluate((best) => best.textContent);
  };
  return { page, play, onStage, vars, screen, remembered };
}

describe('Skittle Kart', () => {
  it('draws the 3D kart on its Phaser body, stands still in a pause, and is lost and then won', async (t) => {
    const started = () => window.game?.scene?.scenes[0]?.standing?.length;
    const { page, play, onStage, vars, screen, remembered } = await open(t, 'phaser', started, takePhaser);
    await play(15);
    assert.deepEqual([await screen(), (await vars()).seconds], ['Skittle Kart', 30]);
    await page.keyboard.press('Enter');
    await page.keyboard.down('ArrowUp');
    await play(5);
    await play(2, true);
    const { inPhaser, at, moved } = await onStage((stage) => {
      const [{ kart, cameras }] = game.scene.scenes;
      const { x, z } = stage.querySelector('#kart').position;
      const { x: left, y: top } = stage.project([x, 0, z]);
      return { inPhaser: cameras.main.getWorldPoint(left, top), at: [left, top], moved: { x: kart.x, y: kart.y } };
    });
    assert.ok(moved.y < 920);
    assert.ok(Math.hypot(inPhaser.x - moved.x, inPhaser.y - moved.y) < 0.5, JSON.stringify([inPhaser, moved]));
    const pixels = await pixelsOf(page);
    const around = { x: Math.round(at[0]) - 20, y: Math.round(at[1]) - 20, width: 40, height: 40 };
    assert.ok(pixels.count(([red, green, blue]) => blue > 1.3 * green && blue > 2 * red, around) > 80, 'a blue kart');
    assert.ok(pixels.count(([red, green, blue]) => green > 1.3 * red && green > 1.3 * blue) > 30_000, "Phaser's lawn");

    await page.keyboard.press('Escape');
    await page.keyboard.up('ArrowUp');
    await play(1);
    const state = () => page.evaluate(() => game.scene.scenes[0].saveState());
    const paused = await state();
    await play(15);
    assert.deepEqual(await state(), paused);
    await page.keyboard.press('Escape');

    await play(34 * 15);
    assert.equal(await screen(), 'Out of time');
    await page.click('.ending button');
    const spare = await onStage(driveKart);
    assert.equal(await screen(), 'The park is clear!', `seconds to spare: ${spare}`);
    t.diagnostic(`seconds to spare: ${spare}`);
    const { score } = await vars();
    assert.equal(await remembered(), `Best: ★ ${score}`);
  });
});

describe('Cannon Hill', () => {
  it('draws its sprites on their 3D bodies, fires only when it is told to, and is lost and then won', async (t) => {
    const { page, play, onStage, vars, screen, remembered } = await open(t, 'pixi', 'imps.size', takePixi);
    const aim = () => page.evaluate(() => ({ ...game }));
    await page.keyboard.press('Enter');
    await play(35);
    await play(1, true);
    const pixels = await pixelsOf(page);
    const places = await onStage((stage) =>
      [...stage.querySelectorAll('.imp')].map((body) => stage.project(body.worldPosition)),
    );
    assert.equal(places.length, 2);
    for (const { x, y } of places) {
      const around = { x: Math.round(x) - 9, y: Math.round(y) - 12, width: 18, height: 18 };
      const purple = pixels.count(([red, green, blue]) => blue > 2 * green && red > green, around);
      assert.ok(purple > 100, `${purple} pixels of an imp at ${x} ${y}`);
    }

    await page.mouse.click(5, 100, { button: 'right' });
    await play(2);
    assert.equal((await vars()).shots, 3, 'a right click');
    const before = await aim();
    await Promise.all(['ArrowDown', 'ArrowLeft'].map((key) => page.keyboard.down(key)));
    await play(3);
    await Promise.all(['ArrowDown', 'ArrowLeft'].map((key) => page.keyboard.up(key)));
    const after = await aim();
    assert.ok(after.angle < before.angle && after.speed < before.speed, 'the keys aim');

    // The dots of the aim are drawn from `flight`.
    await page.keyboard.press('Space');
    await play(12);
    const [ball, promised] = await onStage((stage) => [
      stage.querySelector('.ball').worldPosition,
      window.flight(game, stage.time - game.since),
    ]);
    assert.ok(Math.hypot(ball.x - promised[0], ball.y - promised[1]) < 0.3, JSON.stringify([ball, promised]));
    await play(4);
    await page.mouse.click(5, 100);
    await play(15);
    await page.touchscreen.tap(8, 100);
    await play(6 * 15);
    assert.equal(await screen(), 'Out of shots');

    await page.click('[commandfor=retry]', { count: 2 });
    await play(15);
    assert.deepEqual([(await vars()).shots, await page.evaluate('imps.size')], [3, 2], 'after a double click');
    const tries = await onStage(besiegeCastles);
    assert.equal(await screen(), 'The hill is yours', `tries: ${tries}`);
    t.diagnostic(`tries: ${tries}`);
    const { best, score } = await vars();
    assert.ok(best >= score && score > 0);
    assert.equal(await remembered(), `Best: ★ ${best}`);
  });
});
