import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { firefoxPath, launchFirefox } from '../../../scripts/testing/firefox.mjs';
import { ROOT, launchBrowser, openPage, serve } from '../support/index.mjs';
import { keyboardPlayer, playBack, pointerPlayer, run, takeClock } from './driver.mjs';
import { serveShuffled } from './servers.mjs';

const STEPS = 3600;
/** Every demo in which something is simulated. */
const GAMES = readdirSync(join(ROOT, 'demo')).filter((name) => {
  const page = join(ROOT, 'demo', name, 'index.html');
  return existsSync(page) && /<(rigid-body|character-body|destroyable-prop|player-control)/.test(readFileSync(page));
});

/**
 * What is known of a demo. `events` must happen, to show that it was really played. Where a pointer lands depends on the
 * window, so a `pointer` game's second run takes its input from a recording of the first. A game whose loop another
 * `engine` owns is outside the input frame: it gets equal frames in both runs, and that engine draws nothing.
 */
const USUAL = { events: ['action-press'] };
const DEMOS = {
  'coin-dash': { events: ['zone-enter', 'stage-start'] },
  'drag-and-drop': { events: ['pointermove', 'zone-enter'], pointer: true },
  'first-game': { events: ['prop-break', 'zone-enter'] },
  'meteor-yard': { events: ['prop-break', 'damage'] },
  phaser: { events: ['collision-start'], engine: { ready: 'window.game?.isRunning', painter: 'game.scene.scenes[0].sys' } },
  pixi: { events: ['collision-start'], engine: { ready: 'game.imps.size', painter: 'app.renderer' } },
  playground: { events: ['action-press', 'collision-start'] },
  'side-step': { events: ['zone-enter', 'damage'] },
  terminal: { events: ['zone-enter', 'damage'] },
  'wrecking-yard': { events: ['prop-break', 'click', 'joint-break'], pointer: true },
};

/** `frames` are the lengths of frames in milliseconds, over and over. A `patient` run waits for every download. */
const FIRST = { frames: [1000 / 60], size: { width: 480, height: 300 }, quality: 'low', patient: true };
const SECOND = { frames: [4, 71, 7, 33, 52, 9, 80], size: { width: 240, height: 420 }, quality: 'high' };

async function prepare(page) {
  await page.evaluateOnNewDocument(takeClock);
  await page.evaluateOnNewDocument(`window.players = { keyboard: ${keyboardPlayer}, pointer: ${pointerPlayer} }`);
}

/** Opens a demo, and returns what `use` makes of its page. */
async function visit(browser, server, name, size, use) {
  const { page, errors } = await openPage(browser, `${server.origin}/demo/${name}/`, { ...size, prepare });
  try {
    const result = await use(page);
    assert.deepEqual(errors, []);
    return result;
  } finally {
    await page.close();
  }
}

const firefox = firefoxPath();

describe(`${STEPS} steps in Chromium, and in ${firefox ? 'Firefox' : 'Chromium again (HYBRID_STAGE_FIREFOX is not set)'}`, () => {
  let chromium, other, prompt, shuffled;
  /** By game. They go on in one browser while the second runs follow in the other. */
  const firstRuns = new Map();

  before(async () => {
    [prompt, shuffled] = await Promise.all([serve(ROOT), serveShuffled()]);
    chromium = await launchBrowser();
    let last = Promise.resolve();
    for (const name of GAMES) {
      const demo = DEMOS[name] ?? USUAL;
      const options = { ...demo, ...FIRST, steps: STEPS, record: !demo.engine };
      firstRuns.set(name, last.then(() => visit(chromium, prompt, name, FIRST.size, (page) => page.evaluate(run, options))));
      last = firstRuns.get(name).catch(() => undefined);
    }
    other = await (firefox ? launchFirefox() : launchBrowser());
  });

  after(() => Promise.all([chromium, other, prompt, shuffled].map((each) => each?.close())));

  it('cover every game that is known', () => {
    for (const name of Object.keys(DEMOS)) assert.ok(GAMES.includes(name), name);
  });

  for (const name of GAMES) {
    const demo = DEMOS[name] ?? USUAL;

    it(`hash the same in ${name}, at another frame rate, size, quality, build and order of downloads`, async () => {
      const { file, ...first } = await firstRuns.get(name);
      const frames = (demo.engine ? FIRST : SECOND).frames;
      const options = { ...demo, ...SECOND, frames, steps: STEPS, file: demo.pointer && file };
      await visit(other, shuffled, name, SECOND.size, async (page) => {
        const second = await page.evaluate(run, options);
        const step = first.hashes.findIndex((hash, i) => hash !== second.hashes[i]);
        assert.equal(step, -1, `the hashes first differ in step ${step + 1}`);
        assert.equal(first.hashes.length, STEPS);
        assert.ok(first.pictures && second.pictures, 'both browsers have WebGL');
        if (file && !demo.pointer) assert.deepEqual(await page.evaluate(playBack, file), { steps: STEPS, desync: null });
      });
      for (const [type, count] of Object.entries(first.counts)) assert.ok(count, `there was no ${type}`);
    });
  }
});
