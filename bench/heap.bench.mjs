import { openPage } from '../test/pages/support/page.mjs';
import { heapOf } from './heap-of.mjs';

/** By then the code is compiled, and every list has grown to its working size. */
const WARM_UP_STEPS = 2000;
const STEPS = 10_000;

/** Runs in the page. Each step spawns a body and removes the oldest, by `remove` or `despawn`, beside a spawner that does the same. */
async function start() {
  const { stageOf } = await import('/bench/measure.js');
  const stage = await stageOf(`<ground-plane></ground-plane>
    <template><rigid-body size="0.5"></rigid-body></template>
    <prefab-spawner template="template" every="0.05" life="1" position="0 3 4" spread="2"></prefab-spawner>`);
  stage.style.width = '160px';
  const copies = [];
  window.churn = async (steps) => {
    for (let i = 0; i < steps; i++) {
      copies.push(stage.spawn('template', { position: `${stage.random() * 4} 2 0` }));
      if (copies.length > 50) copies.shift()[i % 2 ? 'remove' : 'despawn']();
      stage.step();
      if (i % 100) continue;
      stage.draw();
      await new Promise((resolve) => setTimeout(resolve));
    }
    return stage.stats.bodies;
  };
}

export default async function* ({ browser, origin }) {
  const { page } = await openPage(browser, `${origin}/bench/`);
  await page.evaluate(start);
  const heapAfter = async (steps) => {
    const bodies = await page.evaluate((steps) => window.churn(steps), steps);
    if (bodies < 50 || bodies > 100) throw new Error(`There are ${bodies} bodies.`);
    const { script, dom, buffers } = await heapOf(page);
    return [(script + dom + buffers) / 1e6];
  };
  const [baseline, subject] = [await heapAfter(WARM_UP_STEPS), await heapAfter(STEPS)];
  await page.close();
  yield {
    title: 'The heap after 10,000 steps of spawning and removing / before',
    unit: 'MB',
    limit: 1.05,
    subject,
    baseline,
  };
}
