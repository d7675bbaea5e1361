import { openPage } from '../test/pages/support/page.mjs';
import { heapOf } from './heap-of.mjs';
import { short } from './report.mjs';

const ROUNDS = 3;
const TIMES = 10;
const SECOND = 1000;

const megabytes = async (page) => Object.values(await heapOf(page)).reduce((sum, bytes) => sum + bytes) / 1e6;

/** Runs in the page: builds Wrecking Yard side by side, sets off every barrel, and plays for three seconds. */
async function playYards(copies) {
  const { stageOf } = await import('/bench/measure.js');
  const address = '/demo/wrecking-yard/';
  const demo = new DOMParser().parseFromString(await (await fetch(address)).text(), 'text/html');
  history.replaceState(null, '', address);
  const html = (selector) => [...demo.querySelectorAll(selector)].map(({ outerHTML }) => outerHTML).join('');
  // The last job's props, without the script that runs it.
  const job = demo.querySelector('#job-4');
  job.content.querySelector('[template=start]').remove();
  const yard = job.innerHTML;
  const parts = html('#brick, #crate, #vase, #barrel, #drum, sound-bus');
  const yards = Array.from({ length: copies }, (_, i) => `<scene-group position="${28 * i} 0 0">${yard}</scene-group>`);
  let began = performance.now();
  const stage = await stageOf(`${parts}<ground-plane size="600"></ground-plane>${yards.join('')}`);
  stage.debrisLimit = 700 * copies;
  stage.step();
  const start = performance.now() - began;
  began = performance.now();
  for (const blast of stage.querySelectorAll('radial-blast')) blast.parentElement.break();
  for (let step = 0; step < 180; step++) stage.step();
  const play = performance.now() - began;
  const broken = [...stage.querySelectorAll('destroyable-prop')].filter((prop) => prop.broken).length;
  if (broken < 50 * copies || stage.problems.length)
    throw new Error(`${broken} props broke. ${stage.problems[0]?.message}`);
  return { start, play };
}

async function* growth(browser, origin, rounds = ROUNDS) {
  const results = { 1: [], [TIMES]: [] };
  for (let round = 0; round < rounds; round++) {
    for (const copies of [1, TIMES]) {
      const { page } = await openPage(browser, `${origin}/bench/`);
      // Warm up with one yard, since loading the engine and compiling the code are one-off costs.
      await page.evaluate(playYards, 1);
      await page.$eval('hybrid-stage', (stage) => stage.remove());
      const before = await megabytes(page);
      const times = await page.evaluate(playYards, copies);
      results[copies].push({ ...times, heap: (await megabytes(page)) - before });
      await page.close();
    }
  }
  for (const [key, what, unit] of [
    ['start', 'Starting', 'ms'],
    ['play', '180 steps of blasts in', 'ms'],
    ['heap', 'The heap of', 'MB'],
  ]) {
    const [subject, baseline] = [TIMES, 1].map((copies) => results[copies].map((result) => result[key]));
    yield { title: `${what} ${TIMES} Wrecking Yards / one`, limit: 1.25 * TIMES, subject, baseline, unit };
  }
}

const copy = (id, more = '') => `<prefab-copy template="${id}" ${more}></prefab-copy>`;
const script = (nodes) => `<flow-script><flow-start>${nodes}</flow-start></flow-script>`;
const doubling = (link) =>
  Array.from({ length: 40 }, (_, i) => `<template id="t${i}">${link(`t${i + 1}`).repeat(2)}</template>`).join('') +
  '<template id="t40"></template>';
const macro = (id) => `<flow-macro template="${id}"></flow-macro>`;
const json = (data) => `data:application/json,${encodeURIComponent(JSON.stringify(data))}`;

const TOO_MUCH = {
  'a billion copies': `<template id="t"><rigid-body></rigid-body></template>${copy('t', 'count="1e9"')}`,
  'a prefab that holds itself': `<template id="t">${copy('t')}</template>${copy('t')}`,
  'prefabs that double 40 times': doubling(copy) + copy('t0'),
  'a hundred of a hundred of a hundred': `<template id="a"><rigid-body></rigid-body></template>
    <template id="b">${copy('a', 'count="100"')}</template><template id="c">${copy('b', 'count="100"')}</template>${copy('c', 'count="100"')}`,
  'macros that double 40 times': doubling(macro) + script(macro('t0')),
  'a loop with no wait': script('<flow-while test="true"><flow-set name="n" value="1"></flow-set></flow-while>'),
  'an expression of a million signs': script(`<flow-set name="n" value="${'('.repeat(1e6)}"></flow-set>`),
  'a billion pieces': '<destroyable-prop pieces="1e9"></destroyable-prop>',
  'a billion particles': '<particle-emitter burst="1e9" autoplay></particle-emitter>',
  '5,000 lights': '<stage-light type="point"></stage-light>'.repeat(5000),
  'a model of a billion vertices': `<gltf-model src="${json({ asset: { version: '2.0' }, accessors: [{ componentType: 5126, type: 'VEC3', count: 1e9 }] })}"></gltf-model>`,
  'a map of ten billion tiles': `<tile-map src="${json({ width: 1e5, height: 1e5, tilewidth: 8, tileheight: 8, tilesets: [], layers: [{ type: 'tilelayer', width: 1e5, height: 1e5, data: [] }] })}"></tile-map>`,
};

/** Runs in the page. */
async function refuse(markup) {
  const { stageOf } = await import('/bench/measure.js');
  const began = performance.now();
  const stage = await stageOf(markup);
  stage.step(2);
  await stage.settled;
  return { time: performance.now() - began, problems: stage.problems.map(({ message }) => message) };
}

async function* refusals(browser, origin) {
  const table = [];
  for (const [input, markup] of Object.entries(TOO_MUCH)) {
    const { page } = await openPage(browser, `${origin}/bench/`);
    await page.evaluate(refuse, '<rigid-body></rigid-body>');
    const before = await megabytes(page);
    const { time, problems } = await page.evaluate(refuse, markup);
    if (!problems.length) throw new Error(`There was no problem for ${input}.`);
    const MB = short((await megabytes(page)) - before);
    table.push({ input, ms: short(time), MB, problems: problems.length, first: problems[0].slice(-70) });
    await page.close();
  }
  yield { title: 'Input past a limit', table };
  yield {
    title: 'The slowest refusal / a second',
    limit: 1,
    subject: [Math.max(...table.map(({ ms }) => ms))],
    baseline: [SECOND],
  };
}

export default async function* ({ browser, origin, rounds }) {
  yield* refusals(browser, origin);
  yield* growth(browser, origin, rounds);
}
