import { expect } from '@open-wc/testing';
import { View } from '../../src/render/renderer/view.js';
import { tasksDuring } from '../models/worker-tasks.js';
import { fileOf, layerOf, mapOf } from '../overlay/art.js';
import { expectNear, expectWarnings, listen, mount, nextTask, stepUntil } from '../support/page.js';
import { NAV, YARD, actor, block, goTo, lengthOf, level, wallWithGap } from './levels.js';

const [WEST, EAST] = ['-5 0 5', '5 0 5'];

describe('stage.findPath', () => {
  it('gives the corners of the shortest way, between points or elements', async () => {
    const { stage, post } = await level(NAV + YARD + wallWithGap(2) + block('5 1 0', '2 2 2', 'id="post"'));
    expect(stage.findPath('-9 0 -9', [-2, 0, 8])).to.eql([
      { x: -9, y: 0, z: -9 },
      { x: -2, y: 0, z: 8 },
    ]);
    const path = stage.findPath('-5 0 -4', '3 0 -4');
    expectNear(path[1], [-0.5, 0, 4.2], 0.25);
    expect(lengthOf(path)).to.be.within(18.2, 19.2);
    expect(stage.findPath(WEST, post).at(-1).y).to.be.below(0.1);
    expect([stage.findPath(WEST, '30 0 0'), stage.findPath('30 0 0', WEST), stage.findPath(WEST, '5 2 0')]).to.eql([
      null,
      null,
      null,
    ]);
  });

  it("follows the mesh's radius, height, step-height and max-slope", async () => {
    const cases = {
      radius: [wallWithGap(1), 0.6],
      height: [wallWithGap(2) + block('0 2.4 5', '1 0.6 2'), 2.2],
      stepHeight: [block('0 0.15 0', '2 0.3 20'), 0.1],
      maxSlope: [block('0 -1 0', '3 3 20', 'rotation="0 0 45"'), 40],
    };
    for (const [name, [markup, tooMuch]] of Object.entries(cases)) {
      const { stage, nav } = await level(`<nav-mesh id="nav"></nav-mesh>${YARD}${markup}`);
      expect(stage.findPath(WEST, EAST), name).to.not.equal(null);
      nav[name] = tooMuch;
      expect(stage.findPath(WEST, EAST), name).to.equal(null);
    }
  });

  it('goes round every kind of solid, not over a steep one, and through zones, loose bodies and what it ignores', async () => {
    const solids = ['box', 'sphere', 'cylinder', 'cone', 'capsule', 'ramp'].map(
      (shape) => `type="fixed" shape="${shape}"`,
    );
    const bends = async (markup) => {
      const { stage } = await level(
        `<nav-mesh ignore=".curtain"></nav-mesh><ground-plane size="12 8"></ground-plane>${markup}`,
      );
      return stage.findPath('-5 0 0', '5 0 0').some(({ z }) => Math.abs(z) > 0.8);
    };
    const body = (more) => `<rigid-body position="0 1.5 0" size="2 4 2" ${more}></rigid-body>`;
    for (const more of [...solids, 'type="fixed" shape="cone" collider="mesh"', 'type="kinematic"'])
      expect(await bends(body(more)), more).to.equal(true);
    for (const markup of [body(''), body('type="fixed" class="curtain"'), '<trigger-zone size="3"></trigger-zone>'])
      expect(await bends(markup), markup).to.equal(false);
  });

  it("finds its way through a tile map's corridors of one metre", async () => {
    const rows = ['#######', '#.#...#', '#.#.#.#', '#...#.#', '#######'].map((row) =>
      [...row].map((cell) => +(cell === '#')),
    );
    for (const at of ['0 0', '0.07 -3.11']) {
      const map = `<tile-map id="map" solid height="2" at="${at}" src="${fileOf(mapOf([layerOf('Walls', rows)]))}"></tile-map>`;
      const [x, z] = at.split(' ').map(Number);
      const { stage } = await level(
        NAV + YARD + map + actor(`${x + 1.5} 0.9 ${z + 1.5}`, goTo(`${x + 5.5} ${z + 3.5}`)),
      );
      expect(lengthOf(stage.findPath([x + 1.5, 0, z + 1.5], [x + 5.5, 0, z + 3.5]))).to.be.within(7, 10);
      const ends = listen(stage, 'path-end');
      expect(stepUntil(stage, () => ends.length)).to.be.below(130);
    }
  });

  it('reports a bad argument, and a stage with no mesh', async () => {
    const { stage } = await level(NAV + YARD);
    const bare = await level(YARD);
    expect([stage.findPath('here', EAST), bare.stage.findPath(WEST, EAST)]).to.eql([null, null]);
    expectWarnings('findPath(here)', 'findPath() needs a <nav-mesh>');
  });
});

