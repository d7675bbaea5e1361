import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, afterEach, before, beforeEach, describe, it } from 'node:test';
import { launchBrowser, makeSite, openPage, serve, violationsOn } from './support/index.mjs';
import { allowClipboard, CLASSIC, userOf, ICON, LAYOUTS, MODULE, pageOf, STRICT } from './tools.mjs';

const STYLE = 'body { margin: 0 } h1 { margin: 0; font-size: 14px } hybrid-stage { width: 440px; height: 330px }';
const CRATE = '<template id="crate"><rigid-body type="fixed" shape="lathe" color="tan"></rigid-body></template>';
const LEVEL = `<hybrid-stage manual quality="low" background="#334">
  <stage-camera position="0 6 9" look-at="0 0 0"></stage-camera>
  <stage-light type="ambient"></stage-light>
  <ground-plane size="12 12"></ground-plane>
  <rigid-body id="wall" type="fixed" position="-2 0.5 0"><mesh-shape id="paint" color="red"></mesh-shape></rigid-body>
  <rigid-body id="ball" shape="sphere" position="3 2 -3"></rigid-body>
  <flat-sprite id="coin" at="2 2" color="gold"></flat-sprite>
  <trigger-zone id="goal" position="-3 1 -4" size="2"></trigger-zone>
  <prefab-copy id="row" template="crate" position="0 0.5 -2" count="2" spacing="1.2 0 0"></prefab-copy>
  <input-action name="honk" keys="KeyW"></input-action>
  <p title="&lt;b&gt; &amp; &quot;q&quot;">Score: <hud-value value="1 + 1"></hud-value></p>
</hybrid-stage>`;

