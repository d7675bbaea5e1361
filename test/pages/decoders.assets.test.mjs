import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { DIST, launchBrowser, makeSite, openPage, serve, thirdPartyMounts } from './support/index.mjs';

/** The files that each model makes the kit fetch from dist/decoders. */
const MODELS = {
  'Box.glb': [],
  'FoxMeshopt.glb': [],
  'BoxDraco/Box.gltf': ['draco_decoder.wasm', 'draco_wasm_wrapper.js'],
  'BoxTexturedKTX2.glb': ['basis_transcoder.js', 'basis_transcoder.wasm'],
};

const BUILDS = {
  classic: (origin) => ({ url: `${origin}/hybrid-stage.js` }),
  module: (origin) => ({ url: `${origin}/hybrid-stage.module.js`, type: 'module' }),
};

describe('compressed models, with the kit on another origin', () => {
  let browser, site, server, cdn;

  before(async () => {
    browser = await launchBrowser();
    site = await makeSite({ 'index.html': '<!doctype html><body>' }, { withBuild: false });
    server = await serve({ '/': site.folder, ...thirdPartyMounts() });
    cdn = await serve(DIST, { headers: { 'access-control-allow-origin': '*' } });
  });

  after(() => Promise.all([browser?.close(), server?.close(), cdn?.close(), site?.remove()]));

  for (const [build, scriptAt] of Object.entries(BUILDS)) {
    for (const [model, decoders] of Object.entries(MODELS)) {
      it(`the ${build} build loads ${model}`, async (t) => {
        const { page, warnings, errors, requests } = await openPage(browser, server.origin, {
          width: 320,
          height: 240,
        });
        t.after(() => page.close());
        await page.addScriptTag(scriptAt(cdn.origin));
        const loaded = await page.evaluate(async (src) => {
          await customElements.whenDefined('hybrid-stage');
          document.body.innerHTML = `<hybrid-stage><gltf-model src="${src}"></gltf-model></hybrid-stage>`;
          const element = document.querySelector('gltf-model');
          await new Promise((resolve) => ['load', 'error'].forEach((type) => element.addEventListener(type, resolve)));
          return element.loaded;
        }, `/third-party/gltf/${model}`);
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
});
