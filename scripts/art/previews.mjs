// Writes each demo's picture for the gallery and the README, from the current build. Name demos to write only those.
/* global app, build, fire, game, puffs, requestAnimationFrame, window, document, MouseEvent */
import { join } from 'node:path';
import { MAZE, play } from '../../test/pages/crossroads-player.mjs';
import { DRIVER } from '../../test/pages/hill-rally-driver.mjs';
import { ROOT, launchBrowser, openPage, serve } from '../../test/pages/support/index.mjs';
import { DEMOS } from '../demos.mjs';

const PAGE = { width: 960, height: 540 };
const PREVIEW_SCALE = 2 / 3;

/** Each runs in the page, and plays its demo up to a moment that shows what it is about. */
const MOMENTS = {
  'cloud-hop': (stage) => {
    const hero = stage.querySelector('#hero');
    stage.querySelector('#title').close();
    stage.step(140);
    Object.assign(hero, { position: [0.2, 5.7, -56.2], rotation: [0, 65, 0] });
    stage.step(10);
    hero.jump();
    stage.step(13);
    stage.insertAdjacentHTML(
      'beforeend',
      '<stage-camera position="2.4 7.9 -51.6" look-at="-1.6 6.9 -60"></stage-camera>',
    );
    stage.lastElementChild.activate(0);
    for (const part of stage.querySelectorAll('#hints, #status, game-menu')) part.remove();
    document.activeElement.blur();
  },
  crossroads: async (stage) => {
    window.stage = stage;
    stage.querySelector('#title').close();
    stage.vars.gold = 1400;
    await window.buildMaze();
    Object.assign(stage.vars, { next: ['imp', 180, 130, ''], queue: 180, left: 180, dueAt: 1e9, gold: 0 });
    stage.step(1100);
    stage.insertAdjacentHTML(
      'beforeend',
      '<stage-camera position="-3 15 17" look-at="-1 0 0" fov="42"></stage-camera>',
    );
    stage.lastElementChild.activate(0);
    for (const part of stage.querySelectorAll('.bar, .status, #coming, game-menu')) part.style.display = 'none';
    stage.querySelector('#marker').hidden = true;
    document.activeElement.blur();
  },
  editor: async (stage) => {
    const { store } = stage.shadowRoot.querySelector('hybrid-inspector');
    const palette = stage.shadowRoot
      .querySelector('hybrid-inspector')
      .shadowRoot.querySelector('hybrid-inspector-palette');
    store.openTab('Add');
    await new Promise(requestAnimationFrame);
    const pieces = [
      ['Platform', -4, 0, 3],
      ['Platform', -4, 0.5, 2],
      ['Pickup', -4, 1, 2],
      ['bridge', 4.5, 0, 4],
      ['Wall', -3, 0, -5],
      ['Crate', -5.5, 0, -3],
      ['tree', 1, 0, -8],
      ['Guard', 3, 0, -2],
    ];
    for (const [title, ...point] of pieces) {
      stage.draw();
      const { x, y } = stage.project(point);
      palette.shadowRoot
        .querySelector(`[aria-label="Add ${title}"]`)
        .dispatchEvent(new MouseEvent('click', { detail: 1 }));
      store.placing.add(store.pending.item, { clientX: x, clientY: y });
      store.setPending(null, store.status);
      await stage.settled;
    }
    document.querySelector('.steps').remove();
  },
  'hill-rally': (stage) => {
    const car = stage.querySelector('#car-1 #body');
    stage.querySelector('#pro').activate();
    stage.step(2);
    window.driveUntil(({ distance }) => distance >= 190);
    const [from, to] = [car.toWorld([-5, 3.5, -6.5]), car.toWorld([4, 1.1, 12])].map(({ x, y, z }) => `${x} ${y} ${z}`);
    stage.insertAdjacentHTML('beforeend', `<stage-camera position="${from}" look-at="${to}"></stage-camera>`);
    stage.lastElementChild.activate(0);
    for (const part of stage.querySelectorAll('hud-panel, game-menu')) part.remove();
    document.activeElement.blur();
  },
  'coin-dash': (stage) => {
    stage.querySelector('#title').close();
    stage.querySelector('#course').template = 'round-7';
    stage.querySelector('stage-camera').offset = '0 5.5 11';
    stage.step(108);
    stage.input.set('move', [0.6, -0.8]);
    stage.input.set('jump', true);
    stage.step(13);
    for (const part of stage.querySelectorAll('#status, #banner, mini-map, game-menu')) part.remove();
    document.activeElement.blur();
  },
  'last-stand': async (stage) => {
    stage.querySelector('#title').close();
    await stage.settled;
    stage.querySelector('#hero').position = [-3, 0.9, -6.6];
    stage.querySelector('#eyes').rotation = [-3, 24, 0];
    const robots = { brute: [-8.5, -14], gunner: [-2.8, -12.2], crawler: [-7, -10] };
    for (const [name, [x, z]] of [...Object.entries(robots), ['crawler', [-5.2, -11.6]]])
      stage.spawn(name, { position: [x, 1.3, z], 'data-speed': 1 });
    await stage.settled;
    stage.step(40);
    stage.input.set('fire', true);
    stage.step(11);
    for (const part of stage.querySelectorAll('.status, #banner, game-menu')) part.remove();
    document.activeElement.blur();
  },
  'meteor-yard': (stage) => {
    stage.querySelector('#title').close();
    globalThis.startLevel(6);
    Object.assign(stage.querySelector('stage-camera'), { viewHeight: 12, bounds: '-17 -12 17 10' });
    const ship = stage.querySelector('#ship');
    while (stage.tick < 150 || stage.vars.since < stage.time - 0.02) {
      const { at } = stage.querySelector('.bot');
      stage.input.set('move', stage.tick > 90 && [at.x - ship.at.x, ship.at.y - at.y]);
      stage.step();
    }
    stage.step(9);
    for (const part of stage.querySelectorAll('#status, game-menu')) part.remove();
    document.activeElement.blur();
  },
  'side-step': (stage) => {
    stage.querySelector('#title').close();
    stage.step(104);
    stage.querySelector('#fox').at = [24, 7.4];
    stage.querySelector('stage-camera').offset = '0 1.8 13';
    stage.step(30);
    stage.input.set('move', [1, 0]);
    stage.input.set('jump', true);
    stage.step(12);
    for (const part of stage.querySelectorAll('#status, #banner, mini-map, game-menu')) part.remove();
    document.activeElement.blur();
  },
  'first-game': (stage) => {
    stage.step(120);
    stage.input.set('move', { x: 0, y: 1 });
    while (!stage.querySelector('destroyable-prop').broken) stage.step();
    stage.input.set('move', false);
    stage.step(9);
  },
  phaser: async (stage) => {
    while (!stage.vars.round) await new Promise(requestAnimationFrame);
    const { game } = window;
    const [park] = game.scene.scenes;
    game.loop.stop();
    stage.querySelector('#title').close();
    park.nextRound();
    park.kart.body.reset(470, 330);
    park.cameras.main.setLerp(1).setFollowOffset(0, -130);
    stage.input.set('move', { x: 1, y: 0.15 });
    stage.input.set('boost', true);
    for (let i = 0; i < 20; i++) game.step(33 * i, 33);
  },
  pixi: async (stage) => {
    while (!stage.vars.shots) await new Promise(requestAnimationFrame);
    app.ticker.stop();
    stage.querySelector('#title').close();
    stage.vars.level = 5;
    build();
    stage.step(130);
    Object.assign(game, { angle: 29, speed: 13.5 });
    fire();
    stage.step(56);
    for (let i = 0; i < 2; i++) app.ticker.update(app.ticker.lastTime + 70);
    for (const dot of puffs) dot.visible = false;
    app.render();
  },
  sumo: (stage) => {
    let hard = false;
    stage.addEventListener('clash', ({ detail }) => (hard ||= detail.speed > 5 && !stage.vars.banner));
    stage.vars.phase = 'new';
    stage.step(2);
    Object.assign(stage.vars, { phase: 'decided', beaten: 3 });
    while (!hard && stage.tick < 2000) stage.step();
    stage.step(6);
  },
  materials: (stage) => {
    stage.querySelector('form').remove();
    stage.step(150);
  },
  terminal: (stage) => {
    document.body.style.gridTemplate = '1fr / 1fr';
    document.querySelector('flow-graph').remove();
    stage.querySelector('#title').close();
    stage.step(150);
    stage.querySelector('#power').activate();
    stage.querySelector('#hero').position = [-1, 0.9, 0.5];
    stage.input.set('move', { x: -1, y: -0.3 });
    stage.step(20);
  },
  'wrecking-yard': (stage) => {
    stage.querySelector('#title').close();
    stage.vars.job = 4;
    stage.querySelector('#site').template = 'job-4';
    stage.step(200);
    stage.querySelector('#drop').activate();
    stage.step(65);
    stage.querySelector('[position^="2.9"] destroyable-prop').break();
    stage.step(36);
  },
};

