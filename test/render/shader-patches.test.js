import { expect } from '@open-wc/testing';
import { MeshBasicMaterial, MeshStandardMaterial, ShaderLib } from 'three';
import { patchClusters } from '../../src/render/lights/cluster-shader.js';
import { makeFloor } from '../../src/render/materials/floor-material.js';
import { createMaterial } from '../../src/render/materials/materials.js';
import { useShading } from '../../src/render/materials/shader-patches.js';
import { replaceInShader } from '../../src/render/materials/shader-source.js';
import { GLOW } from '../../src/render/post/glow.js';
import { patchCascades } from '../../src/render/shadows/cascade-shader.js';

const PARAMS = { color: null, opacity: 1, texture: null, metalness: null, roughness: null, emissive: null };
const ONE = { x: 1, y: 1 };
const PARTS = [
  GLOW,
  { key: 'clusters', uniforms: {}, patch: patchClusters },
  { key: 'cascades', uniforms: {}, patch: (fragment) => patchCascades(fragment, '') },
];

/** Runs a material's hook on one of three's shaders, with the text `without` removed, and returns the fragment shader. */
function patched(material, { vertexShader, fragmentShader }, without = '') {
  const shader = {
    uniforms: {},
    vertexShader: vertexShader.replace(without, ''),
    fragmentShader: fragmentShader.replace(without, ''),
  };
  material.onBeforeCompile(shader);
  return shader.fragmentShader;
}

/** Two materials that have every patch between them. */
function litMaterials() {
  const glossy = createMaterial(new MeshStandardMaterial({ userData: { glossinessInAlpha: true } }), PARAMS, false);
  const floor = createMaterial(null, PARAMS, true);
  makeFloor(floor, { size: ONE, cells: ONE, tiles: ONE, checked: false, shadowsOnly: true });
  return { glossy, floor };
}

describe('shader patches', () => {
  afterEach(() => useShading(new Set()));

  it('replace the first anchor, and insert their code literally', () => {
    expect(replaceInShader('a b a', 'a', "$& $'")).to.equal("$& $' b a");
  });

  for (const [name, anchor] of [
    ['glossy', 'void main() {'],
    ['glossy', '#include <shadowmap_pars_fragment>'],
    ['glossy', '#include <lights_fragment_begin>'],
    ['glossy', '#include <premultiplied_alpha_fragment>'],
    ['glossy', '#include <roughnessmap_fragment>'],
    ['floor', '#include <uv_vertex>'],
    ['floor', '#include <color_fragment>'],
    ['floor', '#include <dithering_fragment>'],
  ]) {
    it(`find "${anchor}" in three's shader, and throw if it is missing`, () => {
      useShading(new Set(PARTS));
      const material = litMaterials()[name];
      expect(patched(material, ShaderLib.physical)).to.include('tentShadow');
      expect(() => patched(material, ShaderLib.physical, anchor)).to.throw(`it has no "${anchor}"`);
    });
  }

  it('give an unlit material the glow and no lighting code', () => {
    useShading(new Set(PARTS));
    const material = createMaterial(new MeshBasicMaterial(), PARAMS, false);
    expect(patched(material, ShaderLib.basic)).to.equal(GLOW.patch(ShaderLib.basic.fragmentShader));
  });
});
