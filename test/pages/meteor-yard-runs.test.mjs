import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, beforeEach, describe, it } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';
import { ROOT, launchBrowser, makeSite, openPage, serve } from './support/index.mjs';

/** Runs in the page, before its own scripts. */
function takeClock() {
  addEventListener('DOMContentLoaded', () => {
    window.stage = Object.assign(document.querySelector('hybrid-stage'), { manual: true });
  });
}

describe("Meteor Yard's runs", () => {
  let browser, context, server, folder, page, warnings, errors, file;
  /** The hash at each position of the run. */
  let hashes;

  const settled = () => page.evaluate(() => window.stage.settled);
  const click = (name) => page.click(`[name=${name}]`);
  const until = (test, ...args) => page.waitForFunction(test, { polling: 20 }, ...args);
  /** Lets some frames pass, each as long as the longest that the stage keeps up with. */
  const look = (frames = 0) =>
    page.evaluate((count) => {
      const { stage } = window;
      for (let i = 0; i < count; i++) stage.advance(5 / 60);
      stage.draw();
      const { toggle, clock, note } = document.querySelector('form').elements;
      const [label, position] = [toggle.checkVisibility() && toggle.textContent, stage.playback?.position];
      return { hash: stage.hash(), position, label, clock: clock.value, note: note.value };
    }, frames);
  const open = async (path) => (await page.$('[name=open]')).uploadFile(path);

  before(async () => {
    [browser, server] = await Promise.all([launchBrowser(), serve(ROOT)]);
    folder = await makeSite({ 'notes.txt': 'Not a run.' }, { withBuild: false });
    file = join(folder.folder, 'meteor-yard.rec');
    context = await browser.createBrowserContext({
      downloadBehavior: { policy: 'allow', downloadPath: folder.folder },
    });
  });

  beforeEach(async () => {
    const url = `${server.origin}/demo/meteor-yard/`;
    const prepare = (tab) => tab.evaluateOnNewDocument(takeClock);
    ({ page, warnings, errors } = await openPage(context, url, { width: 600, height: 400, prepare }));
    await settled();
  });

  afterEach(async () => {
    await page.close();
    assert.deepEqual([...warnings, ...errors], []);
  });

  after(() => Promise.all([browser?.close(), server?.close(), folder?.remove()]));

  async function flyAround() {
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
    await click('download');
    for (let tries = 0; tries < 500 && !existsSync(file); tries++) await delay(20);
  }

  async function watch() {
    await click('watch');
    await until(() => window.stage.playback);
  }

  it('are downloaded as small files, and the game goes on', async () => {
    await flyAround();
    await download();
    assert.ok(readFileSync(file).length < 1000);
    assert.deepEqual(await page.evaluate(() => [window.stage.step(5), document.activeElement.localName]), [5, 'body']);
  });

  it('are watched from their start, to where they have got', async () => {
    await flyAround();
    await page.evaluate(() => window.stage.step(5));
    await watch();
    assert.deepEqual(await page.evaluate(() => [window.stage.tick, window.stage.playback.length]), [
      0,
      hashes.length + 4,
    ]);
  });

  it('play back in a fresh page, whatever the viewer presses', async () => {
    await flyAround();
    await download();
    await page.reload();
    await settled();
    await open(file);
    await until(() => window.stage.playback);
    await page.keyboard.down('ArrowDown');
    await page.evaluate(() => window.stage.step(290));
    const { hash, position, label, clock } = await look(2);
    await page.keyboard.up('ArrowDown');
    assert.deepEqual([hash, position, label, clock.slice(0, 5)], [hashes[300], 300, 'Pause', '5.0 /']);
  });

  it('pause, and go where the slider is put', async () => {
    await flyAround();
    await watch();
    await page.evaluate(() => window.stage.step(290));
    await look(2);
    await click('toggle');
    const { position, label } = await look(1);
    assert.deepEqual([position, label], [300, 'Play']);
    const { x, y, width, height } = await (await page.$('[name=position]')).boundingBox();
    for (const share of [0.9, 0.5]) {
      await page.mouse.click(x + width * share, y + height / 2);
      await until(() => !window.stage.playback.seeking);
      const { position, hash } = await look();
      assert.ok(Math.abs(position / hashes.length - share) < 0.06, `${position} of ${hashes.length}`);
      assert.equal(hash, hashes[position]);
    }
    await click('toggle');
    await page.evaluate(() => window.stage.step(5000));
    const end = await look();
    assert.deepEqual([end.hash, end.label, end.note], [hashes.at(-1), 'Play', '']);
  });

  it('give way to a new game, which a wrong file does not disturb', async () => {
    await look(1);
    await watch();
    await look();
    await click('leave');
    const fresh = await look(1);
    assert.deepEqual(
      [fresh.position, fresh.label, await page.evaluate(() => window.stage.tick)],
      [undefined, false, 5],
    );
    await open(join(folder.folder, 'notes.txt'));
    await until(() => document.querySelector('[name=note]').value);
    const { hash, note } = await look();
    assert.deepEqual([hash, note], [fresh.hash, 'The recording cannot be played: it is not a hybrid-stage recording.']);
  });
});
