import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { startRelay } from '../cli/run-relay.mjs';
import { ROOT, launchBrowser, openPage, serve } from './support/index.mjs';

/** Runs in the page. A step that runs again replaces its hash, so what is left for a confirmed step is final. */
function watch() {
  window.hashes = [];
  // From the first frame on, since a picture of the water takes seconds in software.
  const parsing = new MutationObserver(() => document.querySelector('hybrid-stage')?.setAttribute('manual', ''));
  parsing.observe(document, { childList: true, subtree: true });
  document.addEventListener('DOMContentLoaded', () => parsing.disconnect());
  document.addEventListener(
    'step',
    ({ target }) => target.tick % 10 || (window.hashes[target.tick / 10] = target.hash()),
  );
}

/** Runs in the page: steps each stage, and returns the state of the first one's game. */
function stepStages(stages, steps) {
  for (let i = 0; i < steps; i++) for (const stage of stages) stage.step();
  const [{ vars, tick }] = stages;
  const [red, blue] = [...stages[0].querySelectorAll('.wrestler')].map(({ worldPosition }) => worldPosition.x);
  const { state, player, present, stats } = stages[0].querySelector('net-session');
  const roles = [...stages[0].querySelectorAll('.card small')].map(({ textContent }) => textContent);
  return { ...vars, roles, tick, red, blue, state, player, present, stats };
}

/** Runs in the page: charges at the rival and keeps off the brink, until the game ends. */
function wrestle(stage) {
  const [ring, own, rival] = stage.querySelectorAll('.ring, .wrestler');
  for (let i = 0; i < 20_000 && !stage.paused; i++) {
    const [{ worldPosition: at, velocity }, to] = [own, rival.worldPosition];
    const soon = [at.x + 0.4 * velocity.x, at.z + 0.4 * velocity.z];
    const back = Math.hypot(...soon) > 6.5 * ring.scale.x - 1.2;
    const [x, z] = back ? [-soon[0], -soon[1]] : [to.x - at.x, to.z - at.z];
    const far = Math.hypot(x, z);
    stage.input.set('move', { x: x / far, y: -z / far });
    stage.input.set('dash', !back && far < 3.4 && i % 2 === 0);
    stage.step(4);
  }
  for (const action of ['move', 'dash']) stage.input.set(action, false);
  return { ...stage.vars };
}

