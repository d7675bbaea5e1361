import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, afterEach, before, describe, it } from 'node:test';
import { runDev } from '../cli/run-dev.mjs';
import { launchBrowser, makeSite, openPage, ROOT, violationsOn } from './support/index.mjs';
import { CLASSIC, ICON, pageOf, userOf } from './tools.mjs';

const STYLE = 'body { margin: 0 } h1 { margin: 0; font-size: 14px } hybrid-stage { width: 520px; height: 400px }';
const stageWith = (markup) => `
<hybrid-stage inspect="edit" manual quality="low" background="#334">
  <stage-camera position="0 14 17" rotation="-40 0 0" fov="50"></stage-camera>
  <stage-light type="ambient"></stage-light>
  <!-- The ground -->
  <ground-plane size='24 24'></ground-plane>${markup}
</hybrid-stage>
`;
const BARE = pageOf(CLASSIC, stageWith(''));
const YARD = `<!-- The yard -->
<rigid-body id="left" type="fixed" position="-4 0.5 0"></rigid-body>
<rigid-body id="right" type="fixed" position="3.37 0.5 0"></rigid-body>
<scene-path id="way" points="-6 5;  0 5; 6 5"></scene-path>
`;

describe('the level editor', () => {
  let browser, site, server, page, errors, warnings, user;

  before(async () => {
    [browser, site] = await Promise.all([
      launchBrowser(),
      makeSite({
        'index.html': BARE,
        'game.html': pageOf(CLASSIC, stageWith('\n  <prefab-copy id="level" src="levels/yard.html"></prefab-copy>')),
        'wide.html': BARE.replace('inspect="edit"', 'style="width: 100%"'),
        'levels/yard.html': YARD,
        'style.css': STYLE,
        'icon.svg': ICON,
      }),
    ]);
    server = await runDev(site.folder);
    ({ page, errors, warnings } = await openPage(browser, 'about:blank', { width: 900, height: 640 }));
  });

  after(() => Promise.all([browser?.close(), server?.stop(), site?.remove()]));
  afterEach(() => assert.deepEqual([...errors.splice(0), ...warnings.splice(0)], []));

  const onStage = (act, ...parameters) => page.$eval('hybrid-stage', act, ...parameters);
  const shown = (selector) =>
    page.waitForFunction((selector) => window.queryAll(selector).length, { timeout: 15_000 }, selector);
  const open = async (name) => {
    await page.goto(`${server.origin}/${name}`);
    user = await userOf(page);
    await shown('[role=tree]');
    await onStage(async (stage) => (await stage.ready, await stage.settled, stage.draw()));
  };
  const onScreen = (...point) =>
    onStage((stage, point) => {
      const [{ left, top }, { x, y }] = [stage.getBoundingClientRect(), stage.project(point)];
      return [left + x, top + y];
    }, point);
  const attribute = (selector, name) => page.$eval(selector, (element, name) => element.getAttribute(name), name);
  const positions = (selector) => page.$$eval(selector, (all) => all.map((each) => each.getAttribute('position')));
  const holding = async (key, act) => {
    await page.keyboard.down(key);
    await act();
    await page.keyboard.up(key);
  };
  const save = async (name) => {
    await user.button('Save the unsaved edits');
    await shown('[aria-label=Save]');
    return readFile(join(site.folder, name), 'utf8');
  };

  it('lays out a level on a bare ground, saves it, reloads it and plays it', async () => {
    await open('index.html');
    await user.click('label', 'Snap');
    await user.click('[role=tab]', 'Add');
    const dragIn = async (title, ...point) =>
      user.drag(await user.pointOf(`[aria-label="Add ${title}"]`), await onScreen(...point));
    await dragIn('Hero', -9, 0, 4);
    for (const x of [-6, -3]) await dragIn('Platform', x, 0, 4);
    await user.button('Add Platform');
    await page.mouse.move(...(await onScreen(0, 0, 4)));
    const [footprint, place] = [await user.pointOf('.footprint'), await onScreen(0, 0.25, 4)];
    assert.ok(Math.hypot(footprint[0] - place[0], footprint[1] - place[1]) < 4, `${footprint} is not ${place}`);
    await holding('Shift', async () => {
      for (const x of [0, 3]) await page.mouse.click(...(await onScreen(x, 0, 4)));
    });
    await page.mouse.click(...(await onScreen(3, 0.5, 4)));
    assert.deepEqual(await positions('[type=fixed]'), ['-6 0.25 4', '-3 0.25 4', '0 0.25 4', '3 0.25 4', '3 0.75 4']);
    await dragIn('Pickup', 3, 1, 4);
    await dragIn('Moving platform', -4, 0, -3);
    await user.drag(await user.pointOf('.point'), await onScreen(2, 0.25, -3));
    assert.equal(await attribute('pose-tween', 'to-position'), '6 0 0');
    assert.deepEqual(await violationsOn(page), []);
    assert.equal(await onStage((stage) => stage.step(10)), 0);

    const saved = await save('index.html');
    const [head, tail] = BARE.split('\n</hybrid-stage>');
    assert.ok(saved.startsWith(head) && saved.endsWith(tail), saved);
    assert.equal(await page.evaluate(() => localStorage.length), 0);
    await open('index.html');
    assert.equal(await page.$$eval('rigid-body', (all) => all.length), 6);

    await user.click('button', 'Play');
    await page.keyboard.down('ArrowRight');
    const state = () =>
      onStage((stage) => {
        stage.step(10);
        stage.draw();
        const { position, velocity, grounded } = stage.querySelector('#hero');
        return { score: stage.vars.score, y: position.y, blocked: grounded && velocity.x < 1 };
      });
    let now = await state();
    for (let turns = 0; turns < 40 && !now.score; turns++, now = await state())
      if (now.blocked) await user.press('Space');
    await page.keyboard.up('ArrowRight');
    assert.ok(now.score === 1 && now.y > 1.5, JSON.stringify(now));
    assert.deepEqual(await user.texts('hybrid-stage > p'), ['Score: 1']);
    assert.ok(await page.$eval('[type=kinematic]', ({ position }) => position.x > -3));

    await user.click('button', 'Edit');
    const start = await onStage((stage) => [stage.tick, stage.vars.score, stage.querySelector('#hero').position.x]);
    assert.deepEqual(start, [0, 0, -9]);
  });

  it('makes room for its panel beside a stage that fills the window, until it is folded or closed', async () => {
    await open('wide.html?inspect');
    const widths = [];
    for (const label of ['Fold the panel', 'Fold the panel', 'Close']) {
      widths.push(await onStage((stage) => stage.offsetWidth));
      await user.button(label);
    }
    assert.deepEqual([...widths, await onStage((stage) => stage.offsetWidth)], [534, 900, 534, 900]);
  });

  it('edits a fetched level in place, and saves it to its own file', async () => {
    await open('game.html');
    await user.click('label', 'Align');
    await page.mouse.click(...(await onScreen(-4, 0.9, 0.4)));
    await user.drag(await onScreen(-2.5, 0.5, 0), await onScreen(3.75, 0.5, 0));
    assert.equal(await attribute('#left', 'position'), '2.37 0.5 0');

    await holding('Control', async () => user.drag(await onScreen(0, 3, 0), await onScreen(6, 0, 2)));
    assert.deepEqual(await user.texts('.selection-name'), ['2 elements']);
    await user.press('Control+c');
    await page.mouse.move(...(await onScreen(-5, 0, -4)));
    await user.press('Control+v');
    const pasted = await page.$$eval('#left-2, #right-2', (all) => all.map(({ position }) => position));
    assert.ok(Math.abs(pasted[0].x + 5.5) < 0.1 && pasted[1].y === 0.5, JSON.stringify(pasted));
    await user.press('Control+z');

    await user.click('.row', '#way');
    await user.click('label', 'Snap');
    await user.drag(await onScreen(6, 0, 5), await onScreen(7, 0, 2));
    await user.drag(await onScreen(-3, 0, 5), await onScreen(-3, 0, 7));
    assert.equal(await attribute('#way', 'points'), '-6 5; -3 7; 0 5; 7 2');
    await page.mouse.click(...(await onScreen(0, 0, 5)), { count: 2 });
    await user.drag(await user.pointOf('.row', '#left'), await user.pointOf('.row', '#right'));

    assert.equal(
      await save('levels/yard.html'),
      `<!-- The yard -->
<rigid-body id="right" type="fixed" position="3.37 0.5 0">
  <rigid-body id="left" type="fixed" position="-1 0 0"></rigid-body>
</rigid-body>
<scene-path id="way" points="-6 5; -3 7; 7 2"></scene-path>
`,
    );
  });

  it('copies a dropped model into the folder, and stands it on the ground', async () => {
    const [x, y] = await onScreen(-5, 0, -4);
    const session = await page.createCDPSession();
    const data = { items: [], files: [join(ROOT, 'demo/models/tree.glb')], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await session.send('Input.dispatchDragEvent', { type, x, y, data });
    await page.waitForSelector('gltf-model');
    await onStage((stage) => stage.settled);
    const src = await attribute('gltf-model', 'src');
    assert.deepEqual(await readFile(join(site.folder, src)), await readFile(data.files[0]));
    const { position } = await page.$eval('rigid-body:has(gltf-model)', ({ position }) => ({ position }));
    assert.ok(Math.hypot(position.x + 5, position.y, position.z + 4) < 0.15, JSON.stringify(position));
    await user.click('[role=tab]', 'Add');
    await shown('[aria-label="Add tree.glb"]');
  });
});
