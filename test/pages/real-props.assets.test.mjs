import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { readmePage } from './quick-start.mjs';
import { launchBrowser, makeSite, openPage, pixelsOf, serve, thirdPartyMounts } from './support/index.mjs';

const COUNT = 20;
/** A row that leads away from the README's own prop, in the hero's way. */
const PROPS = Array.from({ length: COUNT }, (_, i) => {
  const src = `/third-party/kenney/platformer/${i % 2 ? 'platform' : 'brick'}.glb`;
  return `<destroyable-prop src="${src}" position="3 0 ${-2 - 2.2 * i}" break-on="#hero"></destroyable-prop>`;
});
/** Pieces are counted, so none may fall off the ground, or go when a slow machine lowers the limit. */
const PAGE = readmePage()
  .replace('<hybrid-stage>', '<hybrid-stage debris-limit="2000">')
  .replace('size="20 20"', 'size="60 140"')
  .replace('<mini-map>', `${PROPS.join('\n')}<stage-camera mode="follow"></stage-camera><mini-map>`);

const isBrick = ([red, green, blue]) => red > 1.5 * green && red > 2 * blue && green > 1.2 * blue;

describe("the README's page with twenty of Kenney's bricks and platforms", () => {
  let browser, site, server, noWorkers;

  before(async () => {
    site = await makeSite({ 'index.html': PAGE });
    const mounts = { '/': site.folder, ...thirdPartyMounts() };
    server = await serve(mounts);
    noWorkers = await serve(mounts, { headers: { 'content-security-policy': "worker-src 'none'" } });
    browser = await launchBrowser();
  });

  after(() => Promise.all([browser?.close(), server?.close(), noWorkers?.close(), site?.remove()]));

  /** Opens the page, and notes the cause and the number of pieces of each model's break in `window.breaks`. */
  async function open(t, { origin }) {
    const opened = await openPage(browser, `${origin}/index.html`, { width: 400, height: 260 });
    t.after(() => opened.page.close());
    return { ...opened, stage: await watchBreaks(opened.page) };
  }

  async function watchBreaks(page) {
    const stage = await page.$('hybrid-stage');
    await stage.evaluate(async (element) => {
      await element.ready;
      await element.settled;
      window.breaks = [];
      let before = 0;
      element.addEventListener('prop-break', ({ target, detail }) => {
        const { debris } = element.stats;
        if (target.src) window.breaks.push({ cause: detail.cause, other: detail.other?.id, pieces: debris - before });
        before = debris;
      });
    });
    return stage;
  }

  /** Holds the up arrow until so many of the models have broken. */
  async function walkThrough(page, count) {
    await page.keyboard.down('ArrowUp');
    await page.waitForFunction((wanted) => window.breaks.length >= wanted, { polling: 50 }, count);
    await page.keyboard.up('ArrowUp');
  }

  function assertShattered(breaks) {
    assert.equal(breaks.length, COUNT);
    for (const { cause, other, pieces } of breaks) {
      assert.deepEqual([cause, other], ['touch', 'hero']);
      assert.ok(pieces >= 12 && pieces <= 24, `it broke into ${pieces} pieces`);
    }
  }

  it('shatters each one that the hero walks into', async (t) => {
    const { page, stage, warnings, errors } = await open(t, server);
    await walkThrough(page, COUNT);
    assertShattered(await page.evaluate(() => window.breaks));
    assert.equal(await page.$$eval('destroyable-prop:not(:state(broken))', (props) => props.length), 0);
    assert.ok((await pixelsOf(stage)).count(isBrick) > 50, 'pieces of brick are drawn');
    assert.deepEqual([...warnings, ...errors], []);
  });

  it('goes on from a save made halfway, after a reload and an edit of the page', async (t) => {
    const { page, stage, warnings, errors } = await open(t, server);
    /** The z of each broken prop, and of the hero. */
    const progress = async (element, method) => {
      const done = element[method]();
      if (method === 'loadSlot') await done;
      element.pause();
      const broken = [...element.querySelectorAll('destroyable-prop:state(broken)')].map(({ position }) => position.z);
      return { broken: broken.sort(), hero: window.hero.position.z, done: await done };
    };
    await walkThrough(page, COUNT / 2);
    const saved = await stage.evaluate(progress, 'saveSlot');
    assert.ok(saved.done && saved.broken.length > COUNT / 2 && saved.broken.length < COUNT);

    const added = PROPS[0].replace('3 0 -2', '8 0 0');
    const reordered = [added, ...PROPS.map((prop) => prop.replace(' break-on', ' color="wheat" break-on')).reverse()];
    writeFileSync(join(site.folder, 'index.html'), PAGE.replace(PROPS.join('\n'), reordered.join('')));
    t.after(() => writeFileSync(join(site.folder, 'index.html'), PAGE));
    await page.reload();
    const reloaded = await watchBreaks(page);
    assert.deepEqual(await reloaded.evaluate(progress, 'loadSlot'), saved);

    await reloaded.evaluate((element) => element.resume());
    await walkThrough(page, COUNT + 1 - saved.broken.length);
    const whole = await page.$$eval('destroyable-prop:not(:state(broken))', (props) =>
      props.map((prop) => prop.position.x),
    );
    assert.deepEqual([whole, ...warnings, ...errors], [[8]]);
  });

  it('cuts the same pieces on the page, where it may start no worker', async (t) => {
    const counts = [];
    for (const from of [server, noWorkers]) {
      const { page } = await open(t, from);
      await page.$$eval('destroyable-prop[src]', (props) => props.forEach((prop) => prop.break()));
      counts.push(await page.evaluate(() => window.breaks.map(({ pieces }) => pieces)));
    }
    assert.equal(counts[0].filter((pieces) => pieces >= 12).length, COUNT);
    assert.deepEqual(counts[1], counts[0]);
  });
});
