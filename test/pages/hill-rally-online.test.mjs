import assert from 'node:assert/strict';
import { it } from 'node:test';
import { Relay } from '../../cli/relay/relay.mjs';
import { racer } from './hill-rally-driver.mjs';
import { ROOT, launchBrowser, serve } from './support/index.mjs';
import { allPlay, close, expectSameRun, openGame, until } from './support/online.mjs';

const LAPS = process.env.HYBRID_STAGE_LONG ? 3 : 1;
const SET_LAPS = `document.addEventListener('readystatechange', () =>
  document.querySelector('#car')?.content.querySelector('#score').setAttribute('laps', ${LAPS}))`;

/** Runs in the page. */
function describeGame(stage) {
  const cars = [...stage.querySelectorAll('.car')];
  return {
    humans: cars.map((car) => car.querySelector('#human').value),
    results: cars
      .map((car) => car.querySelector('#score'))
      .map(({ finished, place, seconds }) => finished && [place, seconds]),
    distance: stage.querySelector('.mine #score').distance,
    followed: stage.querySelector('#chase').target,
  };
}

it('Hill Rally has one result in two browsers, though a player reloads in the middle of the race', async (t) => {
  const [server, ...browsers] = await Promise.all([serve(ROOT), launchBrowser(), launchBrowser()]);
  const relay = new Relay().attach(server.server);
  t.after(() => (relay.close(), Promise.all([server, ...browsers].map((each) => each.close()))));
  const open = (browser, url) => openGame(browser, url, { describe: describeGame, hashEvery: 80, script: SET_LAPS });
  const drive = ({ page }) => page.evaluate(`window.beforeStep = (${racer})(stage)`);

  const one = await open(browsers[0], `${server.origin}/demo/hill-rally/`);
  await one.page.click('[commandfor=lobby]');
  await until([one], ({ state }) => state === 'waiting');
  const field = await one.page.waitForSelector('net-lobby >>> [part=link]');
  const two = await open(browsers[1], await field.evaluate(({ value }) => value));
  const both = [one, two];
  const seats = async () => (await until(both, allPlay)).map(({ player, followed }) => [player, followed]);
  const expected = [1, 2].map((player) => [player, `#car-${player} vehicle-body`]);
  assert.deepEqual(await seats(), expected);
  await Promise.all(both.map(drive));
  const [before] = await until(both, ({ distance }) => distance > 250 * LAPS, 6);
  assert.deepEqual(before.humans, [true, true, false, false]);

  // The computer drives the second car until its player is back.
  await two.reload();
  await until([one], ({ notice, humans }) => notice === 'Player 2 has left.' && !humans[1]);
  assert.deepEqual(await seats(), expected);
  await drive(two);
  const [after] = await until(both, (...games) => games.every(({ humans }) => humans[1]));
  assert.ok(after.tick > before.tick && after.phase === 'race', JSON.stringify(after));

  const games = await until(both, (...games) => games.every(({ phase }) => phase === 'over'), 6);
  t.diagnostic(JSON.stringify(games[0]));
  assert.deepEqual(games[0].results, games[1].results);
  assert.ok(games[0].results[0] && games[0].results[1] && games[0].stats.rollbacks > 20, JSON.stringify(games));
  assert.ok((await expectSameRun(both)) > 25);
  for (const [i, { page }] of both.entries()) {
    const heading = await page.waitForSelector('.ending:state(open) h2');
    const [place] = games[0].results[i];
    assert.match(await heading.evaluate((it) => it.innerText), [/win/i, /Second/i, /Third/i, /Last/i][place - 1]);
  }
  await close(...both);
});
