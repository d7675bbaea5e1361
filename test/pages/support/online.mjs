import assert from 'node:assert/strict';
import { openPage } from './page.mjs';

const TIMEOUT_MS = process.env.HYBRID_STAGE_LONG ? 300_000 : 60_000;

/** What the browser itself logs while a page tries to reach a relay that is down. */
const RETRY_NOISE = /^WebSocket connection to .* failed/;

/** Runs in the page. A step that runs again replaces its hash, so what is left for a confirmed step is final. */
function watch(every) {
  window.hashes = [];
  // From the first frame on, since a picture takes seconds in software.
  const parsing = new MutationObserver(() => document.querySelector('hybrid-stage')?.setAttribute('manual', ''));
  parsing.observe(document, { childList: true, subtree: true });
  document.addEventListener('DOMContentLoaded', () => parsing.disconnect());
  document.addEventListener(
    'step',
    ({ target }) => target.tick % every || (window.hashes[target.tick / every] = target.hash()),
  );
}

/** Runs in the page: steps each stage, and returns the state of the first one's game, session and lobby. */
function stepStages(stages, steps) {
  for (const stage of stages) stage.step(0);
  for (let i = 0; i < steps; i++) {
    window.beforeStep?.(i);
    for (const stage of stages) stage.step();
  }
  const [stage] = stages;
  const { state, player, present, stats, offline } = stage.querySelector('net-session');
  const notice = stage.querySelector('net-lobby')?.shadowRoot.querySelector('[part=notice] span')?.textContent;
  return {
    ...stage.vars,
    ...window.describeGame?.(stage),
    tick: stage.tick,
    state,
    player,
    present,
    stats,
    offline,
    notice,
  };
}

/**
 * Opens a game that is stepped by hand. `describe` runs in the page, and adds to what `step` returns.
 * `script` runs before the page's own, and the page's `beforeStep(i)`, if it has one, before each step.
 */
export async function openGame(browser, url, { describe, hashEvery = 10, script = '' } = {}) {
  const prepare = async (page) => {
    await page.evaluateOnNewDocument(watch, hashEvery);
    if (script) await page.evaluateOnNewDocument(script);
    if (describe) await page.evaluateOnNewDocument(`window.describeGame = ${describe}`);
  };
  const tab = await openPage(browser, url, { width: 640, height: 400, prepare });
  const { page } = tab;
  const ready = () => page.$$eval('hybrid-stage', (stages) => Promise.all(stages.map((stage) => stage.ready)));
  await ready();
  return {
    ...tab,
    hashEvery,
    keys: page.keyboard,
    step: (steps) => page.$$eval('hybrid-stage', stepStages, steps),
    reload: () => page.reload().then(ready),
  };
}

/** Steps the pages until `done` is true of their games, and returns the games. */
export async function until(tabs, done, steps = 4) {
  let games;
  for (const start = Date.now(); Date.now() - start < TIMEOUT_MS;) {
    games = await Promise.all(tabs.map((tab) => tab.step(steps)));
    if (done(...games)) return games;
  }
  throw new Error(`never: ${done}, with ${JSON.stringify(games)}`);
}

export const allPlay = (...games) => games.every(({ state, offline }) => state === 'playing' && !offline);

/** Asserts that two pages had the same hashes at their confirmed steps, and returns how many different ones. */
export async function expectSameRun(tabs) {
  const games = await until(tabs, () => true, 1);
  const confirmed = Math.min(...games.map(({ tick, stats }) => tick - stats.unconfirmed));
  const count = Math.floor(confirmed / tabs[0].hashEvery);
  const hashes = await Promise.all(tabs.map(({ page }) => page.evaluate((n) => window.hashes.slice(1, n), count)));
  assert.deepEqual(hashes[0], hashes[1]);
  return new Set(hashes[0]).size;
}

/** Closes the pages, and asserts that they have logged nothing. */
export async function close(...tabs) {
  await Promise.all(tabs.map(({ page }) => page.close()));
  const logged = tabs.flatMap(({ warnings, errors }) => [...warnings, ...errors]);
  assert.deepEqual(
    logged.filter((line) => !RETRY_NOISE.test(line)),
    [],
  );
}
