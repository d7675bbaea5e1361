import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { openGame, play } from 'hybrid-stage/play';
import { PNG } from 'pngjs';
import { makeSite, runCommand } from './support/index.mjs';

const KIT = '<!doctype html><script src="starter/hybrid-stage/hybrid-stage.js"></script>';
const FORWARD = { hold: { move: [0, 1] }, steps: 110 };

describe('hybrid-stage play', () => {
  let site;
  const run = (...args) =>
    runCommand(site.folder, ['play', '--size=320x240', ...args], {
      program: join(site.folder, 'starter/hybrid-stage/cli/hybrid-stage.mjs'),
    });

  before(async () => {
    const files = {
      'forward.json': Buffer.from(`\uFEFF${JSON.stringify([FORWARD])}\r\n`, 'utf16le'),
      'typo.json': '[{"steps": 5}, {"step": 5}]',
      'broken.json': '[{"steps": 5},]',
      'faults.html': `${KIT}<hybrid-stage><mesh-shape size="big"></mesh-shape></hybrid-stage><img src="lost.png">
        <script>alert('Hello'); missing();</script>`,
      'drag.html': `${KIT}<body style="margin: 0"><hybrid-stage></hybrid-stage><script>
        const stage = document.querySelector('hybrid-stage');
        stage.addEventListener('step', () => {
          const { x, y, down } = stage.input.pointer;
          stage.vars.seen = [...(stage.vars.seen ?? []), down && [x, y]];
        });</script>`,
      'hang.html': `${KIT}<hybrid-stage></hybrid-stage>
        <script>addEventListener('step', ({ detail }) => { while (detail.tick === 30); });</script>`,
    };
    site = await makeSite(files, { withBuild: false });
    await runCommand(site.folder, ['new', 'starter']);
  });
  after(() => site?.remove());

  it('passes the title, gives scripted input, and saves a picture, from the copy in a new game', async () => {
    const { status, stdout } = await run(
      'starter',
      '--input=forward.json',
      '--steps=130',
      '--json',
      '--screenshot=a/b.png',
    );
    const { hash, ...rest } = JSON.parse(stdout);
    assert.deepEqual(rest, { tick: 130, vars: { score: 300, over: false, best: 0 }, problems: [], paused: false });
    assert.match(hash, /^\w{8,}$/);
    const { width, data } = PNG.sync.read(readFileSync(join(site.folder, 'a/b.png')));
    const [red, green, blue] = data.subarray((200 * width + 20) * 4);
    assert.ok(green > red && green > blue, `the grass is ${[red, green, blue]}`);
    assert.equal(status, 0);
  });

  it('prints the problems of the stage and of the page, and exits with 1', async () => {
    const { status, stdout } = await run('faults.html', '--steps=5');
    for (const line of [
      /^Tick 5,/,
      /size="big"/,
      /Uncaught ReferenceError: missing/,
      /lost.png could not/,
      /^3 problems/m,
    ])
      assert.match(stdout, line);
    assert.equal(status, 1);
  });

  it('drags the pointer, and reports an action that the game does not have', async () => {
    const input = [
      {
        drag: [
          [20, 30],
          [60, 90],
        ],
      },
      { hold: { jmup: true, use: true } },
    ];
    const { vars, problems } = await play(join(site.folder, 'drag.html'), { input, size: [320, 240] });
    assert.deepEqual(vars.seen, [[20, 30], [60, 90], false, false]);
    assert.match(problems.join('|'), /^the input holds "jmup", but no <input-action> has that name; [^|]*jump[^|]*$/);
  });

  it('ends a page that hangs, and gives no result', async () => {
    const game = await openGame(join(site.folder, 'hang.html'), { size: [64, 64], timeout: 5 });
    await assert.rejects(game.input({ steps: 100 }), /the page hung at or soon after step \d+ of 100/);
    await game.close();
    assert.notEqual(game.page.browser().process().exitCode ?? game.page.browser().process().signalCode, null);
  });

  it('says what is wrong with its arguments, and prints no result', async () => {
    const noBrowser = runCommand(site.folder, ['play', 'starter'], { env: { PATH: site.folder, CHROME_PATH: '' } });
    const cases = [
      [run('starter', '--input=typo.json'), /entry 2 of the input has "step"; an entry may have click, drag, key/],
      [run('starter', '--input=broken.json'), /broken.json: it is not JSON/],
      [run('starter', '--steps=1,000'), /--steps 1,000: expected a whole number/],
      [run('nowhere.html'), /there is no page "nowhere.html"/],
      ...(process.platform === 'linux' ? [[noBrowser, /no Chrome or Chromium was found. Install one/]] : []),
    ];
    for (const [result, message] of cases) {
      const { status, stdout, stderr } = await result;
      assert.match(stderr, message);
      assert.deepEqual([status, stdout], [1, '']);
    }
    await assert.rejects(play('starter', { input: [], replay: new Uint8Array(1) }), /give one of the two/);
  });

  describe('in a test of its own', () => {
    let game;
    const progress = [];
    const record = async (...input) => {
      await game.page.evaluate(() => void (window.recording = window.stage.record()));
      const result = await game.input(...input);
      return [result, Uint8Array.from(await game.page.evaluate(async () => [...(await window.recording.stop())]))];
    };
    before(async () => {
      game = await openGame(join(site.folder, 'starter'), {
        size: [480, 360],
        onProgress: (...now) => progress.push(now),
      });
    });
    after(() => game?.close());

    it('takes no step after the ending, until the player clicks on', async () => {
      await game.page.$eval('#hero', (hero) => (hero.position = '0 1 -9'));
      const { tick, vars, paused } = await game.input({ click: '#title button' }, { steps: 5000 });
      assert.deepEqual([vars.over, paused, tick < 1000], [true, true, true]);
      await assert.rejects(game.input({ click: '#title button' }), /there is no "#title button" to click at tick/);
      assert.equal((await game.input({ click: '#ending button' }, { steps: 10 })).tick, 10);
      assert.deepEqual(progress.at(-1), [10, 10]);
    });

    it('gives the result of an honest recording, and refuses one that is cut off or too long', async () => {
      const [played, file] = await record(FORWARD);
      assert.equal(played.vars.score, 300);
      await assert.rejects(game.replay(file.slice(0, 60)), /cut off/);
      await assert.rejects(game.replay(file, 100), /the recording has 110 steps, and the limit is 100/);
      assert.deepEqual(await game.replay(file), { ...played, paused: true });
      await game.page.evaluate(() => window.stage.resume());
    });

    it('finds a command that the page has no button for, and a score that was set by hand', async () => {
      const cheat = '<button id="cheat" commandfor="reach" command="--despawn">Cheat</button>';
      await game.page.evaluate((html) => window.stage.insertAdjacentHTML('beforeend', html), cheat);
      const [, commanded] = await record({ click: '#cheat', steps: 5 });
      await game.page.$eval('#cheat', (button) => button.remove());
      assert.match(
        (await game.replay(commanded)).problems.join(),
        /gives <trigger-zone id="reach"> the command "--despawn"/,
      );

      await game.page.evaluate(() => {
        window.stage.resume();
        window.stage.addEventListener('step', () => (window.stage.vars.score = 9999), { once: true });
      });
      const { vars, problems } = await game.replay((await record({ steps: 70 }))[1]);
      assert.deepEqual([vars.score, problems.length], [0, 1]);
      assert.match(problems[0], /The replay differs from its recording at tick 60/);
    });
  });
});
