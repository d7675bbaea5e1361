import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openPage, pixelsOf, ROOT } from './support/index.mjs';

/** An HTML example in the README, as a user would save it. */
export function readmePage(index = 0) {
  return [...readFileSync(join(ROOT, 'README.md'), 'utf8').matchAll(/```html\n(.*?)```/gs)][index][1];
}

const isGreen = ([red, green, blue]) => green > 120 && green > 2 * Math.max(red, blue);
const isCrate = ([red, green, blue]) => red > 1.3 * green && green > 1.5 * blue;
const isProp = ([red, green, blue]) => blue > 1.3 * green && red > 1.1 * green;
const isHero = ([red, green, blue]) => red > 2 * green && red > 2 * blue;

/**
 * Plays the page on its own clock with real keys, and checks each thing that it promises on a screenshot.
 */
export async function playQuickStart(browser, url, { restingHeight = 0.5, crateColor = isCrate } = {}) {
  const prepare = (page) =>
    page.evaluateOnNewDocument(() => document.addEventListener('stage-start', ({ target }) => target.pause()));
  const { page, warnings, errors } = await openPage(browser, url, { width: 560, height: 340, prepare });
  const stage = await page.$('hybrid-stage');
  await stage.evaluate((element) => element.ready.then(() => element.settled));

  const playUntil = async (condition) => {
    await stage.evaluate((element) => element.resume());
    await page.waitForFunction(condition, {}, stage);
    await stage.evaluate((element) => element.pause());
  };
  const look = async () => {
    await stage.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    const [scene, map] = [await pixelsOf(stage), await pixelsOf(await page.$('mini-map'))];
    const at = async (point) => {
      const { x, y } = await stage.evaluate((element, world) => element.project(world), point);
      return scene.at(x, y);
    };
    return { scene, map, at };
  };
  const positionOf = (id) => page.$eval(id, ({ position }) => ({ ...position }));

  const start = await look();
  assert.ok(crateColor(await start.at([0, 4.3, 0.5])), 'the crate is in the air');
  assert.ok(isProp(await start.at([3, 0.9, 0.5])), 'the prop is whole');
  assert.equal(start.scene.count(isGreen), 0);

  await playUntil((element) => element.querySelector('#crate').sleeping);
  const landed = await look();
  const crate = await positionOf('#crate');
  assert.ok(Math.abs(crate.y - restingHeight) < 0.01, `the crate rests at ${crate.y}`);
  assert.ok(!crateColor(await landed.at([0, 4.3, 0.5])) && crateColor(await landed.at([0, 0.6, 0.5])), 'it fell');
  assert.ok(isGreen(await landed.at([-0.8, 0.1, 0.8])), 'the pad is green');
  assert.ok(landed.map.count(isGreen) > 40, 'the pad is green on the minimap');

  await page.keyboard.down('ArrowUp');
  await playUntil((element) => element.querySelector('destroyable-prop').broken);
  await page.keyboard.up('ArrowUp');
  const hero = await positionOf('#hero');
  assert.ok(Math.abs(hero.x - 3) < 0.01 && hero.z < 0.9, `the hero is at ${hero.x}, ${hero.z}`);
  await stage.evaluate((element) => element.step(12));
  const broken = await look();
  assert.ok(isHero(await broken.at([hero.x, 0.6, hero.z])), 'the hero is drawn where it walked to');
  assert.equal(await stage.evaluate((element) => element.stats.debris), 12);
  assert.ok(broken.scene.count(isProp) > 100, 'the parts are drawn');
  assert.ok(landed.map.count(isProp) > 10 && !broken.map.count(isProp), 'the prop has left the minimap');
  assert.deepEqual([...warnings, ...errors], []);
  await page.close();
}
