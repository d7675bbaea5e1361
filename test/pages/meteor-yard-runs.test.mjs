import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, describe, it } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';
import { openGame, textOf } from './arcade.mjs';
import { ROOT, launchBrowser, makeSite, serve, violationsOn } from './support/index.mjs';

const SCREEN = { width: 560, height: 360, hasTouch: true, isMobile: true };

// The tests follow one run, in order.
describe("Meteor Yard's runs", () => {
  let browser, context, server, folder, page, warnings, errors, file;
  /** The hash at each position of the run. */
  let hashes;

  const click = (name) => page.click(`#${name}`);
  const until = (test, ...args) => page.waitForFunction(test, { polling: 20 }, ...args);
  /** Lets some frames pass, each as long as the longest that the stage keeps up with. */
  const look = (frames = 0) =>
    page.evaluate((count) => {
      const { stage } = window;
      for (let i = 0; i < count; i++) stage.advance(5 / 60);
      stage.draw();
      const { toggle, clock, note } = window;
      const [label, position] = [toggle.checkVisibility() && toggle.textContent, stage.playback?.position];
      return {
        hash: stage.hash(),
        position,
        label,
        clock: clock.value,
        note: note.checkVisibility() ? note.textContent : '',
      };
    }, frames);
  const visit = async () => ({ page, warnings, errors } = await openGame(context, server, 'meteor-yard', SCREEN));
  const open = async (path) => (await page.$('#file')).uploadFile(path);

  before(async () => {
    [browser, server] = await Promise.all([launchBrowser(), serve(ROOT)]);
    folder = await makeSite({ 'notes.txt': 'Not a run.' }, { withBuild: false });
    file = join(folder.folder, 'meteor-yard.rec');
    context = await browser.createBrowserContext({
      downloadBehavior: { policy: 'allow', downloadPath: folder.folder },
    });
    await visit();
  });

  afterEach(() => assert.deepEqual([...warnings, ...errors], []));
  after(() => Promise.all([browser?.close(), server?.close(), folder?.remove()]));

  async function flyAround() {
    await page.keyboard.press('Enter');
    hashes = [(await look()).hash];
    const fly = () => Array.from({ length: 75 }, () => (window.stage.step(), window.stage.hash()));
    for (const key of ['ArrowUp', 'ArrowLeft', 'ArrowUp', 'ArrowRight', 'ArrowDown', 'ArrowLeft']) {
      await page.keyboard.down(key);
      hashes.push(...(await page.evaluate(fly)));
      await page.keyboard.up(key);
    }
  }

  async function download() {
    rmSync(file, { force: true });
    await page.keyboard.press('Escape');
    await page.click('game-menu .download');
    await page.keyboard.press('Escape');
    for (let tries = 0; tries < 500 && !existsSync(file); tries++) await delay(20);
  }

  /** Sits in the bots' lanes until the ship is lost, and then asks for the replay. */
  async function watch() {
    const rest = await page.evaluate(() => {
      const { stage, ship } = window;
      const all = [];
      for (let i = 0; i < 9000 && !stage.paused; i++) {
        const { x, y } = stage.querySelector('.bot').at;
        const gap = Math.hypot(x - ship.at.x, y - ship.at.y);
        const push = (gap > 1.3 ? 1 : 0.17) / gap;
        stage.input.set('move', [push * (x - ship.at.x), push * (ship.at.y - y)]);
        stage.step();
        all.push(stage.hash());
      }
      return all;
    });
    hashes.push(...rest);
    await click('watch');
    await until(() => window.stage.playback);
  }

  it('are downloaded as small files, and the game goes on', async () => {
    await flyAround();
    await download();
    assert.ok(readFileSync(file).length < 1000);
    assert.deepEqual(await page.evaluate(() => window.stage.paused), false);
  });

  it('are offered for watching only once they are over, and then marked as a replay, with no controls', async () => {
    const shown = () =>
      page.$$eval('#watch, .open, #bar, touch-stick, input-hint', (all) =>
        all
          .filter((part) => part.checkVisibility({ visibilityProperty: true }))
          .map((part) => part.id || part.localName),
      );
    assert.deepEqual(await shown(), ['touch-stick']);
    await watch();
    await look();
    assert.deepEqual(await shown(), ['bar']);
    assert.match(await textOf(page, '#bar'), /^REPLAY/);
    assert.deepEqual(await page.evaluate(() => [window.stage.tick, window.stage.playback.length]), [
      0,
      hashes.length - 1,
    ]);
    assert.deepEqual(await violationsOn(page), []);
  });

  it('pause, and go where the slider is put', async () => {
    await page.evaluate(() => window.stage.step(290));
    await look(2);
    await click('toggle');
    const { position, label } = await look(1);
    assert.deepEqual([position, label], [300, 'Play']);
    const { x, y, width, height } = await (await page.$('#position')).boundingBox();
    for (const share of [0.9, 0.5]) {
      await page.mouse.click(x + width * share, y + height / 2);
      await until(() => !window.stage.playback.seeking);
      const { position, hash } = await look();
      assert.ok(Math.abs(position / hashes.length - share) < 0.1, `${position} of ${hashes.length}`);
      assert.equal(hash, hashes[position]);
    }
    await click('toggle');
    await page.evaluate(() => window.stage.step(20_000));
    const end = await look();
    assert.deepEqual([end.hash, end.label, end.note], [hashes.at(-1), 'Play', '']);
  });

  it('play back in a fresh page, whatever the viewer presses', async () => {
    await page.close();
    await visit();
    await open(file);
    await until(() => window.stage.playback);
    await page.keyboard.down('ArrowDown');
    await page.evaluate(() => window.stage.step(290));
    const { hash, position, label, clock } = await look(2);
    await page.keyboard.up('ArrowDown');
    assert.deepEqual([hash, position, label, clock.slice(0, 5)], [hashes[300], 300, 'Pause', '5.0 /']);
  });

  it('give way to a new game, which a wrong file does not disturb but for a note that closes', async () => {
    await click('leave');
    const fresh = await look(1);
    assert.deepEqual(
      [fresh.position, fresh.label, await page.evaluate(() => window.stage.tick)],
      [undefined, false, 5],
    );
    await open(join(folder.folder, 'notes.txt'));
    await until(() => window.note.checkVisibility());
    const { hash, note } = await look();
    assert.deepEqual([hash, note], [fresh.hash, 'The recording cannot be played: it is not a hybrid-stage recording.']);
    await click('game');
    assert.equal((await look()).note, '');
  });
});
