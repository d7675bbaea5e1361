import { expect } from '@open-wc/testing';
import { SCALE, frontOn, huesAt, imageOf, isLit } from '../render/scenes.js';
import { byId, expectNear, expectWarnings, listen, mount, nextTask } from '../support/page.js';
import { colorAt, isRed, region } from '../support/pixels.js';
import { addressOf, glb } from './gltf-files.js';

const RED = addressOf(glb());
const GREEN = addressOf(glb([{ color: [0, 1, 0, 1] }]));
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

  it('ends with the last src when that changes while loading, and says nothing of the others', async () => {
    const stage = await frontOn('<gltf-model id="model"></gltf-model>');
    const { model } = byId(stage);
    const events = listen(model, 'load', 'error');
    for (model.src of [RED, '/test/models/none.glb', GREEN]) stage.draw();
    await stage.settled;
    await fetch('/test/models/none.glb');
    await nextTask();
    expect([centre(stage), events.types]).to.eql(['green', ['load']]);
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
  for (const [what, address, cause] of [
    ['a 404', '/test/models/none.glb', 'the server answered 404'],
    ['an HTML page', addressOf('\n<!DOCTYPE html><title>Not found</title>'), 'it is an HTML page, not a glTF file'],
    ['a cut-off .glb', addressOf(glb().slice(0, 700)), 'it is cut off: 700 of'],
    ['a .glb cut off in its header', addressOf(glb().slice(0, 7)), 'it is cut off'],
    ['a cut-off .gltf', addressOf('{"asset": {"version": "2.0"}, "sce'), 'its JSON is cut off or damaged'],
    ['an empty file', addressOf(''), 'the file is empty'],
    ['another format', addressOf('v 0 0 0\nv 1 0 0'), 'it is not a glTF file'],
    ['a Git LFS pointer', addressOf('version https://git-lfs.github.com/spec/v1\n'), 'Git LFS pointer'],
    ['glTF 1', addressOf('{"asset": {"version": "1.0"}}'), 'glTF versions >=2.0'],
    ['a file with no meshes', edited((json) => delete json.nodes[0].mesh), 'its scene has no meshes'],
    [
      'a missing buffer',
      edited((json) => (json.buffers[0].uri = '/test/models/none.bin')),
      'none.bin", which it needs',
    ],
    ['a node that is not there', edited((json) => json.scenes[0].nodes.push(7)), 'it is damaged'],
    ['too large a file', edited((json) => (json.accessors[0].count = 1e8)), 'the limit is 256 MB'],
  ]) {
    it(`keeps its placeholder for ${what}, with an error event, one problem and a stage that starts`, async () => {
      const stage = mount(`<hybrid-stage manual quality="low"><rigid-body>
        <gltf-model id="model" src="${address}">${PLACEHOLDER}</gltf-model></rigid-body></hybrid-stage>`).firstElementChild;
      const events = listen(byId(stage).model, 'load', 'error');
      await stage.ready;
      expectWarnings(cause);
      expect(events.types).to.eql(['error']);
      expect(events.details[0].message).to.contain(cause);
      expect(stage.step()).to.equal(1);
      expect(centre(stage)).to.equal('blue');
      expect(stage.raycast([5, 0, 0], [-1, 0, 0]).distance).to.be.closeTo(4, 0.01);
    });
  }

  it('keeps its authored place, until fit centres and scales it', async () => {
    const src = addressOf(glb([{ translation: [3, 1, 0], scale: [2, 1, 1] }]));
    const stage = await frontOn(`<gltf-model id="model" src="${src}" position="-1 0 0"></gltf-model>`);
    const { model } = byId(stage);
    expect(region(stage.capture(), isRed)).to.include({ x: 160 + 2 * SCALE, y: 90 - SCALE, width: 2 * SCALE });
    expectNear(model.bounds.min, [1, 0.5, -0.5]);
    Object.assign(model, { fit: 4, rotation: '0 0 90' });
    expect(region(stage.capture(), isRed)).to.include({ x: 160 - SCALE, y: 90, width: 2 * SCALE, height: 4 * SCALE });
    expectNear(model.bounds.min, [-2, -2, -1]);
    expectNear(model.bounds.max, [0, 2, 1]);
  });

  it('lights mirrored nodes from outside, and fully metallic ones well', async () => {
    const parts = [{}, { translation: [2, 0, 0], scale: [-1, 1, 1] }, { translation: [-2, 0, 0], metallic: 1 }];
    const stage = await frontOn(`<gltf-model id="model" src="${addressOf(glb(parts))}"></gltf-model>`);
    const [plain] = colorAt(stage, [0, 0, 0]);
    for (byId(stage).model.scale of ['1', '1 -1 1']) {
      expect(colorAt(stage, [2, 0, 0])[0]).to.be.closeTo(plain, 2);
      expect(colorAt(stage, [-2, 0, 0])[0]).to.be.above(plain * 0.8);
    }
  });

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
    expectWarnings("THREE.GLTFLoader: Couldn't load texture", 'none.png", which it needs, could not be loaded');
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
