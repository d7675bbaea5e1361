// HYBRID_STAGE_PAGES="cameras.md hud.md" runs only the examples of those pages.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { readInput } from '../../../cli/play/input.mjs';
import { readContents } from '../../../scripts/manual/contents.mjs';
import { copyExampleFiles, examplesIn } from '../../../scripts/manual/examples.mjs';
import { DIST, launchBrowser, makeSite, openPage, ROOT, serve } from '../support/index.mjs';

const ONLY = process.env.HYBRID_STAGE_PAGES?.split(' ');
/** Commands and output are not programs. The tutorial's test runs the commands. */
const PROSE = /^(sh|text|json)$/;

/** Runs in the page. Resolves once the example's scripts have ended and its files have loaded. */
async function start(markup) {
  localStorage.clear();
  history.replaceState(null, '', location.pathname);
  document.body.replaceChildren();
  const content = document.createRange().createContextualFragment(markup);
  // The page has the kit already.
  for (const kit of content.querySelectorAll('script[src*="hybrid-stage."]')) kit.remove();
  const scripts = [...content.querySelectorAll('script:is(:not([type]), [type=module]):not([src])')];
  window.finished = 0;
  for (const script of scripts)
    script.text = script.type ? `${script.text}\n;window.finished++;` : `{${script.text}\n}window.finished++;`;
  const stages = [...content.querySelectorAll('hybrid-stage')];
  for (const stage of stages) Object.assign(stage, { manual: true, quality: 'low' });
  const failed = new Promise((resolve) => addEventListener('error', resolve, { once: true }));
  document.body.append(content);
  window.stage = stages[0];
  const ended = async () => {
    await Promise.all(stages.map(({ ready }) => ready));
    for (let waits = 0; window.finished < scripts.length; waits++) {
      if (waits > 500) throw new Error('A script did not end.');
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    await window.stage.settled;
  };
  await Promise.race([ended(), failed]);
}

/** Runs in the page, for `expect:`. The red, green and blue that are drawn at a point of the world. */
function colorAt(point) {
  const { data, width } = window.stage.capture();
  const { x, y } = window.stage.project(point);
  const at = 4 * (Math.floor(y) * width + Math.floor(x));
  return [...data.slice(at, at + 3)];
}

/** Runs in the page. A paused game takes no steps. */
async function hold(actions, steps, player) {
  const { stage } = window;
  for (const [name, value] of Object.entries(actions)) stage.input.set(name, value, player);
  for (let taken = 0; taken < steps && !stage.paused; taken++)
    if (!stage.step(1)) await stage.settled.then(() => stage.step(1));
  for (const name of Object.keys(actions)) stage.input.set(name, false, player);
}

describe("the manual's examples", () => {
  let browser, site, server, opened;

  before(async () => {
    const index =
      '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><script src="/dist/hybrid-stage.js"></script><body>';
    [browser, site] = await Promise.all([launchBrowser(), makeSite({ 'index.html': index }, { withBuild: false })]);
    copyExampleFiles(site.folder);
    server = await serve({ '/': site.folder, '/dist/': DIST, '/node_modules/': join(ROOT, 'node_modules') });
    opened = await openPage(browser, `${server.origin}/`, { width: 480, height: 360 });
    await opened.page.evaluate(`window.colorAt = ${colorAt}`);
  });
  after(() => Promise.all([browser?.close(), server?.close(), site?.remove()]));

  async function run({ before: head, code, after: tail, language, input = '[{"steps": 30}]', expect }) {
    const { page, errors, warnings } = opened;
    errors.length = warnings.length = 0;
    await page.evaluate(start, head + code + tail);
    for (const { click, key, hold: actions = {}, steps, player } of readInput(JSON.parse(input))) {
      if (Array.isArray(click)) await page.evaluate(() => window.stage.draw());
      if (click) await (Array.isArray(click) ? page.mouse.click(...click) : page.click(click));
      if (key) await page.keyboard.press(key);
      await page.evaluate(hold, actions, steps, player);
    }
    // Shaders are compiled, and `frame` listeners run, only when a frame is drawn.
    if (/x-shader|shader=|'frame'|overlay-draw/.test(code)) await page.evaluate(() => window.stage.draw());
    await page.evaluate(() => window.stage.settled);
    assert.deepEqual([...errors, ...warnings], []);
    if (language === 'css') {
      const rules = await page.$eval('body > style:last-child', ({ sheet }) =>
        [...sheet.cssRules].map(({ style }) => style.length > 0),
      );
      assert.deepEqual(
        rules,
        code.match(/\{/g).map(() => true),
        'the browser understands every rule',
      );
    }
    if (expect) assert.equal(await page.evaluate(expect), true, expect);
  }

  const readme = { file: '../README.md', markdown: readFileSync(join(ROOT, 'README.md'), 'utf8') };
  for (const { file, markdown } of [readme, ...readContents()].filter((each) => ONLY?.includes(each.file) ?? true)) {
    for (const example of examplesIn(markdown).filter(({ language }) => !PROSE.test(language))) {
      it(`${file}:${example.line}`, async () => {
        if (example.before !== undefined) return run(example);
        assert.ok(example['run by'], 'it cannot run in a page, so its comment must name the test that runs it');
        const test = readFileSync(join(ROOT, example['run by']), 'utf8');
        assert.ok(test.includes(file.replace('../', '')), `${example['run by']} does not read this page`);
      });
    }
  }
});
