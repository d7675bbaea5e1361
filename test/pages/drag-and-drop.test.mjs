import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { openGame } from 'hybrid-stage/play';
import { ROOT } from './support/index.mjs';

describe('the drag-and-drop demo', () => {
  it('is won by dragging each toy to its tray on a phone-sized screen, and starts again', async (t) => {
    const game = await openGame(`${ROOT}/demo/drag-and-drop`, { root: ROOT, size: [390, 640] });
    t.after(() => game.close());
    const { page } = game;
    const step = (steps) => game.input({ steps });
    const status = () => page.$eval('#status', ({ textContent }) => textContent);
    await page.waitForSelector('stage-camera[fov]');
    await step(120);

    for (const [i, toy] of (await page.$$('.toy')).entries()) {
      const from = await toy.evaluate((toy) => {
        // Off its middle, which for the ring is a hole.
        const { x, y, z } = toy.position;
        return toy.parentElement.project([x + (toy.shape === 'torus' ? 0.4 : 0), y, z]);
      });
      await page.mouse.move(from.x, from.y);
      await page.mouse.down();
      await step(20);
      const to = await toy.evaluate(
        ({ color, parentElement: stage }, aside) => {
          const { x, z } = stage.querySelector(`[data-color=${color}]`).position;
          return stage.project([x + aside, 0.7, z]);
        },
        i < 3 ? -0.4 : 0.4,
      );
      await page.mouse.move(to.x, to.y);
      await step(40);
      await page.mouse.up();
      await step(60);
    }
    const places = await page.$$eval('.toy', (toys) => toys.map(({ color, position }) => [color, position]));
    assert.match(await status(), /All tidy/, JSON.stringify(places));
    const { problems } = await game.input({ click: 'button', steps: 2 });
    assert.match(await status(), /0 of 6/);
    assert.deepEqual(problems, []);
  });
});
