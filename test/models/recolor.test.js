import { expect } from '@open-wc/testing';
import { frontOn, huesAt } from '../render/scenes.js';
import { byId, expectWarnings } from '../support/page.js';
import { colorAt } from '../support/pixels.js';
import { addressOf, glb } from './gltf-files.js';

const ship = addressOf(
  glb([
    { material: 'hull', translation: [0, 0.5, 0] },
    { material: 'maya:Trim 1', color: [0, 0, 1, 1], translation: [0, -0.5, 0] },
  ]),
);

/** The colours of the hull and the trim of the ship at `x`. */
function colorsAt(stage, x) {
  return huesAt(stage, [x, 0.5, 0], [x, -0.5, 0]).split(' ');
}

describe('<gltf-model recolor>', () => {
  it('replaces the colour of the named materials in one copy, and keeps all copies in the same batches', async () => {
    const stage = await frontOn(`<gltf-model src="${ship}" position="-3 0 0"></gltf-model>`);
    stage.draw();
    const { drawCalls } = stage.stats;
    stage.insertAdjacentHTML(
      'beforeend',
      `<gltf-model src="${ship}" position="-1 0 0" recolor="hull: lime"></gltf-model>
      <gltf-model src="${ship}" position="1 0 0" recolor=" HULL:rgb(0 0 255) ; maya:Trim 1: #f00;"></gltf-model>
      <gltf-model src="${ship}" position="3 0 0" recolor="hull: blue; *: lime"></gltf-model>`,
    );
    await stage.settled;
    expect([-3, -1, 1, 3].map((x) => colorsAt(stage, x).join())).to.eql([
      'red,blue',
      'green,blue',
      'blue,red',
      'blue,green',
    ]);
    expect(stage.stats.drawCalls).to.equal(drawCalls);
  });

  it('follows the property, leaves the hash alone, and is undone by a restart or by removing the attribute', async () => {
    const stage = await frontOn(`<gltf-model id="model" src="${ship}" recolor="hull: lime"></gltf-model>`);
    const { model } = byId(stage);
    const hash = stage.hash();
    expect(model.materials).to.eql(['hull', 'maya:Trim 1']);
    expect(model.recolor).to.eql({ hull: 'lime' });
    model.recolor = { 'maya:Trim 1': 'red' };
    expect(colorsAt(stage, 0)).to.eql(['red', 'red']);
    expect(stage.hash()).to.equal(hash);
    stage.restart();
    expect(colorsAt(stage, 0)).to.eql(['green', 'blue']);
    model.removeAttribute('recolor');
    expect(colorsAt(stage, 0)).to.eql(['red', 'blue']);
  });

  it('makes a material see-through with a colour that has alpha', async () => {
    const stage = await frontOn(`<gltf-model src="${ship}" recolor="hull: #f008"></gltf-model>`, 'background="lime"');
    const [red, green] = colorAt(stage, [0, 0.5, 0]);
    expect(Math.min(red, green)).to.be.above(80);
    expect(colorsAt(stage, 0)[1]).to.equal('blue');
  });

  it('lists the materials when one is unknown, and recolours the rest', async () => {
    const stage = await frontOn(`<gltf-model src="${ship}" recolor="hul: lime; maya:trim 1: lime"></gltf-model>`);
    expectWarnings('has no material "hul" (did you mean "hull"?); it has "hull", "maya:Trim 1".');
    expect(colorsAt(stage, 0)).to.eql(['red', 'green']);
  });

  it('says what it expects of a pair with no name or no colour', async () => {
    await frontOn(`<gltf-model recolor="lime"></gltf-model><gltf-model recolor="hull: limey"></gltf-model>`);
    expectWarnings('recolor="lime": expected pairs', 'recolor="hull: limey": expected pairs');
  });
});
