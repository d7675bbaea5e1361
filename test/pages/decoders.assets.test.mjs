import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { DIST, launchBrowser, makeSite, openPage, serve, thirdPartyMounts } from './support/index.mjs';

/** The files that each model makes the kit fetch from dist/decoders. */
const MODELS = {
  'FoxMeshopt.glb': [],
  'BoxDraco/Box.gltf': ['draco_decoder.wasm', 'draco_wasm_wrapper.js'],
  'BoxTexturedKTX2.glb': ['basis_transcoder.js', 'basis_transcoder.wasm'],
};

const BUILDS = {
  classic: (origin) => `<script src="${origin}/hybrid-stage.js"></script>`,
  module: (origin) => `<script type="module" src="${origin}/hybrid-stage.module.js"></script>`,
};

const policyFor = (cdn, workers) => ({
  'content-security-policy': `default-src 'self' blob: ${cdn}; script-src ${cdn} 'wasm-unsafe-eval'; worker-src ${workers}; require-trusted-types-for 'script'; trusted-types hybrid-stage`,
});

describe('compressed models, with the kit on another origin and a strict policy', () => {
  let browser, site, server, noWorkers, cdn;

  before(async () => {
    browser = await launchBrowser();
    cdn = await serve(DIST, { headers: { 'access-control-allow-origin': '*' } });
    const pages = Object.entries(BUILDS).map(([build, script]) => [
      `${build}.html`,
      `<!doctype html>${script(cdn.origin)}<hybrid-stage manual></hybrid-stage>`,
    ]);
    site = await makeSite(Object.fromEntries(pages), { withBuild: false });
    const mounts = { '/': site.folder, ...thirdPartyMounts() };
    server = await serve(mounts, { headers: policyFor(cdn.origin, 'blob:') });
    noWorkers = await serve(mounts, { headers: policyFor(cdn.origin, "'none'") });
  });

  after(() => Promise.all([browser?.close(), server?.close(), noWorkers?.close(), cdn?.close(), site?.remove()]));

  async function load(t, { origin }, build, model) {
    const opened = await openPage(browser, `${origin}/${build}.html`, { width: 320, height: 240 });
    t.after(() => opened.page.close());
    const loaded = await opened.page.$eval(
      'hybrid-stage',
      async (stage, src) => {
        const element = stage.appendChild(Object.assign(document.createElement('gltf-model'), { src }));
        await stage.settled;
        return element.loaded;
      },
      `/third-party/gltf/${model}`,
    );
    return { ...opened, loaded };
  }

  it('fails a model whose decoder is cut off, and does not wait for ever', async (t) => {
    const cut = '\0asm\x01\0\0\0\x01\x40';
    const broken = await makeSite({
      'classic.html': `<!doctype html>${BUILDS.classic('')}<hybrid-stage manual></hybrid-stage>`,
      'decoders/draco_decoder.wasm': cut,
      'decoders/basis_transcoder.wasm': cut,
    });
    const own = await serve({ '/': broken.folder, ...thirdPartyMounts() });
    t.after(() => Promise.all([own.close(), broken.remove()]));
    for (const model of ['BoxDraco/Box.gltf', 'BoxTexturedKTX2.glb']) {
      const { warnings } = await load(t, own, 'classic', model);
      assert.match(warnings.join(), /the decoder "\w+\.wasm" could not be loaded: it is cut off or damaged/);
    }
  });

  for (const build of Object.keys(BUILDS)) {
    for (const [model, decoders] of Object.entries(MODELS)) {
      it(`the ${build} build loads ${model}`, async (t) => {
        const { loaded, warnings, errors, requests } = await load(t, server, build, model);
        assert.deepEqual([...errors, ...warnings], []);
        assert.ok(loaded);
        const fetched = requests.filter((url) => url.includes('/decoders/')).sort();
        assert.deepEqual(
          fetched,
          decoders.map((file) => `${cdn.origin}/decoders/${file}`),
        );
      });
    }
  }

  it('says so where the policy forbids the workers of a decoder', async (t) => {
    const { loaded, warnings } = await load(t, noWorkers, 'module', 'BoxDraco/Box.gltf');
    assert.equal(loaded, false);
    assert.match(warnings.join(), /Box.gltf.*Draco data is read in a worker.*allow worker-src blob:/);
  });
});
