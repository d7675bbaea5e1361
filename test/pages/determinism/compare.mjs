import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { firefoxPath, launchFirefox } from '../../../scripts/testing/firefox.mjs';
import { ROOT, launchBrowser, openPage, serve } from '../support/index.mjs';
import { PLAYERS, resume, run, takeClock } from './driver.mjs';
import { serveShuffled } from './servers.mjs';

const STEPS = 3600;
const LONG = Boolean(process.env.HYBRID_STAGE_LONG);

/** `frames` are the lengths of frames in milliseconds, over and over. A `patient` run waits for every download. */
const FIRST = { frames: [1000 / 60], size: { width: 480, height: 300 }, quality: 'low', patient: true };
const SECOND = { frames: [4, 71, 7, 33, 52, 9, 80], size: { width: 240, height: 420 }, quality: 'high' };

async function prepare(page) {
  await page.evaluateOnNewDocument(takeClock);
  await page.evaluateOnNewDocument(PLAYERS);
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

/**
 * Tests each of `games`, by the name of its demo.
 *
 * `events` must happen, to show that the game was really played. `actions` that have no key are held now and then. Where a pointer lands depends on the window, so a
 * `pointer` game's second run takes its input from a recording of the first. A game whose loop another `engine` owns is
 * outside the input frame: it gets equal frames in both runs, and that engine draws nothing. If its physics uses the
 * browser's `trigonometry`, whose last bits differ between browsers, both runs are in Chromium.
 *
 * A game that takes skill names its own `player`, and its second run is a replay too.
 *
 * In a `large` game, hashes and shaders cost far more than playing. Outside long runs it draws no picture, and is hashed
 * in every tenth step.
 */
export function compareRuns(games) {
  describe(`${STEPS} steps in Chromium, and in ${firefox ? 'Firefox' : 'Chromium again (HYBRID_STAGE_FIREFOX is not set)'}`, () => {
    let chromium, other, prompt, shuffled;

    before(async () => {
      [prompt, shuffled, chromium] = await Promise.all([serve(ROOT), serveShuffled(), launchBrowser()]);
      other = firefox ? await launchFirefox() : chromium;
    });

    after(() => Promise.all([...new Set([chromium, other, prompt, shuffled])].map((each) => each?.close())));

    for (const [name, game] of Object.entries(games)) {
      it(`of ${name} hash the same at another frame rate, size, quality, build and order of downloads, as does a save`, async () => {
        const brief = game.large && !LONG;
        const play = async (page, options, save) => {
          const played = await page.evaluate(run, { ...game, steps: STEPS, every: brief ? 10 : 1, ...options });
          return { ...played, resumed: await page.evaluate(resume, save ?? played.saved.file) };
        };
        const first = await visit(chromium, prompt, name, FIRST.size, (page) =>
          play(page, { ...FIRST, record: !game.engine }),
        );
        for (const [type, count] of Object.entries(first.counts)) assert.ok(count, `there was no ${type}`);
        assert.deepEqual(first.resumed.seen, first.saved.seen);

        await visit(game.engine?.trigonometry ? chromium : other, shuffled, name, SECOND.size, async (page) => {
          const { frames } = game.engine ? FIRST : SECOND;
          const second = await play(
            page,
            { ...SECOND, frames, drawn: !brief, file: (game.pointer || game.player) && first.file },
            first.saved.file,
          );
          const step = first.hashes.findIndex((hash, i) => hash !== second.hashes[i]);
          assert.equal(step, -1, `the hashes first differ in step ${step + 1}`);
          assert.equal(first.hashes.length, STEPS);
          if (!brief) assert.ok(second.pictures, 'it has WebGL');
          assert.deepEqual(second.resumed, first.resumed);
          if (!game.engine) assert.equal(second.resumed.restarted, first.start, 'a restart is the start');
        });
      });
    }
  });
}
