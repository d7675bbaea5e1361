import assert from 'node:assert/strict';
import { after, afterEach, before, describe, it } from 'node:test';
import { openGame } from 'hybrid-stage/play';
import { ROOT } from './support/index.mjs';

/** Where to aim in each job, as x, y and z. */
const GOOD_SHOTS = [
  ['-6.7 0.8 3.8', '6.7 0.8 3.8', '-7 1 -2.2', '7 1 -2.2'],
  ['-7 1 -2.1', '9.5 1 -2.5', '-7 1 2.5', '7.5 1 2.5'],
  ['-3.2 1 -0.2', '3.2 1 -0.2', '-7 0.8 -7', '7 0.8 -7'],
  ['-4.4 1 0.3', '2.9 1 0.3', '-4.5 1 -6.4', '4.5 1 -6.4', '-6.7 0.8 4.8', '6.7 0.8 4.8'],
];
const BARE_GROUND = [3, 0, 7];

describe('Wrecking Yard', () => {
  let game, page, stage;

  before(async () => {
    game = await openGame(`${ROOT}/demo/wrecking-yard`, { root: ROOT, size: [640, 400] });
    ({ page } = game);
    stage = await page.$('hybrid-stage');
  });
  afterEach(async () => assert.deepEqual((await game.result()).problems, []));
  after(() => game?.close());

  const step = (steps) =>
    stage.evaluate((element, n) => (element.step(n), element.runtime.sync(), { ...element.vars }), steps);
  /** Runs the page's `frame` listener without a picture, which is slow in software. */
  const frame = () => stage.evaluate((element) => element.dispatchEvent(new Event('frame')));
  const restart = () => stage.evaluate((element) => (element.restart(), element.settled)).then(() => step(60));
  const ending = () => page.$eval('[pause]:state(open)', (panel) => panel.innerText);
  const onScreen = (point) => stage.evaluate((element, world) => Object.values(element.project(world)), point);

  async function stepTo(...phases) {
    await stage.evaluate((element, wanted) => {
      for (let i = 0; i < 1200 && !wanted.includes(element.vars.phase); i++) element.step();
    }, phases);
    return step(0);
  }

  it('waits at its title, and spends no shot on a click just after Play or on a right click', async () => {
    assert.match(await ending(), /Wrecking Yard/);
    const [x, y] = await onScreen(BARE_GROUND);
    await page.click('#title button');
    await step(10);
    await page.mouse.click(x, y);
    await step(60);
    await page.mouse.click(x, y, { button: 'right' });
    assert.equal((await step(2)).shots, 5);
    await page.mouse.click(x, y);
    assert.equal((await step(2)).shots, 4);
  });

  it('is aimed by keys, and its shot lands where the preview ends', async () => {
    const { aim } = await restart();
    await page.keyboard.down('ArrowRight');
    await step(70);
    await page.keyboard.up('ArrowRight');
    assert.ok((await step(1)).aim[0] > aim[0] + 12);
    await frame();
    await page.keyboard.press('Space');
    const miss = await stage.evaluate((element) => {
      const { x, y, z } = element.querySelector('#mark').position;
      let point;
      element.addEventListener('blast', ({ detail }) => (point = detail.point), { once: true });
      element.step(60);
      return Math.hypot(point.x - x, point.y - y, point.z - z);
    });
    assert.ok(miss < 1, `${miss} m off`);
  });

  it('is lost by shooting at nothing, and a double click on the retry spends no shot', async () => {
    await restart();
    const [x, y] = await onScreen(BARE_GROUND);
    for (let i = 0; i < 5; i++) await page.mouse.click(x, y).then(() => step(20));
    await stepTo('lost');
    assert.match(await ending(), /Out of shots/);
    await page.click('[commandfor=retry]');
    await step(10);
    await page.mouse.click(x, y);
    const { shots, broken } = await stepTo('play');
    assert.deepEqual([shots, broken], [5, 0]);
  });

  it('is won through four jobs with the ball and good shots, and keeps the best score', async () => {
    await restart();
    for (const [job, aims] of GOOD_SHOTS.entries()) {
      assert.equal((await stepTo('play')).job, job + 1);
      await (job ? page.keyboard.press('KeyE') : page.click('#tools button'));
      let vars = await step(100);
      assert.equal(vars.latched, false);
      for (const aim of aims) {
        if (vars.broken >= vars.goal) break;
        await stage.evaluate((element, point) => (element.vars.aim = point), aim.split(' ').map(Number));
        await page.keyboard.press('Space');
        vars = await step(90);
      }
      vars = await stepTo('done', 'lost');
      assert.equal(vars.phase, 'done', JSON.stringify(vars));
    }
    const { banked, best } = await stepTo('won');
    assert.match(await ending(), /Wrecked!/);
    assert.equal(best, banked);
    assert.equal((await restart()).best, banked);
  });

  it('shows the widest job between its HUD on an upright phone', async () => {
    await page.setViewport({ width: 360, height: 720 });
    await page.waitForSelector('stage-camera:not([position="0 10 23"])');
    const points = await stage.evaluate((element) => {
      element.querySelector('#site').template = 'job-4';
      element.step();
      element.runtime.sync();
      return [...element.querySelectorAll('destroyable-prop')].map((prop) => ({
        ...element.project(prop.worldPosition),
      }));
    });
    assert.equal(points.length, 300);
    assert.ok(points.every(({ x, y }) => x > 0 && x < 360 && y > 100 && y < 600));
  });
});
