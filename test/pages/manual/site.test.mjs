import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { DOCS, pageNameOf, readContents } from '../../../scripts/manual/contents.mjs';
import { writeSite } from '../../../scripts/manual/site.mjs';
import { DIST, launchBrowser, makeSite, openPage, ROOT, serve, violationsOn } from '../support/index.mjs';

describe("the manual's site", () => {
  let browser, site, server;

  before(async () => {
    [browser, site] = await Promise.all([launchBrowser(), makeSite({}, { withBuild: false })]);
    server = await serve({ '/docs/': writeSite(site.folder), '/demo/': join(ROOT, 'demo'), '/dist/': DIST });
  });
  after(() => Promise.all([browser?.close(), server?.close(), site?.remove()]));

  it('lists every page, and has no link that leads nowhere', () => {
    const pages = readContents();
    const listed = pages.map(({ file }) => file);
    assert.deepEqual(
      readdirSync(DOCS).filter((name) => name.endsWith('.md') && !listed.includes(name)),
      [],
    );
    const readme = { file: '../README.md', markdown: readFileSync(join(ROOT, 'README.md'), 'utf8') };
    const broken = [readme, ...pages].flatMap(({ file, markdown }) =>
      [...markdown.matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g)].flatMap(([link, path, id]) => {
        const target = join(DOCS, file, path && '..', path);
        const hasId = () => readFileSync(join(site.folder, pageNameOf(target)), 'utf8').includes(` id="${id}"`);
        return existsSync(target) && (!id || !target.endsWith('.md') || hasId()) ? [] : `${file} ${link}`;
      }),
    );
    assert.deepEqual(broken, []);
  });

  it('is written as one llms.txt, with the guides and the reference', () => {
    const text = readFileSync(join(DIST, 'llms.txt'), 'utf8');
    for (const heading of ['# Cookbook', '# Tutorial', '# Reference'])
      assert.ok(text.includes(`\n${heading}\n`), heading);
    assert.doesNotMatch(text, /<!-- example|\n# Contributing/);
  });

  it('finds what people search for, and runs an example that can be edited', async (t) => {
    const { page, errors } = await openPage(browser, `${server.origin}/docs/`, { width: 390, height: 700 });
    t.after(() => page.close());
    for (const words of [
      'pause menu',
      'double jump',
      'shooting',
      'health bar',
      'high score',
      'checkpoint',
      'custom shader',
      'enemy that chases',
    ]) {
      await page.locator('search input').fill(words);
      const wanted = words.replaceAll(' ', '-');
      await page.waitForSelector(`#results a:nth-child(-n + 2)[href^="cookbook.html#"][href*="${wanted}"]`, {
        timeout: 10_000,
      });
    }
    await page.goto(`${server.origin}/docs/physics.html`);
    assert.deepEqual(await violationsOn(page), []);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
    await page.click('figure button');
    await page.$eval('textarea', (field) => (field.value = '<mesh-shape size="big"></mesh-shape>'));
    await page.$eval('figure button', (button) => button.click());
    assert.match(
      await (await page.waitForSelector('output p')).evaluate(({ textContent }) => textContent),
      /size="big"/,
    );
    assert.deepEqual([await page.$$eval('iframe', ({ length }) => length), errors], [1, []]);
  });
});
