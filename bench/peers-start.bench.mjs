import { heapOf } from './heap-of.mjs';
import { prepareContenders } from './peers/contenders.mjs';
import { enter } from './peers/entrant.mjs';

const ROUNDS = 7;
/** The page with the fewest tags measures the cost of loading the kit, which is subtracted from the others. */
const PAGES = { empty: ['kit', 5], small: ['kit', 1000], large: ['kit', 10_000], peer: ['perBody', 1000] };

export default async function* (bench) {
  await prepareContenders();
  const results = Object.fromEntries(Object.keys(PAGES).map((key) => [key, []]));
  for (let round = 0; round < (bench.rounds ?? ROUNDS); round++) {
    for (const [key, [name, count]] of Object.entries(PAGES)) {
      const entrant = await enter(bench, name, count);
      await entrant.inspect();
      results[key].push({ startMs: entrant.startMs, ...(await heapOf(entrant.page)) });
      await entrant.close();
    }
  }
  const times = (key) => results[key].map(({ startMs }) => startMs);
  const perBody = (key, part) =>
    results[key].map((result, round) => (result[part] - results.empty[round][part]) / (PAGES[key][1] - PAGES.empty[1]));
  yield {
    title: 'From the request to the first stepped frame of 1,000 boxes / react-three-rapier, a body per box',
    limit: 1,
    subject: times('small'),
    baseline: times('peer'),
  };
  yield {
    title: 'Start-up for each of 10,000 tags / for each of 1,000, both less that of a page with 5',
    limit: 1.25,
    subject: perBody('large', 'startMs'),
    baseline: perBody('small', 'startMs'),
  };
  yield {
    title: 'Script heap for each of 1,000 bodies',
    unit: 'bytes',
    limit: 4000,
    subject: perBody('small', 'script'),
  };
  yield { title: "The DOM's heap for each of 1,000 bodies", unit: 'bytes', subject: perBody('small', 'dom') };
}
