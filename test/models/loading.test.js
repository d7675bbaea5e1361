import { expect } from '@open-wc/testing';
import { SCALE, frontOn, huesAt, imageOf, isLit } from '../render/scenes.js';
import { byId, expectWarnings, listen } from '../support/page.js';
import { isRed, region } from '../support/pixels.js';
import { addressOf, glb } from './gltf-files.js';

const RED = addressOf(glb());
const PLACEHOLDER = '<mesh-shape color="blue" size="2"></mesh-shape>';
const centre = (stage) => huesAt(stage, [0, 0, 0]);

describe('<gltf-model>', () => {
  it('shows its placeholder until the file arrives, and again when src is removed', async () => {
    const stage = await frontOn(`<gltf-model id="model">${PLACEHOLDER}</gltf-model>`);
    const { model } = byId(stage);
    const [events, bubbled] = [listen(model, 'load', 'error'), listen(stage, 'load')];
    model.setAttribute('src', RED);
    expect([centre(stage), model.loaded, model.bounds]).to.eql(['blue', false, null]);
    await stage.settled;
    expect(huesAt(stage, [0, 0, 0], [0.8, 0, 0])).to.equal('red black');
    expect([model.loaded, model.matches(':state(loaded)'), events.types, bubbled.length]).to.eql([
      true,
      true,
      ['load'],
      0,
    ]);
    model.removeAttribute('src');
    expect([centre(stage), model.loaded]).to.eql(['blue', false]);
  });

  it('may be removed while loading', async () => {
    const stage = await frontOn('<gltf-model id="model"></gltf-model>');
    const { model } = byId(stage);
    model.src = RED;
    stage.draw();
    model.remove();
    await stage.settled;
    expect(centre(stage)).to.equal('black');
    stage.append(model);
    await stage.settled;
    expect(centre(stage)).to.equal('red');
  });

  const edited = (change) => addressOf(glb([{}], change));

  it('shares one download and one batch among its copies, and frees them with the last', async () => {
    const stage = await frontOn('');
    stage.draw();
    const { geometries } = stage.stats;
    const src = addressOf(glb());
    const copy = (x) => `<gltf-model src="${src}" position="${x} 0 0"></gltf-model>`;
    stage.insertAdjacentHTML('beforeend', copy(-2));
    await stage.settled;
    stage.draw();
    const { drawCalls } = stage.stats;
    URL.revokeObjectURL(src);
    stage.insertAdjacentHTML('beforeend', copy(0) + copy(2));
    await stage.settled;
    stage.querySelector('gltf-model').remove();
    expect(huesAt(stage, [-2, 0, 0], [0, 0, 0], [2, 0, 0])).to.equal('black red red');
    expect(stage.stats).to.include({ drawCalls, geometries: geometries + 1 });
    for (const model of stage.querySelectorAll('gltf-model')) model.remove();
    expect(stage.stats).to.include({ geometries });
  });

  it('is drawn without an image that is missing, and says which', async () => {
    const src = edited((json) => {
      Object.assign(json, { images: [{ uri: '/test/models/none.png' }], textures: [{ source: 0 }] });
      json.materials[0].pbrMetallicRoughness.baseColorTexture = { index: 0 };
    });
    const stage = await frontOn(`<gltf-model src="${src}"></gltf-model>`);
    expectWarnings('none.png", which it needs, could not be loaded: the server answered 404');
    expect(centre(stage)).to.equal('red');
  });

  it("is not lit by its file's lights, also when it is drawn as a copy of its scene", async () => {
    const src = addressOf(
      glb([{}, { translation: [3, 0, 0] }], (json) => {
        json.meshes[1].primitives[0].mode = 3;
        json.extensionsUsed = ['KHR_lights_punctual'];
        json.extensions = { KHR_lights_punctual: { lights: [{ type: 'directional', intensity: 683 }] } };
        json.nodes[0].extensions = { KHR_lights_punctual: { light: 0 } };
      }),
    );
    const stage = await frontOn(`<gltf-model src="${src}"></gltf-model>`);
    expect(centre(stage)).to.equal('red');
  });

  it('draws and frees the lines in a file too', async () => {
    const stage = await frontOn('');
    stage.draw();
    const { geometries } = stage.stats;
    const src = addressOf(glb([{}, { translation: [3, 0, 0] }], (json) => (json.meshes[1].primitives[0].mode = 3)));
    stage.insertAdjacentHTML('beforeend', `<gltf-model src="${src}"></gltf-model>`);
    await stage.settled;
    expect(region(stage.capture(), isLit).right).to.be.closeTo(160 + 3.5 * SCALE, 2);
    stage.lastElementChild.remove();
    expect(stage.stats).to.include({ geometries });
  });
});

describe('src on a shape', () => {
  it('draws the shape until the model arrives, then fits that to size and tints it', async () => {
    const white = addressOf(glb([{ color: [1, 1, 1, 1], translation: [9, 9, 9] }]));
    const stage = await frontOn('<mesh-shape id="it" shape="sphere" size="4 2 1" color="red"></mesh-shape>');
    byId(stage).it.src = white;
    expect(huesAt(stage, [0, 0, 0], [1.9, 0.9, 0])).to.equal('red black');
    await stage.settled;
    expect(region(stage.capture(), isRed)).to.include({ x: 160, y: 90, count: 8 * SCALE ** 2 });
  });

  it("puts a texture upright by the model's own coordinates", async () => {
    const src = addressOf(glb([{ color: [1, 1, 1, 1] }]));
    const stage = await frontOn(
      `<mesh-shape src="${src}" size="2" texture="${imageOf(['red'], ['blue'])}"></mesh-shape>`,
    );
    expect(huesAt(stage, [0, 0.5, 0], [0, -0.5, 0])).to.equal('red blue');
  });
});