describe('the inspector', () => {
  let browser, site, server, page, errors, warnings, requests, user, initialRequests;

  before(async () => {
    [browser, site] = await Promise.all([
      launchBrowser(),
      makeSite({
        'index.html': pageOf(CLASSIC, `${CRATE}<template id="level">${LEVEL}</template>`),
        'style.css': STYLE,
        'icon.svg': ICON,
      }),
    ]);
    server = await serve(site.folder, STRICT);
    await allowClipboard(browser, server.origin);
    ({ page, errors, warnings, requests } = await openPage(browser, `${server.origin}/`, { width: 820, height: 640 }));
    user = await userOf(page);
    await page.evaluate(() => {
      window.level = document.getElementById('level');
      window.level.remove();
    });
  });

  after(() => Promise.all([browser?.close(), server?.close(), site?.remove()]));

  beforeEach(async () => {
    await page.evaluate(async () => {
      window.stage?.remove();
      // A stage that is removed leaves its edits as a draft.
      await Promise.resolve();
      localStorage.clear();
      document.querySelector('main').append(document.importNode(window.level.content, true));
      const stage = (window.stage = document.querySelector('hybrid-stage'));
      await stage.ready;
      await stage.settled;
      stage.draw();
    });
    initialRequests ??= [...requests];
    await inspect(true);
  });

  afterEach(() => assert.deepEqual([...errors.splice(0), ...warnings.splice(0)], []));

  const evalOnStage = (act, ...parameters) => page.$eval('hybrid-stage', act, ...parameters);
  const inspect = (on) =>
    evalOnStage((stage, on) => (stage.toggleAttribute('inspect', on), stage.advance(0), stage.settled), on);
  const attribute = (id, name) => page.$eval(`#${id}`, (element, name) => element.getAttribute(name), name);
  const property = (id, name) => page.$eval(`#${id}`, (element, name) => element[name], name);
  const selected = async () => (await user.texts('.selection-name'))[0];
  const onScreen = (...point) =>
    evalOnStage((stage, point) => {
      const [{ left, top }, { x, y }] = [stage.getBoundingClientRect(), stage.project(point)];
      return [left + x, top + y];
    }, point);
  const clickAt = async (...point) => page.mouse.click(...(await onScreen(...point)));
  const play = (steps) =>
    evalOnStage((stage, steps) => {
      stage.paused = false;
      for (let i = 0; i < steps; i += 10) (stage.step(10), stage.draw());
      return stage.hash();
    }, steps);

  it('selects by a click on a body, a sprite or a zone, deeper at each click, and in the tree', async () => {
    await clickAt(-2.3, 0.8, 0.5);
    assert.equal(await selected(), 'rigid-body#wall');
    await clickAt(-2.3, 0.8, 0.5);
    assert.equal(await selected(), 'mesh-shape#paint');
    assert.deepEqual(await user.texts('[aria-selected=true] .id'), ['#paint']);
    await clickAt(2, 0, 2);
    assert.equal(await selected(), 'flat-sprite#coin');
    await clickAt(-3, 1, -4);
    assert.equal(await selected(), 'trigger-zone#goal');
    await user.click('.row', '#ball');
    await user.press('ArrowDown');
    assert.equal(await selected(), 'flat-sprite#coin');
    await user.type('Find', 'pain');
    assert.deepEqual(await user.texts('.row .id'), ['#paint']);
    assert.equal(await user.focused(), 'Elements');
    assert.equal(await selected(), 'mesh-shape#paint');
  });

  it('moves, turns and scales by handles, each drag as one step to undo', async () => {
    await user.click('.row', '#wall');
    await user.click('label', 'Snap');
    const wall = () => Promise.all(['position', 'rotation', 'scale'].map((name) => attribute('wall', name)));
    await user.drag(await onScreen(-1, 0.5, 0), await onScreen(1, 0.5, 0));
    assert.deepEqual(await wall(), ['0 0.5 0', null, null]);
    assert.equal(await evalOnStage((stage) => stage.raycast([0, 5, 0], [0, -1, 0]).element.id), 'wall');

    await user.drag(await onScreen(0, 0.5, 0), await onScreen(1, 0.5, 2), async () => {
      assert.equal(await attribute('wall', 'position'), '1 0.5 2');
      await user.press('Escape');
    });
    await user.press('e');
    const ring = await page.evaluate(() => {
      const path = window.queryAll('.handle.y .line')[0];
      const { x, y } = path.getPointAtLength(path.getTotalLength() * 0.875).matrixTransform(path.getScreenCTM());
      const { origin, direction } = window.stage.ray(x, y);
      const along = (0.5 - origin.y) / direction.y;
      return { at: [x, y], x: origin.x + direction.x * along, z: origin.z + direction.z * along };
    });
    // A quarter turn about +Y takes +Z to +X.
    await user.drag(ring.at, await onScreen(ring.z, 0.5, -ring.x));
    await user.press('r');
    await user.drag(await onScreen(0, 1.5, 0), await onScreen(0, 2.5, 0));
    assert.deepEqual(await wall(), ['0 0.5 0', '0 90 0', '1 2 1']);

    await user.press('Control+z', 'Control+z');
    assert.deepEqual(await wall(), ['0 0.5 0', null, null]);
    await user.button('Undo');
    assert.equal(await attribute('wall', 'position'), '-2 0.5 0');
    await user.button('Redo');
    assert.deepEqual(await property('wall', 'position'), { x: 0, y: 0.5, z: 0 });
    assert.equal(await evalOnStage((stage) => stage.paused), false);
  });

  it('writes `at` and `angle` for what the markup places in 2D', async () => {
    await user.click('.row', '#coin');
    await user.click('label', 'Snap');
    await user.drag(await onScreen(2, 0, 2), await onScreen(0, 0, 1));
    await user.press('e');
    const [x, y] = await user.pointOf('.handle.y .line', '', 1, 0.5);
    await user.drag([x, y], await onScreen(0, 0, 3));
    assert.deepEqual([await attribute('coin', 'at'), await attribute('coin', 'position')], ['0 1', null]);
    assert.match(await attribute('coin', 'angle'), /^(75|90)$/);
    await user.press('Control+z');
    assert.equal(await property('coin', 'angle'), 0);
  });

  it('edits by fields, refuses a bad value, and keeps typing from the game', async () => {
    await evalOnStage((stage) =>
      stage.addEventListener('action-press', ({ detail }) => (window.pressed = detail.action)),
    );
    await user.click('.row', '#ball');
    await user.type('mass', '-3');
    assert.match((await user.texts('.invalid .note'))[0], /^Expected a number above 0/);
    assert.equal(await attribute('ball', 'mass'), null);
    await user.type('mass', '7');
    await user.press('Shift+ArrowUp');
    await user.click('[aria-label="ccd"]');
    assert.deepEqual([await property('ball', 'mass'), await property('ball', 'ccd')], [8, true]);

    await user.type('id', '<img src=x>');
    await user.press('w', 'Escape');
    assert.equal(await selected(), 'rigid-body#<img src=x>');
    assert.equal(await evalOnStage((stage) => (stage.step(), window.pressed)), undefined);
    await user.click('button', 'Play');
    await user.press('w');
    assert.ok(await evalOnStage((stage) => (stage.step(), window.pressed)));
  });

  it('keeps typed text while the game runs, and gives it to the element that it was typed for', async () => {
    await user.click('.row', '#ball');
    await user.click('[aria-label="friction"]');
    await page.keyboard.type('0.25');
    await play(10);
    await page.waitForFunction(() => window.queryAll('.note').some((note) => /now 3 1\./.test(note.textContent)));
    assert.equal(await user.valueOf('friction'), '0.25');
    await user.press('Escape');
    assert.equal(await user.valueOf('friction'), '');

    await user.type('mass', '7');
    await page.keyboard.type('5');
    await user.press('Control+z');
    assert.deepEqual([await user.valueOf('mass'), await attribute('ball', 'mass')], ['7', '7']);
    await user.press('End', '2');
    await page.evaluate(() =>
      window
        .queryAll('.row')
        .find((row) => row.textContent.includes('#wall'))
        .click(),
    );
    assert.deepEqual([await attribute('ball', 'mass'), await attribute('wall', 'mass')], ['72', null]);
    assert.equal(await user.valueOf('mass'), '');
  });

  it('has a control for each type of attribute, which follows undo and the page', async () => {
    await user.click('.row', '#ball');
    await user.click('.name', 'shape');
    await user.press('ArrowUp');
    assert.deepEqual([await user.valueOf('shape'), await attribute('ball', 'shape')], ['box', null]);
    await user.button('Undo');
    assert.equal(await user.valueOf('shape'), 'sphere');
    await user.type('color', 'blue');
    assert.equal(await user.valueOf('color picker'), '#0000ff');
    await user.button('lock x');
    await user.button('lock z');
    assert.equal(await attribute('ball', 'lock'), 'x z');
    await user.click('[aria-label="position y"]');
    await user.press('ArrowUp', 'ArrowUp', 'Alt+ArrowUp');
    assert.equal(await attribute('ball', 'position'), '3 2.21 -3');
    await user.press('Control+z');
    assert.equal(await user.valueOf('position y'), '2');
    await page.$eval('#ball', (ball) => ball.setAttribute('position', '1 4 1'));
    await page.waitForFunction(() => window.queryAll('[aria-label="position y"]')[0].value === '4');

    await user.click('.row', '#row');
    await user.type('New parameter', 'Tint');
    assert.equal(await user.focused(), 'data-tint');
    await user.type('data-tint', 'red');
    assert.equal(await attribute('row', 'data-tint'), 'red');
    await user.button('Delete');
    await user.press('Control+z');
    assert.equal(await selected(), 'prefab-copy#row');
  });

  it('lists 300 of thousands of children, finds the rest, and keeps its rows across updates', async () => {
    await evalOnStage((stage) => {
      const group = Object.assign(document.createElement('scene-group'), { id: 'crowd' });
      for (let i = 0; i < 2000; i++) group.appendChild(document.createElement('scene-group')).id = `n${i}`;
      stage.append(group);
    });
    await user.type('Find', 'n1999');
    await user.click('[aria-label="Find"]');
    await user.press('Control+a', 'Backspace');
    const tree = () =>
      page.evaluate(() => {
        const [list] = window.queryAll('[role=tree]');
        const active = list.getRootNode().getElementById(list.getAttribute('aria-activedescendant'));
        const rows = [...list.querySelectorAll('[aria-level="3"]')];
        const added = rows.filter((row) => !row.seen).length;
        for (const row of rows) row.seen = true;
        return { rows: rows.length, added, active: active.querySelector('.id').textContent };
      });
    assert.deepEqual(await tree(), { rows: 301, added: 301, active: '#n1999' });
    assert.match((await user.texts('.hint'))[0], /^1699 more are not listed/);
    await page.$eval('#n0', (first) => first.remove());
    await user.click('.row', '#n299');
    await user.press('ArrowDown');
    assert.deepEqual(await tree(), { rows: 300, added: 1, active: '#n300' });
    await user.press('ArrowLeft', 'ArrowLeft');
    assert.deepEqual(await tree(), { rows: 0, added: 0, active: '#crowd' });
  });

  it('drags and folds its panel, changes tabs by key, and shows the markup when there is no clipboard', async (t) => {
    const [x, y] = await user.pointOf('.title');
    await user.drag([x, y], [x - 200, y + 5]);
    assert.deepEqual((await user.pointOf('.title')).map(Math.round), [x - 200, y + 5].map(Math.round));
    await user.click('[role=tab]', 'Scene');
    await user.press('ArrowLeft');
    assert.deepEqual(await user.texts('[role=tab][aria-selected=true]:focus'), ['Frames']);
    await user.button('Fold the panel');
    await assert.rejects(user.pointOf('[role=tab]'), /nothing shown/);
    await user.button('Fold the panel');

    await page.evaluate(() => void (navigator.clipboard.writeText = () => Promise.reject(new Error('Denied'))));
    t.after(() => page.evaluate(() => delete navigator.clipboard.writeText));
    await user.click('button', 'Copy HTML');
    assert.equal(await user.focused(), 'The markup');
    assert.match(await user.valueOf('The markup'), /^<template id="crate">[^]*<\/hybrid-stage>$/);
    await user.press('Escape');
    assert.deepEqual(await user.texts('textarea, button:focus'), ['Copy HTML']);
  });

  it('takes its shortcuts on Cyrillic and Greek layouts, and by letter on Latin ones', async () => {
    const copies = () => page.$$eval('[id^=wall-]', (all) => all.length);
    const tick = () => evalOnStage((stage) => stage.tick);
    const view = await onScreen(3, 0, 3);
    for (const [layout, keys] of LAYOUTS) {
      const press = (character, ...held) => user.pressOnLayout(...keys[character], ...held);
      await user.click('.row', '#wall');
      const counts = [];
      for (const chord of [['d'], ['z'], ['y'], ['z'], ['z', 'Shift'], ['z']]) {
        await press(...chord, 'Control');
        counts.push(await copies());
      }
      assert.deepEqual(counts, [1, 0, 1, 0, 1, 0], layout);

      await user.click('.row', '#wall');
      await press('f');
      assert.notDeepEqual(await onScreen(3, 0, 3), view, layout);
      await press('c');
      assert.deepEqual(await onScreen(3, 0, 3), view, layout);
      await press('.');
      assert.equal(await tick(), 1, layout);
      await press(',');
      assert.equal(await tick(), 0, layout);
      const tools = [];
      for (const character of 'erwq') {
        await press(character);
        tools.push(...(await user.texts('[aria-label=Tool] [aria-pressed=true]')));
      }
      assert.deepEqual(tools, ['Turn', 'Scale', 'Move'], layout);
    }

    await user.click('.row', '#ball');
    await user.type('mass', '7');
    // Dvorak and BÉPO have no Z where the US layout has it.
    for (const key of [';', 'à']) await user.pressOnLayout('KeyZ', key, 'Control');
    assert.equal(await attribute('ball', 'mass'), '7');
    await user.pressOnLayout('KeyZ', 'я', 'Control');
    assert.equal(await attribute('ball', 'mass'), null);
  });

  it('outlines colliders and zones, until they are switched off', async () => {
    const outlineKinds = () =>
      page.evaluate(() => {
        const overlay = window.queryAll('.viewport canvas')[0];
        const copy = new OffscreenCanvas(overlay.width, overlay.height).getContext('2d');
        copy.drawImage(overlay, 0, 0);
        const { data } = copy.getImageData(0, 0, overlay.width, overlay.height);
        const seen = new Set();
        for (let i = 0; i < data.length; i += 4) {
          if (data[i + 3] > 60 && data[i] < 100 && data[i + 1] > 190) seen.add(data[i + 2] > 200 ? 'zone' : 'collider');
        }
        return [...seen].sort();
      });
    assert.deepEqual(await outlineKinds(), ['collider', 'zone']);
    await user.click('label', 'Colliders');
    assert.deepEqual(await outlineKinds(), ['zone']);
    await user.click('label', 'Zones');
    assert.deepEqual(await outlineKinds(), []);
  });

  it('steps and rewinds to exactly the same state, and keeps an edit across a rewind', async () => {
    const state = () => evalOnStage((stage) => [stage.tick, stage.paused, stage.hash()]);
    const [, , atStart] = await state();
    const atThirty = await play(30);
    await user.button('Step');
    assert.deepEqual((await state()).slice(0, 2), [31, true]);
    await user.button('Step back');
    assert.deepEqual(await state(), [30, true, atThirty]);
    await user.click('[aria-label="Rewind"]', '', 0.02);
    assert.deepEqual(await state(), [0, true, atStart]);
    await user.press('End');
    assert.equal((await state())[0], 31);

    await user.click('.row', '#ball');
    await user.type('gravity-scale', '0');
    await user.click('[aria-label="Rewind"]', '', 0.02);
    await play(20);
    assert.equal((await property('ball', 'position')).y, 2);
  });

  it('lists problems, which lead to their fields, shows frame times, and passes axe', async () => {
    await page.$eval('#ball', (ball) => ball.setAttribute('mass', '<i>heavy</i>'));
    await user.click('[role=tab]', 'Problems');
    assert.deepEqual(await user.texts('.problem'), warnings.splice(0));
    await user.click('.problem', '<i>heavy</i>');
    assert.deepEqual(await user.texts('.invalid .name'), ['mass']);
    assert.equal(await user.focused(), 'Elements');
    assert.deepEqual(await violationsOn(page), []);
    await user.button('Reset mass');
    assert.deepEqual(await user.texts('.count:not([hidden])'), []);

    await user.click('[role=tab]', 'Frames');
    await play(20);
    await page.waitForFunction(() => /ms/.test(window.queryAll('dd')[0].textContent));
    const [terms, values] = [await user.texts('dt'), await user.texts('dd')];
    assert.equal(values[terms.indexOf('Bodies')], '4');
  });

  it('changes neither the run nor the page, and leaves nothing behind', async () => {
    assert.deepEqual(
      initialRequests.filter((url) => /inspector/.test(url)),
      [],
    );
    const [markup, view] = [await evalOnStage((stage) => stage.innerHTML), await onScreen(3, 0, 3)];
    await clickAt(3, 2, -3);
    await user.drag([60, 300], [160, 280]);
    await user.press('f');
    assert.notDeepEqual(await onScreen(3, 0, 3), view);
    const inspected = await play(60);
    await user.button('Close');
    assert.deepEqual(await onScreen(3, 0, 3), view);
    assert.deepEqual(
      await evalOnStage((stage) => [
        stage.hasAttribute('inspect'),
        stage.shadowRoot.childElementCount,
        stage.innerHTML,
      ]),
      [false, 1, markup],
    );
    const snapshots = await evalOnStage((stage) => {
      let count = 0;
      stage.addEventListener('state-save', () => count++);
      stage.restart();
      stage.draw();
      return count;
    });
    assert.equal(snapshots, 0);
    assert.equal(await play(60), inspected);
  });

  it('edits a template, and copies markup that gives the same run in the module build', async (t) => {
    for (let i = 0; i < 3; i++) await clickAt(1.2, 0.6, -2);
    assert.equal(await selected(), 'rigid-body');
    await user.click('button', 'Edit its template');
    await user.type('size y', '2');
    assert.deepEqual(await page.$$eval('#row rigid-body', (all) => all.map(({ size }) => size.y)), [2, 2]);
    await user.click('.row', '#wall');
    await user.press('Control+d');
    await user.type('position z', '3');
    await user.click('.row', '#goal');
    await user.press('Delete');
    await evalOnStage((stage) => void stage.spawn('crate'));
    await play(20);

    const copied = await user.copy();
    const copy = `<rigid-body id="wall-2" type="fixed" position="-2 0.5 3">
    <mesh-shape id="paint-2" color="red"></mesh-shape>
  </rigid-body>`;
    assert.ok(copied.includes(copy), copied);
    assert.ok(copied.includes('spacing="1.2 0 0"></prefab-copy>'), copied);
    assert.ok(copied.includes('>Score: <hud-value value="1 + 1"></hud-value></p>'), copied);
    assert.doesNotMatch(copied, /inspect|goal|data-index/);
    await user.button('Restart');
    const hash = await play(40);

    await writeFile(join(site.folder, 'copy.html'), pageOf(MODULE, copied));
    const other = await openPage(browser, `${server.origin}/copy.html`);
    t.after(() => other.page.close());
    const run = await other.page.$eval('hybrid-stage', async (stage) => {
      await stage.ready;
      stage.step(40);
      return [stage.hash(), stage.querySelector('p').title];
    });
    assert.deepEqual(run, [hash, '<b> & "q"']);
    assert.deepEqual(
      other.requests.filter((url) => /inspect/.test(url)),
      [],
    );
    await other.page.$eval('hybrid-stage', (stage) => void ((stage.inspect = true), stage.advance(0)));
    await other.page.$eval('hybrid-stage', (stage) => stage.settled);
    assert.ok(await other.page.$('>>> [role=tree]'));
    assert.deepEqual([...other.errors, ...other.warnings], []);
  });
});