describe('Sumo', () => {
  let browsers, server, relay;

  before(async () => {
    [server, relay, ...browsers] = await Promise.all([serve(ROOT), startRelay(), launchBrowser(), launchBrowser()]);
  });

  after(() => Promise.all([server?.close(), relay?.stop(), ...(browsers ?? []).map((browser) => browser.close())]));

  async function open(browser, query = '') {
    const prepare = (page) => page.evaluateOnNewDocument(watch);
    const tab = await openPage(browser, `${server.origin}/demo/sumo/${query}`, { width: 640, height: 400, prepare });
    await tab.page.$$eval('hybrid-stage', (stages) => Promise.all(stages.map(({ ready }) => ready)));
    return { ...tab, keys: tab.page.keyboard, step: (steps) => tab.page.$$eval('hybrid-stage', stepStages, steps) };
  }

  /** Steps the pages until `done` is true of their games, and returns the games. */
  async function until(tabs, done, steps = 4) {
    for (let turns = 0; turns < 1000; turns++) {
      const games = await Promise.all(tabs.map((tab) => tab.step(steps)));
      if (done(...games)) return games;
    }
    throw new Error(`never: ${done}`);
  }

  async function close(...tabs) {
    await Promise.all(tabs.map(({ page }) => page.close()));
    assert.deepEqual(
      tabs.flatMap(({ warnings, errors }) => [...warnings, ...errors]),
      [],
    );
  }

  it('is won and lost between two browsers, through the relay, on a slow and lossy line', async () => {
    const query = `?room=test&relay=${relay.url}`;
    const red = await open(browsers[0], query);
    assert.equal((await red.step(4)).state, 'waiting');
    const blue = await open(browsers[1], query);
    const both = [red, blue];
    const seated = await until(both, (...games) => games.every(({ state }) => state === 'playing'));
    assert.deepEqual(
      seated.map(({ player }) => player),
      [1, 2],
    );

    for (const [name, presses] of Object.entries({ delay: 8, loss: 5 })) {
      await blue.page.focus(`[name=${name}]`);
      for (let i = 0; i < presses; i++) await blue.keys.press('ArrowRight');
    }
    assert.deepEqual(await blue.page.$eval('net-session', (it) => [it.addedDelay, it.addedLoss]), [0.08, 0.05]);
    await blue.page.mouse.click(320, 200);

    // Each sees the other as a person before a key is pressed, and a menu stops neither.
    await blue.keys.press('Escape');
    await blue.page.waitForSelector('game-menu:state(open)');
    await until(both, (...games) => games.every(({ phase }) => phase === 'bout'));
    await blue.keys.press('Escape');
    await red.page.$eval('hybrid-stage', (stage) => {
      stage.hidden = true;
      stage.project('0');
      stage.advance(0);
      stage.hidden = false;
    });
    assert.deepEqual((await red.step(0)).roles, ['You', 'Your rival']);

    // Blue stands still. Red walks at it, and dashes whenever it is near.
    for (const result of ['Red scores!', 'Red scores!', 'Red wins!']) {
      await until(both, ({ phase }) => phase === 'bout');
      await red.keys.down('KeyD');
      for (let over = false; !over; await red.keys.press('Space')) {
        const [{ banner }] = await until(
          both,
          (game) => /Red|Blue|Both/.test(game.banner) || game.blue - game.red < 2.6,
        );
        over = /Red|Blue|Both/.test(banner);
      }
      await red.keys.up('KeyD');
      await until(both, (...games) => games.every(({ banner }) => banner === result));
    }

    const games = await until(both, () => true, 1);
    const confirmed = Math.floor(Math.min(...games.map(({ tick, stats }) => tick - stats.unconfirmed)) / 10);
    const hashes = await Promise.all(
      both.map(({ page }) => page.evaluate((n) => window.hashes.slice(1, n), confirmed)),
    );
    assert.deepEqual(hashes[0], hashes[1]);
    assert.ok(new Set(hashes[0]).size > 50 && games[1].stats.rollbacks >= 6, JSON.stringify(games));

    await until(both, (...games) => games.every(({ phase }) => phase === 'over'));
    await blue.page.click('.ending button');
    await until(both, (...games) => games.every(({ phase }) => phase === 'ready'));

    // The computer takes over from a player who leaves, and beats one who does nothing.
    await close(blue);
    await until([red], ({ present }) => String(present) === '1');
    await until([red], ({ banner }) => banner === 'Blue wins!', 30);
    await close(red);
  });

  it('has two players at one keyboard, on one stage or side by side', async () => {
    for (const query of ['', '?twins']) {
      const tab = await open(browsers[0], query);
      if (!query) await tab.page.click('[commandfor=versus]');
      // A peer gets this far only once the other has started too.
      await until([tab], ({ tick }) => tick > 30);
      await tab.page.mouse.click(100, 200);
      await tab.keys.down('KeyA');
      await tab.keys.down('ArrowLeft');
      const [game] = await until([tab], ({ banner }) => /scores/.test(banner));
      assert.deepEqual(
        [game.banner, game.red < -6.5, game.blue < 0],
        ['Blue scores!', true, true],
        JSON.stringify(game),
      );

      // A key that is pressed for the first time leaves the score alone.
      await tab.keys.press('Enter');
      assert.equal((await tab.step(8)).banner, 'Blue scores!');
      await close(tab);
    }
  });

  it('has a tournament that is lost by standing still, and won, and remembers the best', async (t) => {
    const tab = await open(browsers[0]);
    await tab.page.waitForSelector('.title :focus');
    await tab.keys.press('Enter');
    const [lost] = await until([tab], ({ phase }) => phase === 'over', 30);
    assert.match(lost.caption, /You beat \d of 5 rivals/);

    let won = lost;
    for (let tries = 1; tries <= 4 && won.beaten < 5; tries++) {
      await tab.page.click('.ending button');
      won = await tab.page.$eval('hybrid-stage', wrestle);
      t.diagnostic(won.caption);
    }
    assert.equal(won.banner, 'Grand champion!');
    await tab.page.reload();
    const best = await tab.page.waitForSelector('.title hud-panel:state(open)');
    assert.match(await best.evaluate((it) => it.textContent), new RegExp(`champion in ${won.bestTime} s`));
    await close(tab);
  });
});
