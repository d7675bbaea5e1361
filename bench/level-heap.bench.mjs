import { openPage } from '../test/pages/support/page.mjs';
import { heapOf } from './heap-of.mjs';

/** Two and a half minutes. */
const STEPS = 9000;
const MAX_MEGABYTES = 100;

/** Runs in the page. Records a game on 200,000 triangles, then seeks to its end, back and forward again. */
async function seek(steps) {
  const { checkOnLevel, gameOn } = await import('/bench/big-level.js');
  const stage = await gameOn(200_000, 100);
  const recording = stage.record();
  stage.step(steps);
  const playback = await stage.replay(await recording.stop());
  playback.pause();
  for (const share of [1, 0.1, 0.6]) await playback.seek(share * steps);
  if (playback.desync || playback.position !== 0.6 * steps) throw new Error('The replay went astray.');
  checkOnLevel(stage);
}

export default async function* ({ browser, origin }) {
  const { page } = await openPage(browser, `${origin}/bench/`);
  await page.evaluate(seek, STEPS);
  const { script, dom, buffers } = await heapOf(page);
  await page.close();
  yield {
    title: 'The heap after seeking through 2.5 minutes on 200,000 triangles / the most allowed',
    unit: 'MB',
    limit: 1,
    subject: [(script + dom + buffers) / 1e6],
    baseline: [MAX_MEGABYTES],
  };
}
