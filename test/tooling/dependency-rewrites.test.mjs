import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { rollup } from 'rollup';
import { buildName } from '../../scripts/build/build-name.mjs';
import { decoders } from '../../scripts/build/decoders.mjs';
import { litPolicy } from '../../scripts/build/lit-policy.mjs';
import { compressedWasm, downloadedWasm } from '../../scripts/build/rapier-wasm.mjs';
import { threeSource } from '../../scripts/build/three-source.mjs';

const RAPIER = '/node_modules/@dimforge/rapier3d-simd-compat/dist/rapier.mjs';

/** Bundles one module with the given path, whose code has nothing that a plugin looks for. */
function bundle(plugin, path) {
  const files = { name: 'files', resolveId: (id) => id, load: () => 'export const changed = true;' };
  return rollup({ input: path, plugins: [plugin, files] });
}

describe('a build step that rewrites a file', () => {
  it('fails when the file has moved', async () => {
    for (const plugin of [buildName(), decoders(), litPolicy(), compressedWasm(), downloadedWasm()])
      await assert.rejects(bundle(plugin, '/moved.js'), /No module matches/, plugin.name);
    await assert.rejects(bundle(threeSource(), '/node_modules/three/src/Three.js'), /No module matches.*ShaderChunk/);
  });

  it('fails when the code that it replaces has changed', async () => {
    await assert.rejects(bundle(decoders(), '/node_modules/three/DRACOLoader.js'), /three no longer names/);
    await assert.rejects(bundle(litPolicy(), '/node_modules/lit-html/lit-html.js'), /Lit no longer makes/);
    await assert.rejects(bundle(downloadedWasm(), RAPIER), /Rapier no longer inlines/);
  });
});
