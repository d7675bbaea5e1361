import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { launchBrowser, openPage, ROOT, serve } from './support/index.mjs';

describe('the drag-and-drop demo', () => {
  let browser, server;
  before(async () => ([browser, server] = await Promise.all([launchBrowser(), serve(ROOT)])));
  after(() => Promise.all([browser?.close(), server?.close()]));

  it('is won by dragging each toy to its tray on a phone-sized screen, and starts again', async () => {
    const url = `${server.origin}/demo/drag-and-drop/index.html`;
    const { page, warnings, errors } = await openPage(browser, url, { width: 390, height: 640 });
    const stage = await page.$('hybrid-stage');
    const step = (count) => stage.evaluate((stage, count) => stage.step(count), count);
    const status = () => page.$eval('#status', ({ textContent }) => textContent);
    await stage.evaluate((stage) => ((stage.manual = true), stage.ready));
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
    await page.click('button');
    await step(2);
    assert.match(await status(), /0 of 6/);
    assert.deepEqual([...warnings, ...errors], []);
  });
});
