/* global game, app */
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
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
  const ending = () => page.$eval('#end', (end) => !end.hidden && end.firstElementChild.textContent);
  return { page, play, ending };
}

const openKart = (t) =>
  open(
    t,
    'phaser',
    () => window.game?.scene?.scenes[0]?.standing?.length,
    () => {
      const stage = document.querySelector('hybrid-stage');
      let time = performance.now();
      game.loop.stop();
      window.play = (frames, drawn) => {
        // Drawing in software takes far longer than playing.
        game.scene.scenes[0].sys.setVisible(drawn);
        stage.hidden = !drawn;
        stage.project('0');
        for (let i = 0; i < frames; i++) game.step((time += 1000 / 15), 1000 / 15);
        stage.hidden = false;
      };
    },
  );

describe('the Phaser demo', () => {
  it('draws the 3D kart on the pixels of its Phaser body, while both it and the camera move', async (t) => {
    const { page, play, ending } = await openKart(t);
    await page.keyboard.down('ArrowUp');
    await play(8, true);
    const { inPhaser, onStage, moved } = await page.$eval('hybrid-stage', (stage) => {
      const [{ kart, cameras }] = game.scene.scenes;
      const { x, z } = stage.querySelector('#kart').position;
      const { x: left, y: top } = stage.project([x, 0, z]);
      return { inPhaser: cameras.main.getWorldPoint(left, top), onStage: [left, top], moved: { x: kart.x, y: kart.y } };
    });
    assert.ok(moved.y < 900);
    assert.ok(Math.hypot(inPhaser.x - moved.x, inPhaser.y - moved.y) < 0.5, JSON.stringify([inPhaser, moved]));
    const pixels = await pixelsOf(page);
    const around = { x: Math.round(onStage[0]) - 20, y: Math.round(onStage[1]) - 20, width: 40, height: 40 };
    assert.ok(pixels.count(([red, green, blue]) => blue > 1.3 * green && blue > 2 * red, around) > 80, 'a blue kart');
    assert.ok(pixels.count(([red, green, blue]) => green > 1.3 * red && green > 1.3 * blue) > 30_000, "Phaser's lawn");

    await page.keyboard.up('ArrowUp');
    await play(40 * 15);
    assert.equal(await ending(), 'Out of time');
    await page.click('#end button');
    await play(3);
    assert.equal(await ending(), false);
    assert.match(await page.$eval('#score', (score) => score.textContent), /0 down · 30 s/);
  });

  it('is won by driving into the skittles', async (t) => {
    const { page, play, ending } = await openKart(t);
    const keys = { ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowUp: [0, -1] };
    const held = new Set();
    while (!(await ending())) {
      const [x, y] = await page.evaluate(() => {
        const [{ kart, standing }] = game.scene.scenes;
        const ways = standing.map(({ ring }) => [ring.x - kart.x, ring.y - kart.y]);
        const ahead = [Math.cos(kart.rotation), Math.sin(kart.rotation)];
        // The kart would circle for ever round a skittle that is inside its turn, so those wait for a later pass.
        const open = ways.filter(([x, y]) => x * x + y * y > 2 * 110 * Math.abs(x * ahead[1] - y * ahead[0]));
        return open.sort((a, b) => Math.hypot(...a) - Math.hypot(...b))[0] ?? ahead;
      });
      for (const [key, [across, down]] of Object.entries(keys)) {
        const wanted = x * across + y * down > 0.38 * Math.hypot(x, y);
        if (wanted && !held.has(key)) await page.keyboard.down(key).then(() => held.add(key));
        if (!wanted && held.delete(key)) await page.keyboard.up(key);
      }
      await play(2);
    }
    assert.equal(await ending(), 'Strike! You win', await page.$eval('#score', (score) => score.textContent));
  });
});

describe('the PixiJS demo', () => {
  it('draws its sprites on their 3D bodies, and is lost and then won with the pointer', async (t) => {
    const { page, play, ending } = await open(
      t,
      'pixi',
      () => document.querySelector('#score').textContent,
      () => {
        const stage = document.querySelector('hybrid-stage');
        app.ticker.stop();
        window.play = (frames, drawn) => {
          app.stage.visible = drawn;
          stage.hidden = !drawn;
          stage.project('0');
          for (let i = 0; i < frames; i++) app.ticker.update(app.ticker.lastTime + 1000 / 15);
          stage.hidden = false;
        };
      },
    );
    const imps = () =>
      page.$eval('hybrid-stage', (stage) =>
        [...stage.querySelectorAll('rigid-body[hidden]')]
          .filter((body) => !body.gone)
          .map((body) => stage.project(body.worldPosition)),
      );
    await play(2, true);
    const [pixels, places] = [await pixelsOf(page), await imps()];
    assert.equal(places.length, 4);
    for (const { x, y } of places) {
      const around = { x: Math.round(x) - 9, y: Math.round(y) - 9, width: 18, height: 18 };
      assert.ok(
        pixels.count(([red, green, blue]) => blue > 2 * green && red > green, around) > 130,
        `an imp at ${x} ${y}`,
      );
    }

    for (let i = 0; i < 4; i++) await page.mouse.click(5, 100);
    await play(6 * 15);
    assert.equal(await ending(), 'Out of shots');
    await page.click('#end button');
    await play(5);

    for (let shots = 0; shots < 4 && !(await ending()); shots++) {
      const [{ x, y }] = await imps();
      await page.mouse.click(x, y);
      await play(3 * 15);
    }
    assert.equal(await ending(), 'The hill is yours');
  });
});
