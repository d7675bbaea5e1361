import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { after, before, describe, it } from 'node:test';
import { PNG } from 'pngjs';
import { sendFile } from '../../scripts/static-server.mjs';
import { glb } from '../models/gltf-files.js';
import { dracoTriangle, ktx2, textured } from '../models/packed-files.js';
import { DIST, launchBrowser, makeSite, openPage } from './support/index.mjs';

const MEGABYTE = Buffer.alloc(1024 * 1024);
const bytesAt = async (address) => new Uint8Array(await (await fetch(address)).arrayBuffer());
const pageOf = (inside) =>
  `<!doctype html><script type="module" src="/dist/hybrid-stage.module.js"></script><hybrid-stage manual>${inside}</hybrid-stage>`;

const PACKED = '<gltf-model src="draco.glb"></gltf-model><gltf-model src="ktx2.glb"></gltf-model>';
const PAGES = {
  'all.html': `<rigid-body src="crate.glb"></rigid-body><mesh-shape texture="paint.png"></mesh-shape>${PACKED}
    <template><prefab-copy src="level.html"></prefab-copy></template>`,
  'packed.html': PACKED,
  'crate.html': '<gltf-model src="crate.glb"></gltf-model>',
  'paint.html': '<mesh-shape texture="paint.png"></mesh-shape>',
  'map.html': '<mesh-shape></mesh-shape><mini-map></mini-map>',
};

describe('the module build on a bad network', () => {
  let browser, site;

  before(async () => {
    const files = {
      ...Object.fromEntries(Object.entries(PAGES).map(([name, inside]) => [name, pageOf(inside)])),
      'level.html': '<scene-group></scene-group>',
      'crate.glb': glb(),
      'draco.glb': await bytesAt(dracoTriangle()),
      'ktx2.glb': await bytesAt(textured([ktx2()], 'KHR_texture_basisu')),
      'paint.png': PNG.sync.write(new PNG({ width: 2, height: 2 })),
    };
    [browser, site] = await Promise.all([launchBrowser(), makeSite(files, { withBuild: false })]);
  });

  after(() => Promise.all([browser?.close(), site?.remove()]));

  /** Opens a page. `spoil(path, response, count)` returns something if it has answered that request itself. */
  async function open(context, name, spoil) {
    const counts = {};
    const server = createServer((request, response) => {
      const count = (counts[request.url] = (counts[request.url] ?? 0) + 1);
      if (!spoil(request.url, response, count)) sendFile({ '/': site.folder, '/dist/': DIST }, request, response);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const { page } = await openPage(browser, `http://127.0.0.1:${server.address().port}/${name}`, { width: 160 });
    context.after(async () => {
      await page.close();
      server.close().closeAllConnections();
    });
    const stage = await page.$('hybrid-stage');
    const problems = () =>
      stage.evaluate((element) => element.settled.then(() => element.problems.map(({ message }) => message)));
    return { stage, counts, problems };
  }

  /** All but the page and the script that it names, which the browser fetches before the kit runs. */
  const isKitsDownload = (path) => !/all\.html|module\.js|chunks\/index-|favicon/.test(path);

  it('loads everything, though each file first answers 503 or is cut off', async (t) => {
    const { stage, counts, problems } = await open(t, 'all.html', (path, response, count) => {
      if (count > 1 || !isKitsDownload(path)) return false;
      if (path.endsWith('.js')) return response.writeHead(503).end();
      response.writeHead(200, { 'content-length': 1000 }).write('half', () => response.destroy());
      return true;
    });
    assert.deepEqual(await problems(), []);
    assert.equal(await stage.evaluate((element) => element.step()), 1);
    const retried = Object.keys(counts).filter((path) => counts[path] > 1);
    for (const file of [/rapier.*wasm/, /gltf-.*js/, /draco.*wasm/, /basis.*js/, /crate/, /paint/, /level/])
      assert.match(retried.join('\n'), file);
  });

  it("names a decoder that is missing, and a restart gets it past the browser's cache", async (t) => {
    let missing = true;
    const { stage, problems } = await open(t, 'packed.html', (path, response) => {
      return (
        missing && /decoders.*\.wasm$/.test(path) && response.writeHead(404, { 'cache-control': 'max-age=600' }).end()
      );
    });
    const [draco, basis] = (await problems()).sort();
    assert.match(draco, /the decoder "draco_decoder.wasm" could not be loaded: the server answered 404/);
    assert.match(basis, /an image inside it could not be loaded: the decoder "basis_transcoder.wasm".*404/);
    missing = false;
    const [loaded, textures] = await stage.evaluate(async (element) => {
      element.draw();
      const { textures } = element.stats;
      element.restart();
      await element.settled;
      element.draw();
      return [[...element.children].map((model) => model.loaded), element.stats.textures - textures];
    });
    assert.deepEqual([loaded, textures], [[true, true], 1]);
  });

  it('aborts the download of a 600 MB model at its header', async (t) => {
    let sent = 0;
    const { problems } = await open(t, 'crate.html', (path, response) => {
      if (path !== '/crate.glb') return false;
      const more = () => ++sent < 600 && response.write(MEGABYTE, (error) => error || more());
      response.writeHead(200, { 'content-length': 600 * MEGABYTE.length });
      more();
      return true;
    });
    assert.match((await problems()).join(), /it is 600 MB, and the limit is 512 MB/);
    assert.ok(sent < 60, `${sent} MB were sent`);
  });

  it('asks for an image once, and still loads it where a policy forbids blobs', async (t) => {
    for (const [images, requests] of [
      ["'self' blob:", 1],
      ["'self'", 2],
    ]) {
      const { counts, problems } = await open(t, 'paint.html', (_, response) => {
        response.setHeader('content-security-policy', `img-src ${images}`);
      });
      assert.deepEqual([await problems(), counts['/paint.png']], [[], requests]);
    }
  });

  it('names a part that the server lacks, plays on without it, and gets it at a restart', async (t) => {
    let missing = true;
    const { stage, problems } = await open(t, 'map.html', (path, response) => {
      return missing && /painting/.test(path) && response.writeHead(404).end();
    });
    const said = (await problems()).join('\n');
    assert.match(said, /^<hybrid-stage>: the code for <mini-map> could not be loaded: .*painting.*$/);
    assert.equal(await stage.evaluate((element) => element.step()), 1);
    missing = false;
    const drawn = await stage.evaluate(async (element) => {
      const isDrawn = () => (element.draw(), element.lastChild.shadowRoot.querySelector('canvas')?.toDataURL());
      const before = isDrawn();
      element.restart();
      await element.settled;
      return isDrawn() !== before;
    });
    assert.ok(drawn);
  });

  it('gets an engine that failed during play at a restart', async (t) => {
    const { stage, problems } = await open(t, 'crate.html', (path, response, count) => {
      return path.endsWith('.wasm') && count === 1 && response.writeHead(404).end();
    });
    await problems();
    await stage.evaluate((element) => element.append(document.createElement('rigid-body')));
    assert.match((await problems()).join(), /physics engine could not be loaded: the server answered 404/);
    const height = await stage.evaluate(async (element) => {
      element.restart();
      await element.settled;
      element.step(30);
      return element.lastChild.position.y;
    });
    assert.ok(height < -1, `the body is at ${height}`);
  });
});
