import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { ROOT, launchBrowser, openPage, serve } from './support/index.mjs';

const SCRIPTS = {
  classic: { url: '/dist/hybrid-stage.js' },
  module: { url: '/dist/hybrid-stage.module.js', type: 'module' },
};

describe('models in the builds', () => {
  let browser, server;
  before(async () => ([server, browser] = await Promise.all([serve(ROOT), launchBrowser()])));
  after(() => Promise.all([browser?.close(), server?.close()]));

  for (const [build, script] of Object.entries(SCRIPTS)) {
    it(`the ${build} build decodes, splits and simplifies in workers`, async () => {
      const { page, warnings, errors } = await openPage(browser, `${server.origin}/demo/`, { width: 320, height: 240 });
      await page.addScriptTag(script);
      const answers = await page.evaluate(async () => {
        const heard = new Set();
        globalThis.Worker = class extends Worker {
          constructor(...address) {
            super(...address);
            this.addEventListener(
              'message',
              ({ data }) => data && heard.add(data.error ?? data.output.constructor.name),
            );
          }
        };
        await customElements.whenDefined('hybrid-stage');
        document.body.innerHTML = `<hybrid-stage manual><rigid-body collider="convex-parts">
          <detail-levels><gltf-model src="models/tree.glb"></gltf-model></detail-levels></rigid-body></hybrid-stage>`;
        await document.querySelector('hybrid-stage').settled;
        return [...heard].sort();
      });
      await page.close();
      assert.deepEqual([...warnings, ...errors], []);
      // Hulls, indices, and unpacked bytes.
      assert.deepEqual(answers, ['Array', 'Uint32Array', 'Uint8Array']);
    });
  }
});