describe('a level that changes', () => {
  const DOORS = {
    'a door that is taken away': [block('0 1 5', '0.5 2 2', 'id="door"'), (door) => door.disable()],
    'a wall that breaks': [
      '<destroyable-prop id="door" position="0 1 5" size="0.5 2 2" pieces="1"></destroyable-prop>',
      (door) => door.break(),
    ],
    'a door that slides': [
      `<rigid-body id="door" type="kinematic" position="0 1 5" size="0.5 2 2">
        <pose-tween id="slide" to-position="0 3 0" relative duration="0.5"></pose-tween></rigid-body>`,
      (door) => door.firstElementChild.play(),
    ],
  };

  const gated = (door, attributes) =>
    level(NAV + YARD + wallWithGap(2) + door + actor('-3 0.9 0', goTo('3 0 0', 'id="rule"'), 'id="foe"'), attributes);

  for (const [name, [markup, open]] of Object.entries(DOORS))
    it(`opens the way after ${name}, at one step however long the bake takes`, async () => {
      const runs = [];
      for (const waits of [false, true]) {
        const { stage, door, rule, foe } = await gated(markup);
        stage.step(40);
        expect([rule.blocked, stage.findPath(WEST, EAST)]).to.eql([true, null]);
        open(door);
        while (rule.blocked && stage.tick < 100) {
          stage.step();
          if (waits) await stage.settled;
        }
        const opened = stage.tick;
        stage.step(150);
        expectNear(foe.position, [3, 0.9, 0], 0.55);
        runs.push([opened, stage.hash()]);
      }
      expect(runs[0][0]).to.be.within(56, 58);
      expect(runs[1]).to.eql(runs[0]);
    });

  it('is exact across a restore, a save and a restart, at each step of a change', async () => {
    const [markup, open] = DOORS['a door that slides'];
    const { stage, door, foe } = await gated(markup);
    stage.addEventListener('step', ({ detail }) => detail.tick === 10 && open(door));
    const finish = () => (stage.step(90 - stage.tick), [stage.hash(), foe.position]);
    const marks = [];
    for (const tick of [9, 10, 11, 20, 26, 41, 43, 50]) {
      stage.step(tick - stage.tick);
      marks.push([stage.snapshot(), await stage.save(), stage.hash()]);
    }
    const end = finish();
    for (const [snapshot, , hash] of marks) {
      stage.restore(snapshot);
      expect([stage.hash(), finish()], `restored at ${snapshot.tick}`).to.eql([hash, end]);
    }
    for (const [{ tick }, file] of marks) {
      await stage.load(file);
      expect(finish()[1], `loaded at ${tick}`).to.eql(end[1]);
    }
    stage.restart();
    expect(finish()).to.eql(end);
  });

  it('goes round a heavy loose body wherever that comes to rest, and is exact across a restore', async () => {
    const barrel = '<rigid-body id="barrel" shape="cylinder" mass="400" size="1.2" position="0 4 0"></rigid-body>';
    const { stage, foe, ...found } = await level(
      NAV + YARD + barrel + actor('-9 0.9 0', goTo('5 0 0'), 'id="foe" speed="3"'),
    );
    stage.step(20);
    const falling = stage.snapshot();
    stage.step(300);
    expectNear(foe.position, [5, 0.9, 0], 0.55);
    expectNear(found.barrel.position, [0, 0.6, 0], 0.05);
    const hash = stage.hash();
    stage.restore(falling);
    stage.step(300);
    expect(stage.hash()).to.equal(hash);
    found.barrel.position = '0 0.6 5';
    stage.step(40);
    expect([stage.findPath('-5 0 0', '5 0 0').length, stage.findPath(WEST, EAST).length > 2]).to.eql([2, true]);
  });

  it('shows a placed tower to findPath at once, and bakes only its tiles, in a worker', async () => {
    const tower = `<template id="tower">${block('0 1 0', '2 2 2')}</template>`;
    const { stage } = await level(`${NAV}<ground-plane size="60 60"></ground-plane>${tower}`);
    stage.step();
    const { tasks } = await tasksDuring(async () => {
      stage.spawn('tower', { position: '3.6 0 3.6' });
      stage.step();
      await stage.settled;
    });
    expect(tasks.flat().map(({ column, row }) => [column, row])).to.eql([[0, 0]]);
    expect(stage.findPath('0 0 3.6', '7 0 3.6').length).to.be.above(2);
    stage.spawn('tower', { position: '-10 0 0' });
    expect(stage.findPath('-14 0 0', '-6 0 0').length).to.be.above(2);
  });

  it('takes a swapped level at once, and has a running game wait for its bake', async () => {
    const levels = `<template id="a">${YARD}${block('0 1 0', '1 2 20')}</template><template id="b">${YARD}${wallWithGap(2)}</template>`;
    const copy = '<prefab-copy id="copy" template="a"></prefab-copy>';
    const found = await level(NAV + levels + copy + actor('-3 0.9 0', goTo('3 0 0', 'id="rule"')));
    const { stage, rule } = found;
    stage.step(5);
    expect(rule.blocked).to.equal(true);
    stage.manual = false;
    found.copy.template = 'b';
    await Promise.resolve();
    expect(stage.runtime.advance(0.05)).to.equal(0);
    stage.manual = true;
    await stage.settled;
    stage.step();
    expect(rule.blocked).to.equal(false);
  });

  it('starts only once its first level is baked', async () => {
    const stage = mount(`<hybrid-stage manual>${NAV}${YARD}${wallWithGap(2)}</hybrid-stage>`).firstElementChild;
    const { tasks } = await tasksDuring(() => stage.ready);
    expect(new Set(tasks.flat().map(({ column, row }) => `${column} ${row}`)).size).to.equal(16);
    const later = await tasksDuring(async () => (stage.step(), await stage.settled));
    expect(later.tasks).to.eql([]);
  });
});

