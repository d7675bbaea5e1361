import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { startRelay } from '../cli/run-relay.mjs';
import { violationsOn } from './support/axe.mjs';
import { ROOT, launchBrowser, serve } from './support/index.mjs';
import { allPlay, close, expectSameRun, openGame, until } from './support/online.mjs';

/** Runs in the page. */
function describeGame(stage) {
  const [red, blue] = [...stage.querySelectorAll('.wrestler')].map(({ worldPosition }) => worldPosition.x);
  return { red, blue, roles: [...stage.querySelectorAll('.card small')].map(({ textContent }) => textContent) };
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

  const open = (browser, query = '') =>
    openGame(browser, `${server.origin}/demo/sumo/${query}`, { describe: describeGame });

  it('has one result in two browsers on a bad line, though a player reloads and the relay restarts', async () => {
    const red = await open(browsers[0], `?relay=${relay.url}`);
    await red.page.click('[commandfor=lobby]');
    await until([red], ({ state }) => state === 'waiting');
    const field = await red.page.waitForSelector('net-lobby >>> [part=link]');
    assert.deepEqual(await violationsOn(red.page), []);
    const blue = await open(browsers[1], new URL(await field.evaluate(({ value }) => value)).search);
    const both = [red, blue];
    const seats = async () => (await until(both, allPlay)).map(({ player }) => player);
    assert.deepEqual(await seats(), [1, 2]);
    await blue.page.$eval('net-session', (it) => Object.assign(it, { addedDelay: 0.08, addedLoss: 0.05 }));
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
    async function shove(result) {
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
    await shove('Red scores!');

    // The first player reloads. The second's game goes on, and tells of it.
    const { tick } = await blue.step(0);
    await red.reload();
    await until([blue], ({ notice }) => notice === 'Player 1 has left.');
    assert.deepEqual(await seats(), [1, 2]);
    const [, after] = await until(both, (_, { notice }) => notice === 'Player 1 is back.');
    assert.ok(after.tick > tick);
    await shove('Red scores!');

    await relay.stop();
    await until(both, (...games) => games.every(({ notice }) => /connection is lost/.test(notice)), 0);
    relay = await startRelay('--port', new URL(relay.url).port);
    await until(both, allPlay, 0);
    await shove('Red wins!');

    const games = await until(both, (...games) => games.every(({ phase }) => phase === 'over'));
    assert.deepEqual([games[0].caption, games[1].caption], ['3 – 0', '3 – 0']);
    assert.ok((await expectSameRun(both)) > 50 && games[1].stats.rollbacks >= 6, JSON.stringify(games));

    await blue.page.click('.ending .online');
    await until(both, ({ notice }) => notice === 'Player 2 wants a rematch.');
    await red.page.click('.ending .online');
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
