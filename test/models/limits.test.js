import { expect } from '@open-wc/testing';
import { decodedBytesOf } from '../../src/assets/images/image-size.js';
import { frontOn, huesAt, imageOf } from '../render/scenes.js';
import { expectWarnings, stageOf } from '../support/page.js';
import { addressOf, glb } from './gltf-files.js';
import { fetchedDuring, ktx2, pngHeader, textured } from './packed-files.js';

const edited = (change) => addressOf(glb([{}], change));
const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
/** An accessor with no view is that many zeros. */
const zeros = (json, count) => json.accessors.push({ componentType: 5126, type: 'VEC3', count }) - 1;
/** Makes the one mesh 12 MB. */
const fatten = (json) => (json.meshes[0].primitives[0].attributes = { POSITION: zeros(json, 1e6) });

describe('a small model file that unpacks to more than the limit', () => {
  for (const [how, address] of Object.entries({
    vertices: edited((json) => (json.accessors[0].count = 1e8)),
    'vertices beside a negative count': edited((json) => [1e8, -1e8].forEach((count) => zeros(json, count))),
    'a compressed view': edited((json) => {
      json.bufferViews[0].extensions = { EXT_meshopt_compression: { buffer: 0, count: 1e8, byteStride: 12 } };
    }),
    instances: edited((json) => {
      json.nodes[0].extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: zeros(json, 1e6) } } };
    }),
    'nodes that share a mesh': edited((json) => {
      fatten(json);
      json.nodes = [{ children: many(60, (i) => i + 1) }, ...many(60, () => ({ mesh: 0 }))];
    }),
    'scenes that share a node': edited((json) => {
      fatten(json);
      json.scenes = many(60, () => ({ nodes: [0] }));
    }),
    'morph targets that share their data': edited((json) => {
      const positions = fatten(json);
      json.meshes[0].primitives[0].targets = many(60, () => positions);
    }),
    'an image inside it': textured([pngHeader(30_000, 30_000)]),
    'images beside it': textured(many(9, () => addressOf(pngHeader(8192, 8192)))),
    'a KTX2 image': textured([ktx2(65_536, 65_536)], 'KHR_texture_basisu'),
  })) {
    it(`by ${how} is one problem, and the stage runs`, async () => {
      const stage = await stageOf(`<gltf-model src="${address}"></gltf-model>`);
      expectWarnings(/could not be loaded: it unpacks to \d+ MB, and the limit is (512|2048) MB/);
      expect([stage.firstElementChild.loaded, stage.step()]).to.eql([false, 1]);
    });
  }
});

describe("a model's checks", () => {
  it('let four textures of 4096 × 4096 through', async () => {
    const canvas = new OffscreenCanvas(4096, 4096);
    Object.assign(canvas.getContext('2d'), { fillStyle: 'blue' }).fillRect(0, 0, 4096, 4096);
    const png = await canvas.convertToBlob();
    const stage = await frontOn(`<gltf-model src="${textured(many(4, () => addressOf(png)))}"></gltf-model>`);
    expect(huesAt(stage, [0, 0, 0])).to.equal('blue');
  });

  it('let eight textures of 8192 × 8192 through to their decoder', async () => {
    const stage = await stageOf(`<gltf-model src="${textured(many(8, () => pngHeader(8192, 8192)))}"></gltf-model>`);
    expectWarnings('it is not an image');
    expect(stage.firstElementChild.loaded).to.be.true;
  });

  it('name a node that is inside itself', async () => {
    await stageOf(`<gltf-model src="${edited((json) => (json.nodes[0].children = [0]))}"></gltf-model>`);
    expectWarnings('node 0 is inside itself');
  });

  it('download an image once, and fetch no blob of their own, which a content policy may forbid', async () => {
    const png = new Uint8Array(await (await fetch(imageOf(['blue']))).arrayBuffer());
    const beside = addressOf(png);
    for (const [image, others] of [
      [beside, [beside]],
      [png, []],
    ]) {
      const src = textured([image]);
      let stage;
      const fetched = await fetchedDuring(async () => {
        stage = await frontOn(`<gltf-model src="${src}"></gltf-model>`);
      });
      expect(huesAt(stage, [0, 0, 0])).to.equal('blue');
      expect(fetched.filter((address) => address.startsWith('blob:'))).to.eql([src, ...others]);
    }
  });

  it('name an image that has a size and no pixels, and the model is drawn without it', async () => {
    const stage = await stageOf(`<gltf-model src="${textured([pngHeader(4, 4)])}"></gltf-model>`);
    expectWarnings('an image inside it could not be loaded: it is not an image');
    expect(stage.firstElementChild.loaded).to.be.true;
  });

  it('read the size of each kind of image that a browser writes', async () => {
    const canvas = new OffscreenCanvas(300, 70);
    const context = canvas.getContext('2d');
    for (const [type, quality, color] of [['png'], ['jpeg'], ['webp', 0.5, '#f008'], ['webp', 1], ['webp', 0.5]]) {
      context.reset();
      context.fillStyle = color ?? 'red';
      context.fillRect(0, 0, 300, 70);
      const file = await canvas.convertToBlob({ type: `image/${type}`, quality });
      expect(decodedBytesOf(await file.arrayBuffer()), `${type} ${quality}`).to.equal(300 * 70 * 4);
    }
  });

  it("give a stage the first 256 of a file's lights, and one problem", async () => {
    const src = edited((json) => {
      json.extensionsUsed = ['KHR_lights_punctual'];
      json.extensions = { KHR_lights_punctual: { lights: [{ type: 'point' }] } };
      json.nodes.push(...many(400, () => ({ extensions: { KHR_lights_punctual: { light: 0 } } })));
      json.scenes[0].nodes = many(401, Number);
    });
    const stage = await stageOf(`<gltf-model src="${src}" lights></gltf-model>`);
    stage.step();
    expectWarnings('a stage can have only 256 lights');
  });
});
