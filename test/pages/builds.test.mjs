import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { DIST, launchBrowser, makeSite, openPage, ROOT, serve } from './support/index.mjs';

const CLASSIC = '<script src="hybrid-stage.js"></script>';
const MODULE = '<script type="module" src="hybrid-stage.module.js?v=2"></script>';
const GRAPH = '<flow-script><flow-start></flow-start></flow-script><flow-graph></flow-graph>';
const PARTS = `<rigid-body position="0 4 0"></rigid-body><destroyable-prop position="3 0.5 0"></destroyable-prop>
  <flat-sprite color="red"></flat-sprite><mini-map></mini-map><template><mesh-shape></mesh-shape></template>`;
const STRICT_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

const pageOf = (scripts, { engine = 'simd', inside = '<rigid-body position="0 4 0"></rigid-body>' } = {}) =>
  `<!doctype html>${scripts}<hybrid-stage manual engine="${engine}"><ground-plane></ground-plane>${inside}</hybrid-stage>`;

describe('the builds in a browser', () => {
  let browser, site, server, strictServer, cdn;

  before(async () => {
    browser = await launchBrowser();
    cdn = await serve(DIST, { headers: { 'access-control-allow-origin': '*' } });
    const remote = (script) => script.replace('src="', `src="${cdn.origin}/`);
    site = await makeSite({
      'classic.html': pageOf(CLASSIC),
      'classic-plain.html': pageOf(CLASSIC, { engine: 'plain' }),
      'classic-remote.html': pageOf(remote(CLASSIC), { engine: 'plain' }),
      'twice.html': pageOf(`${CLASSIC}<script>first = HybridStage</script>${CLASSIC}`),
      'module.html': pageOf(MODULE),
      'module-plain.html': pageOf(MODULE, { engine: 'plain' }),
      'module-remote.html': pageOf(remote(MODULE)),
      'module-remote-parts.html': pageOf(remote(MODULE), { inside: PARTS }),
      'classic-graph.html': pageOf(CLASSIC, { inside: GRAPH }),
      'module-graph.html': pageOf(MODULE, { inside: GRAPH }),
    });
    server = await serve(site.folder);
    strictServer = await serve(site.folder, { headers: { 'content-security-policy': STRICT_POLICY } });
  });

  after(() => Promise.all([browser?.close(), server?.close(), strictServer?.close(), cdn?.close(), site?.remove()]));

  /** Runs a page for three seconds of game time, and expects its body to be on the ground and its console empty. */
  async function play(context, url, setUp) {
    const { page, warnings, errors, requests } = await openPage(browser, url, { width: 320, height: 240 });
    context.after(() => page.close());
    await setUp?.(page);
    const height = await page.$eval('hybrid-stage', async (stage) => {
      await stage.ready;
      stage.step(180);
      stage.draw();
      return stage.querySelector('rigid-body').position.y;
    });
    assert.deepEqual([...errors, ...warnings], []);
    assert.ok(Math.abs(height - 0.5) < 0.05, `the body is at ${height}`);
    return { page, files: requests.filter((request) => !/\.html$|favicon/.test(request)) };
  }

  const rapierIn = (files) => files.flatMap((file) => /(rapier-[a-z]+)-.*(\.\w+)$/.exec(file)?.slice(1).join('') ?? []);

  it('runs the classic script from file:// with no other file', async (t) => {
    const { files } = await play(t, site.fileUrl('classic.html'));
    assert.deepEqual(files, [site.fileUrl('hybrid-stage.js')]);
  });

  it('defines every documented tag, with the documented attributes', async (t) => {
    const { page } = await play(t, site.fileUrl('classic.html'));
    const { modules } = JSON.parse(readFileSync(join(ROOT, 'custom-elements.json'), 'utf8'));
    for (const { tagName, attributes = [] } of modules.flatMap(({ declarations }) => declarations)) {
      if (!tagName) continue;
      const observed = await page.evaluate((tag) => customElements.get(tag)?.observedAttributes, tagName);
      assert.deepEqual(observed?.sort(), attributes.map(({ name }) => name).sort(), tagName);
    }
  });

  it('loads the plain engine from beside the classic script, on file://', async (t) => {
    const { files } = await play(t, site.fileUrl('classic-plain.html'));
    assert.ok(files.includes(site.fileUrl('hybrid-stage.plain-engine.js')));
  });

  it('still works when the classic script is included twice', async (t) => {
    const { page } = await play(t, site.fileUrl('twice.html'));
    assert.ok(await page.evaluate(() => globalThis.first === HybridStage));
    const isOwnThree = () => document.querySelector('rigid-body').object3D instanceof HybridStage.THREE.Object3D;
    assert.ok(await page.evaluate(isOwnThree), 'HybridStage.THREE is the three.js that draws');
  });

  it('runs the classic script pasted into a page that has no address', async (t) => {
    await play(t, 'about:blank', async (page) => {
      await page.setContent(pageOf(''));
      await page.addScriptTag({ path: join(DIST, 'hybrid-stage.js') });
    });
  });

  for (const build of ['classic', 'module']) {
    it(`runs the ${build} build from another origin`, async (t) => {
      const { files } = await play(t, `${server.origin}/${build}-remote.html`);
      assert.ok(files.length > 1 && files.every((file) => file.startsWith(`${cdn.origin}/`)), files.join());
    });

    it(`fetches the ${build} build's flow graph on first use, under a strict policy`, async (t) => {
      const { page, warnings, errors, requests } = await openPage(
        browser,
        `${strictServer.origin}/${build}-graph.html`,
      );
      t.after(() => page.close());
      await page.waitForSelector('flow-graph >>> svg', { visible: true });
      assert.equal(await page.$eval('flow-graph >>> [part~="node"]', (card) => card.innerText), 'Start');
      assert.equal(requests.filter((file) => /graph(?!-backend).*\.js(\?|$)/.test(file)).length, 1);
      assert.deepEqual([...errors, ...warnings], []);
    });
  }

  it("fetches the module build's lazy parts from the origin that it came from", async (t) => {
    const { page, files } = await play(t, `${server.origin}/module-remote-parts.html`);
    for (const part of ['debris', 'sprites', 'painting', 'warm-up'])
      assert.ok(
        files.some((file) => file.startsWith(`${cdn.origin}/chunks/${part}-`)),
        part,
      );
    assert.deepEqual(await page.$eval('hybrid-stage', (stage) => stage.settled.then(() => stage.problems)), []);
  });

  it('fetches one engine for the module, with its wasm as a file', async (t) => {
    assert.deepEqual(rapierIn((await play(t, `${server.origin}/module.html`)).files), [
      'rapier-simd.js',
      'rapier-simd.wasm',
    ]);
    assert.deepEqual(rapierIn((await play(t, `${server.origin}/module-plain.html`)).files), [
      'rapier-plain.js',
      'rapier-plain.wasm',
    ]);
  });
});
