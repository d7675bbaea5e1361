import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { ROOT } from '../scripts/project.mjs';
import { heapOf } from './heap-of.mjs';
import { CONTENDERS, filesOf, prepareContenders } from './peers/contenders.mjs';
import { enter } from './peers/entrant.mjs';
import { median, short } from './report.mjs';

const RUNS = 3;
const FRAMES = { first: 30, last: 150, turn: 10 };
/** By box count and by our page: the maximum ratio of its frame time to a contender's. */
const LIMITS = {
  200: { kit: {}, listening: {} },
  1000: { kit: { expert: 1.15, babylon: 1, perBody: 1 / 2.6, aframe: 1 / 7.5 }, listening: { expert: 1.3 } },
  4000: { kit: { expert: 1.15 }, listening: { expert: 1.3 } },
};
/** Pixels by which the top of the falling boxes may differ from the expert's picture. */
const PICTURE_TOLERANCE = 2;

const NAMES = Object.keys(CONTENDERS);

function gzippedKb(name) {
  const files = [...filesOf(name), ...(CONTENDERS[name].fetches ?? [])];
  return Math.round(files.reduce((sum, file) => sum + gzipSync(readFileSync(join(ROOT, file))).length, 0) / 1000);
}

/** Runs all contenders side by side, interleaved a few frames at a time. */
async function run(bench, count) {
  const results = {};
  const entrants = {};
  for (const name of NAMES) {
    entrants[name] = await enter(bench, name, count);
    await entrants[name].timeUntil(FRAMES.first - 1);
    results[name] = { ...(await entrants[name].inspect()), times: [] };
  }
  for (const name of NAMES) {
    const off = Math.abs(results[name].emptyRows - results.expert.emptyRows);
    if (off > PICTURE_TOLERANCE) entrants[name].fail(`draws them ${off} pixels from where the expert's page does`);
  }
  for (let frame = FRAMES.first + FRAMES.turn, turn = 0; frame <= FRAMES.last; frame += FRAMES.turn, turn++) {
    for (const name of turn % 2 ? NAMES : NAMES.toReversed())
      results[name].times.push(...(await entrants[name].timeUntil(frame)));
  }
  const contacts = await entrants.listening.page.evaluate(() => window.contacts);
  if (!contacts.hardest) entrants.listening.fail('heard of no impact');
  for (const name of NAMES) {
    results[name].heap = (await heapOf(entrants[name].page)).script;
    await entrants[name].close();
  }
  return { ...results, events: contacts.count };
}

export default async function* (bench) {
  await prepareContenders();
  for (const [count, limits] of Object.entries(LIMITS)) {
    const runs = [];
    while (runs.length < (bench.rounds ?? RUNS)) runs.push(await run(bench, Number(count)));
    const frameTimes = (name) => runs.map((results) => median(results[name].times));
    const events = Math.round(runs[0].events / (FRAMES.last - FRAMES.first));
    yield {
      title: `${count} boxes; hybrid-stage's listener heard ${events} contact events a step`,
      table: NAMES.map((name) => ({
        page: CONTENDERS[name].title,
        'frame, ms': short(median(frameTimes(name))),
        'draw calls': runs[0][name].calls ?? 0,
        'heap, MB': short(runs[0][name].heap / 1e6),
        'gzipped kB': gzippedKb(name),
      })),
    };
    const others = NAMES.filter((name) => !(name in limits));
    const pairs = [...others.map((name) => ['kit', name]), ['listening', 'expert']];
    for (const [ours, name] of pairs) {
      yield {
        title: `A frame of ${count} boxes: ${CONTENDERS[ours].title} / ${CONTENDERS[name].title}`,
        limit: limits[ours][name],
        subject: frameTimes(ours),
        baseline: frameTimes(name),
      };
    }
  }
}
