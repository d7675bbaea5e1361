// The limits of pieces, lights, particles, models, saves and recordings are tested beside those things.
import { expect } from '@open-wc/testing';
import { DROP } from '../support/bodies.js';
import { byId, expectWarnings, stageOf } from '../support/page.js';

const script = (nodes) => `<flow-script><flow-start>${nodes}</flow-start></flow-script>`;
const chain = (length, link) =>
  Array.from({ length }, (_, i) => `<template id="t${i}">${link(`t${i + 1}`)}</template>`).join('') +
  `<template id="t${length}"></template>`;
const copy = (id, more = '') => `<prefab-copy template="${id}" ${more}></prefab-copy>`;
const macro = (id) => `<flow-macro template="${id}"></flow-macro>`;
const set = (value) => script(`<flow-set name="n" value="${value}"></flow-set>`);
const loop = (rounds) =>
  `<flow-var name="n"></flow-var>${script(`<flow-while test="n < ${rounds}"><flow-set name="n" value="n + 1"></flow-set></flow-while>`)}`;

/** For each limit: markup just within it, markup past it, and the problem. */
const LIMITS = {
  'instantiated elements': [
    chain(0) + copy('t0', 'count="100"'),
    chain(0) + copy('t0', 'count="1e9"'),
    'more than 50000 elements',
  ],
  'a grid': [chain(0) + copy('t0', 'grid="4"'), chain(0) + copy('t0', 'grid="1e9"'), 'more than 50000 elements'],
  'prefabs that multiply': [
    chain(6, (id) => copy(id).repeat(2)) + copy('t0'),
    chain(20, (id) => copy(id).repeat(2)) + copy('t0'),
    '<prefab-copy> template="t0": that would be more than 50000 elements',
  ],
  'levels of prefabs': [chain(31, copy) + copy('t0'), chain(32, copy) + copy('t0'), 'more than 32 deep'],
  'a cycle of prefabs': [
    chain(2, copy) + copy('t0'),
    chain(2, (id) => copy(id.replace(2, 0))) + copy('t0'),
    't0 → t1 → t0',
  ],
  'levels of macros': [
    chain(31, macro) + script(macro('t0')),
    chain(32, macro) + script(macro('t0')),
    'more than 32 deep',
  ],
  'a cycle of macros': [
    chain(2, macro) + script(macro('t0')),
    chain(2, (id) => macro(id.replace(2, 0))) + script(macro('t0')),
    't0 → t1 → t0',
  ],
  'nodes in a step': [loop(4999), loop(5000), 'more than 10000 nodes ran in one step'],
  'characters of an expression': [
    set(`${'1+'.repeat(999)}11`),
    set(`${'1+'.repeat(1000)}1`),
    'longer than 2000 characters',
  ],
  'levels of an expression': [
    set(`${'('.repeat(64)}1${')'.repeat(64)}`),
    set(`${'('.repeat(65)}1${')'.repeat(65)}`),
    'more than 64 levels',
  ],
};

describe('limits', () => {
  for (const [limit, [within, past, problem]] of Object.entries(LIMITS)) {
    it(`of ${limit} give one problem, and the rest runs`, async () => {
      for (const markup of [within, past]) {
        const stage = await stageOf(markup + DROP, 'hidden');
        stage.step(100);
        expectWarnings(...(markup === past ? [problem] : []));
        expect(byId(stage).box.position.y).to.be.closeTo(0.5, 0.01);
        stage.remove();
      }
    });
  }

  it('leave out the elements past element-limit with one problem, and take them when there is room', async () => {
    const bodies = Array.from(
      { length: 6 },
      (_, i) => `<rigid-body position="${i * 2} 1 0"><hit-points></hit-points></rigid-body>`,
    );
    const stage = await stageOf(bodies.join(''), 'element-limit="4"');
    stage.step();
    expectWarnings('more than 4 scene elements');
    expect(stage.stats.bodies).to.equal(4);
    const last = stage.lastElementChild;
    stage.firstElementChild.remove();
    stage.append(last);
    stage.step(30);
    expect([stage.stats.bodies, last.position.y < 0]).to.eql([4, true]);
  });

  it('can be raised by the stage', async () => {
    const stage = await stageOf(loop(6000), 'flow-limit="20000"');
    stage.step();
    expect(stage.vars.n).to.equal(6000);
  });
});