const named = process.argv.slice(2);
const [server, browser] = await Promise.all([serve(ROOT), launchBrowser()]);
try {
  for (const demo of named.length ? named : DEMOS) {
    const prepare = (page) =>
      page.evaluateOnNewDocument(() =>
        document.addEventListener('stage-start', ({ target }) => (target.manual = true)),
      );
    const { page, warnings, errors } = await openPage(browser, `${server.origin}/demo/${demo}/`, { ...PAGE, prepare });
    const stage = await page.waitForSelector('hybrid-stage');
    await stage.evaluate((element) => element.ready.then(() => element.settled));
    if (demo === 'hill-rally') await page.evaluate(DRIVER);
    if (demo === 'crossroads')
      await page.evaluate(`window.buildMaze = () => (${play})(${JSON.stringify(MAZE)}, 'progress.done === 42')`);
    await stage.evaluate(MOMENTS[demo] ?? ((element) => element.step(60)));
    await stage.evaluate((element) => element.settled.then(() => element.draw()));
    // A page may show figures of the last picture.
    await stage.evaluate((element) => element.draw());
    await page.addStyleTag({ content: '.links { display: none }' });
    await page.screenshot({
      path: join(ROOT, 'demo', demo, 'preview.jpg'),
      quality: 85,
      clip: { x: 0, y: 0, ...PAGE, scale: PREVIEW_SCALE },
    });
    for (const message of [...warnings, ...errors]) console.warn(`${demo}: ${message}`);
    await page.close();
  }
} finally {
  await Promise.all([browser.close(), server.close()]);
}
