// Needs a page of its own: it counts the shaders that are compiled for the first time.
import { expect } from '@open-wc/testing';
import { pageRenderer } from '../../src/render/renderer/page-renderer.js';
import { addressOf, glb } from '../models/gltf-files.js';
import { imageOf } from '../render/scenes.js';
import { nextTask, stageOf } from '../support/page.js';

const SET = '<ground-plane></ground-plane><stage-camera position="0 3 6" look-at="0 0 0"></stage-camera>';
const IMAGE = imageOf(['red', 'blue']);
const UNLIT = glb([{}], (json) => {
  json.extensionsUsed = ['KHR_materials_unlit'];
  json.materials[0].extensions = { KHR_materials_unlit: {} };
});
const MORPHING = glb([{}], (json) => (json.meshes[0].primitives[0].targets = [{ POSITION: 0 }]));

const THINGS = {
  'a body and a character':
    '<rigid-body position="2 1 0"></rigid-body><character-body position="0 1 0"></character-body>',
  'a textured shape': `<mesh-shape shape="sphere" texture="${IMAGE}"></mesh-shape>`,
  'a flat shape': '<mesh-shape shape="disc" position="0 1 0"></mesh-shape>',
  'a see-through colour': '<mesh-shape color="#f008"></mesh-shape>',
  'a shape that fades': `<mesh-shape texture="${IMAGE}">
    <pose-tween to-opacity="0" duration="0.1" autoplay></pose-tween></mesh-shape>`,
  'an opacity that is a parameter': '<mesh-shape shape="plane" position="0 1 0" opacity="{alpha}"></mesh-shape>',
  'a model': `<gltf-model src="${addressOf(UNLIT)}"></gltf-model>`,
  'a model with morphs': `<gltf-model src="${addressOf(MORPHING)}"></gltf-model>`,
  'an animated figure': '<gltf-model src="/demo/terminal/hero.glb" clip="Walk"></gltf-model>',
  'a sprite in the scene': `<flat-sprite in-scene shadows src="${IMAGE}" position="0 1 0"></flat-sprite>`,
};

/** The page keeps its compiled shaders until it loses its context. */
async function forgetShaders() {
  const { three } = pageRenderer();
  const next = (type) => new Promise((resolve) => three.domElement.addEventListener(type, resolve, { once: true }));
  three.forceContextLoss();
  await next('webglcontextlost');
  await nextTask();
  three.forceContextRestore();
  await next('webglcontextrestored');
}

/** How many shaders are compiled while `act` runs. */
function compiledBy(act) {
  const context = pageRenderer().three.getContext();
  let count = 0;
  context.linkProgram = (program) => {
    count++;
    WebGL2RenderingContext.prototype.linkProgram.call(context, program);
  };
  try {
    act();
  } finally {
    delete context.linkProgram;
  }
  return count;
}

describe("a template's content", () => {
  for (const [what, markup] of Object.entries(THINGS)) {
    it(`has its shaders compiled before it is first spawned: ${what}`, async () => {
      await forgetShaders();
      (await stageOf(SET)).draw();
      const stage = await stageOf(`${SET}<template id="thing">${markup}</template>`);
      expect(
        compiledBy(() => stage.draw()),
        'with the first picture',
      ).to.be.above(0);
      stage.step(5);
      const empty = stage.capture().data;
      const inPlay = compiledBy(() => {
        stage.spawn('#thing', { 'data-alpha': 0.6 });
        for (let i = 0; i < 3; i++) {
          stage.step();
          stage.draw();
        }
      });
      expect(inPlay, 'in play').to.equal(0);
      expect(stage.capture().data.some((value, i) => value !== empty[i])).to.equal(true);
    });
  }

  it('paints no pixel, costs no draw call after the first picture, and is freed with the template', async () => {
    const bare = await stageOf(SET);
    const picture = bare.capture().data;
    const { drawCalls, geometries, textures } = bare.stats;
    bare.remove();
    await nextTask();
    const stage = await stageOf(`${SET}<template>${Object.values(THINGS).join('')}</template>`);
    expect(stage.capture().data.every((value, i) => value === picture[i])).to.equal(true);
    stage.capture();
    expect(stage.stats.drawCalls).to.equal(drawCalls);
    stage.querySelector('template').remove();
    stage.step();
    stage.capture();
    expect(stage.stats).to.include({ geometries, textures });
  });
});
