// Needs a page of its own: it counts the shaders that are compiled for the first time.
import { expect } from '@open-wc/testing';
import { addressOf, glb } from '../models/gltf-files.js';
import { stageOf } from '../support/page.js';

const TEXTURE = 'texture="/demo/wrecking-yard/crate.svg"';
const PARTED = addressOf(glb([{ name: 'Door' }, { name: 'Door_cell.001' }, { name: 'Door_cell.002' }]));

let links = 0;
const { linkProgram } = WebGL2RenderingContext.prototype;
WebGL2RenderingContext.prototype.linkProgram = function (program) {
  links++;
  linkProgram.call(this, program);
};

/** Breaks the props one by one, and counts the shaders that this takes. */
function linksInPlay(stage) {
  for (let i = 0; i < 3; i++) stage.advance(1 / 60);
  const before = links;
  for (const prop of stage.querySelectorAll('destroyable-prop')) {
    prop.break();
    stage.advance(1 / 60);
  }
  expect(stage.stats.debris).to.be.above(10);
  expect(stage.stats.particles).to.be.above(10);
  return links - before;
}

describe('shaders', () => {
  it('are compiled before the first break and the first particle, also after the lights change', async () => {
    const stage = await stageOf(`<ground-plane></ground-plane>
      <destroyable-prop position="-4 0.5 0"></destroyable-prop>
      <destroyable-prop position="-2 0.5 0" ${TEXTURE}></destroyable-prop>
      <destroyable-prop position="0 0.5 0" src="${PARTED}"></destroyable-prop>
      <destroyable-prop position="2 0.5 0" src="${addressOf(glb())}"></destroyable-prop>
      <destroyable-prop position="4 0.5 0"><mesh-shape ${TEXTURE} metalness="1"></mesh-shape></destroyable-prop>
      <particle-emitter event="prop-break" origin="surface" erode></particle-emitter>
      <particle-emitter event="prop-break" rate="30" glow ${TEXTURE}></particle-emitter>`);
    stage.style.width = '80px';
    expect(linksInPlay(stage)).to.equal(0);
    expect(links, 'shaders seen to be linked').to.be.above(0);
    stage.restart();
    stage.insertAdjacentHTML('beforeend', '<stage-light type="spot" position="0 6 0" shadows></stage-light>');
    expect(linksInPlay(stage)).to.equal(0);
  });
});
