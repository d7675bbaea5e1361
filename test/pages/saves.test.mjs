import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { inflateSync } from 'node:zlib';
import { keyboardPlayer, pointerPlayer, takeClock } from './determinism/driver.mjs';
import { ROOT, launchBrowser, openPage, serve } from './support/index.mjs';

const GALLERY = [...readFileSync(join(ROOT, 'demo/index.html'), 'utf8').matchAll(/<a href="([\w-]+)\/"/g)].map(
  ([, name]) => name,
);

/** Another engine owns the loop of those with `started`, which tells when it is ready. */
const DEMOS = {
  'wrecking-yard': { pointer: true },
  'drag-and-drop': { pointer: true },
  phaser: { started: 'window.game?.isRunning' },
  pixi: { started: 'document.querySelector("prefab-copy")' },
};

/** Runs in the page: waits for the game, and adds what plays it and what looks at it. */
async function getReady({ pointer, started }) {
  const stage = document.querySelector('hybrid-stage');
  const pause = () => new Promise((resolve) => setTimeout(resolve));
  stage.quality = 'low';
  await stage.ready;
  while (started && !window.eval(started)) await pause();
  await stage.settled;
  // Out of sight, a stage takes its steps and draws nothing.
  document.documentElement.style.translate = '0 200vh';
  await new Promise((resolve) => {
    new IntersectionObserver((entries) => entries.at(-1).isIntersecting || setTimeout(resolve)).observe(stage);
  });
  window.passFrame(0);

  const play = async (steps) => {
    const keys = window.keyboardPlayer(stage);
    const point = pointer && window.pointerPlayer(stage);
    const press = ({ detail }) => keys(detail.tick);
    stage.addEventListener('step', press);
    while (stage.tick < steps && !stage.paused) {
      if (point) point(stage.tick);
      window.passFrame(started ? 1000 / 15 : 1000 / 60);
      if (stage.matches(':state(loading)')) await stage.settled;
    }
    stage.removeEventListener('step', press);
    dispatchEvent(new Event('blur'));
  };
  const look = () => ({
    tick: stage.tick,
    vars: JSON.stringify({ ...stage.vars }),
    things: [...stage.querySelectorAll('rigid-body, character-body, destroyable-prop, trigger-zone')].map((thing) =>
      [thing.localName, thing.gone, thing.broken, Object.values(thing.worldPosition).map(Math.fround)].join(),
    ),
  });
  const save = async () => ({ seen: look(), file: [...(await stage.save())] });
  const load = async (file) => {
    await stage.load(Uint8Array.from(file));
    const loaded = await save();
    const steps = stage.step(60);
    await stage.settled;
    return { ...loaded, steps, hash: stage.hash() };
  };
  window.player = { play, save, load };
}

const pageDataIn = ({ file }) => JSON.parse(inflateSync(Uint8Array.from(file).subarray(24))).page;

describe('a save from the middle of a demo', () => {
  let browser, server;

  before(async () => ([browser, server] = await Promise.all([launchBrowser(), serve(ROOT)])));
  after(() => Promise.all([browser?.close(), server?.close()]));

  for (const name of GALLERY) {
    it(`opens in a fresh page of ${name}, which goes on as the first page does from it`, async (t) => {
      const prepare = async (tab) => {
        await tab.evaluateOnNewDocument(takeClock);
        await tab.evaluateOnNewDocument(
          `Object.assign(window, { keyboardPlayer: ${keyboardPlayer}, pointerPlayer: ${pointerPlayer} })`,
        );
      };
      const size = { width: 320, height: 240 };
      const { page, warnings, errors } = await openPage(browser, `${server.origin}/demo/${name}/`, {
        ...size,
        prepare,
      });
      t.after(() => page.close());
      const call = (method, argument) => page.evaluate((key, value) => window.player[key](value), method, argument);

      await page.evaluate(getReady, DEMOS[name] ?? {});
      await call('play', 270);
      const saved = await call('save');
      assert.ok(saved.seen.tick >= 60, `it was played for only ${saved.seen.tick} steps`);
      await call('play', 300);
      const back = await call('load', saved.file);
      await page.reload();
      await page.evaluate(getReady, DEMOS[name] ?? {});
      const fresh = await call('load', saved.file);

      t.diagnostic(`${saved.file.length} bytes`);
      assert.deepEqual([...warnings, ...errors], []);
      for (const loaded of [back, fresh]) {
        assert.deepEqual(loaded.seen, saved.seen);
        assert.deepEqual(pageDataIn(loaded), pageDataIn(saved));
        assert.equal(loaded.steps, 60);
      }
      assert.equal(fresh.hash, back.hash);
    });
  }
});
