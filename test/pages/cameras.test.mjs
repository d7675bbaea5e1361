import assert from 'node:assert/strict';
import { after, afterEach, before, beforeEach, describe, it } from 'node:test';
import { launchBrowser, makeSite, openPage } from './support/index.mjs';

const PAGE = `<!doctype html><body style="margin: 0; height: 3000px"><script src="hybrid-stage.js"></script>
  <hybrid-stage manual><stage-camera mode="orbit" position="0 0 10" look-at="0 0 0"></stage-camera></hybrid-stage>`;

describe('a camera under a real wheel, fingers and a locked mouse', () => {
  let browser, site, page;
  /** CSS pixels from the middle of the stage to where a point is drawn. */
  const across = (point) => page.$eval('hybrid-stage', (stage, at) => stage.project(at).x - 200, point);
  const assertNear = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1, `${actual} is not ${expected}`);

  before(async () => {
    [browser, site] = await Promise.all([launchBrowser(), makeSite({ 'index.html': PAGE })]);
  });

  beforeEach(async () => {
    ({ page } = await openPage(browser, site.fileUrl('index.html'), { width: 400, height: 300 }));
    await page.addStyleTag({ content: 'hybrid-stage { width: 400px }' });
    await page.$eval('hybrid-stage', (stage) => stage.ready);
  });

  afterEach(() => page.close());

  after(() => Promise.all([browser?.close(), site?.remove()]));

  it('zooms an orbit with the wheel, and the page does not scroll', async () => {
    const before = await across('1 0 0');
    await page.mouse.move(200, 100);
    await page.mouse.wheel({ deltaY: 500 });
    await page.waitForFunction((x) => document.querySelector('hybrid-stage').project('1 0 0').x < 199 + x, {}, before);
    assertNear(await across('1 0 0'), before / 2);
    assert.equal(await page.evaluate(() => scrollY), 0);
  });

  it('zooms an orbit with a pinch', async () => {
    const before = await across('1 0 0');
    await page.touchscreen.touchStart(150, 100).then(async (thumb) => {
      const finger = await page.touchscreen.touchStart(200, 100);
      await finger.move(300, 100);
      await finger.end();
      await thumb.end();
    });
    assertNear(await across('1 0 0'), 3 * before);
  });

  it('locks the mouse for a first-person view, which then turns with no button held', async () => {
    await page.$eval('stage-camera', (camera) => (camera.mode = 'first-person'));
    await page.mouse.click(200, 100);
    await page.waitForFunction(() => document.pointerLockElement);
    const before = await across('0 0 0');
    await page.mouse.move(300, 100, { steps: 4 });
    await page.waitForFunction((x) => document.querySelector('hybrid-stage').project('0 0 0').x < 190 + x, {}, before);
  });
});