describe('a level that cannot be baked', () => {
  const drifter = `<rigid-body id="foe" type="kinematic" position="0 0.5 0"><actor-brain>${goTo('3 0.5 0')}</actor-brain></rigid-body>`;
  const cases = {
    'nothing is walkable': block('0 -1 0', '0.2 1 0.2'),
    'covers more than 461 × 461 m': '<ground-plane size="100000 100000"></ground-plane>',
  };
  for (const [problem, markup] of Object.entries(cases))
    it(`gives one problem, and rules steer straight: ${problem}`, async () => {
      const { stage, foe } = await level(NAV + markup + drifter);
      stage.step(60);
      expectNear(foe.position, [2.5, 0.5, 0], 0.1);
      expect(stage.findPath('0 0 0', '1 0 0')).to.equal(null);
      expectWarnings(problem);
    });

  it('bakes an `area` of a huge level', async () => {
    const { stage } = await level(
      '<nav-mesh area="-20 -20; 20 20"></nav-mesh><ground-plane size="100000 100000"></ground-plane>',
    );
    expect([stage.findPath(WEST, EAST).length, stage.findPath(WEST, '40 0 0')]).to.eql([2, null]);
  });

  it('reports a second mesh, and steers straight once both have gone', async () => {
    const { stage, foe } = await level(NAV + NAV + YARD + block('1.5 1 0', '1 2 20') + drifter);
    stage.step(60);
    expect(foe.position.x).to.be.below(1);
    for (const mesh of stage.querySelectorAll('nav-mesh')) mesh.remove();
    stage.step(60);
    expect(foe.position.x).to.be.above(2.4);
    expectWarnings('a stage has one <nav-mesh>');
  });
});

describe('debug', () => {
  it('draws the mesh and the paths, and removes them again', async () => {
    const { stage } = await level(NAV + YARD + wallWithGap(2) + actor('-3 0.9 0', goTo('3 0 0')), 'debug');
    const drawn = () => stage.runtime.system(View).scene.getObjectByName('nav-mesh');
    stage.step();
    stage.runtime.system(View).draw = () => undefined;
    stage.runtime.frame();
    const [ground, walls, , paths] = drawn().children.map(({ geometry }) => geometry.getAttribute('position'));
    expect([ground.count > 30, walls.count > 16]).to.eql([true, true]);
    expectNear({ x: paths.getX(1), y: paths.getY(1), z: paths.getZ(1) }, [-0.5, 0, 4.2], 0.25);
    stage.debug = false;
    await nextTask();
    stage.runtime.frame();
    expect(drawn()).to.equal(undefined);
  });
});
