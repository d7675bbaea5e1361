import { expect } from '@open-wc/testing';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { unsupportedIn } from '../../src/assets/gltf/gltf-extensions.js';
import { frontOn, huesAt, imageOf } from '../render/scenes.js';
import { expectWarnings, stageOf } from '../support/page.js';
import { colorAt, pixelAt } from '../support/pixels.js';
import { serve } from '../support/server.js';
import { addressOf, glb } from './gltf-files.js';

const GLOSSY = 'KHR_materials_pbrSpecularGlossiness';
const linear = (byte) => (byte > 10 ? ((byte / 255 + 0.055) / 1.055) ** 2.4 : byte / 255 / 12.92);

/** A cube with this material. Its textures are numbered as `images` are. */
function cubeOf(material, images = [], change = () => undefined) {
  return addressOf(
    glb([{}], (json) => {
      json.extensionsUsed = json.extensionsRequired = Object.keys(material.extensions ?? {});
      json.materials = [material];
      json.images = images.map((uri) => ({ uri }));
      json.textures = images.map((_, source) => ({ source }));
      change(json);
    }),
  );
}

const modelOf = (src, attributes = '') => `<gltf-model src="${src}" ${attributes}></gltf-model>`;

describe(GLOSSY, () => {
  const glossy = (fields, images) => cubeOf({ extensions: { [GLOSSY]: fields } }, images);
  const DULL = { specularFactor: [0.04, 0.04, 0.04], glossinessFactor: 0.2 };

  /** The front face of each, turned to catch the light. */
  async function coloursOf(...models) {
    const stage = await frontOn(
      `<stage-light type="sun" rotation="0 20 0"></stage-light>` +
        models.map((src, i) => modelOf(src, `position="${2 * i - 4} 0 0"`)).join(''),
    );
    const image = stage.capture();
    return models.map((_, i) => pixelAt(image, stage.project([2 * i - 4, 0, 0])));
  }
  const distance = (a, b) => Math.max(...a.map((value, i) => Math.abs(value - b[i])));

  it('gives the colour of the same material in metallic-roughness', async () => {
    const color = [0.8, 0.3, 0.05, 1];
    const twin = cubeOf({ pbrMetallicRoughness: { baseColorFactor: color, metallicFactor: 0, roughnessFactor: 0.8 } });
    const [converted, expected] = await coloursOf(glossy({ ...DULL, diffuseFactor: color }), twin);
    expect(distance(converted, expected), `${converted} against ${expected}`).to.be.at.most(2);
  });

  it('gives its diffuse texture', async () => {
    const src = glossy({ ...DULL, diffuseTexture: { index: 0 } }, [imageOf(['red'], ['blue'])]);
    expect(huesAt(await frontOn(modelOf(src, 'fit="2"')), [0, 0.5, 0], [0, -0.5, 0])).to.equal('red blue');
  });

  it("reads the specular colour from its texture's colour, and glossiness from its alpha", async () => {
    const black = { diffuseFactor: [0, 0, 0, 1] };
    const mapped = (alpha) =>
      glossy({ ...black, glossinessFactor: 0.8, specularGlossinessTexture: { index: 0 } }, [
        imageOf([`rgb(255 0 0 / ${alpha})`]),
      ]);
    const plain = (glossinessFactor) => glossy({ ...black, glossinessFactor, specularFactor: [1, 0, 0] });
    const [rough, roughTwin, smooth, smoothTwin] = await coloursOf(mapped(0.25), plain(0.2), mapped(1), plain(0.8));
    expect([distance(rough, roughTwin), distance(smooth, smoothTwin)].every((apart) => apart <= 2)).to.be.true;
    expect(distance(rough, smooth)).to.be.above(10);
    expect(rough[0]).to.be.above(3 * rough[1]);
  });
});

describe('KHR_materials_unlit', () => {
  const unlit = (pbrMetallicRoughness, ...rest) =>
    cubeOf({ pbrMetallicRoughness, extensions: { KHR_materials_unlit: {} } }, ...rest);

  for (const effects of ['', '<stage-effects bloom contact-shadows exposure="2"></stage-effects>']) {
    it(`is exact ${effects ? 'with' : 'without'} <stage-effects>, as a colour and as a texture`, async () => {
      const orange = unlit({ baseColorFactor: [...[255, 128, 0].map(linear), 1] });
      const painted = unlit({ baseColorTexture: { index: 0 } }, [imageOf(['rgb(20 200 250)'])]);
      const stage = await frontOn(effects + modelOf(orange) + modelOf(painted, 'position="3 0 0"'));
      expect([colorAt(stage, [0, 0, 0]), colorAt(stage, [3, 0, 0])]).to.eql([
        [255, 128, 0, 255],
        [20, 200, 250, 255],
      ]);
    });
  }

  it('works in a file that forgets to list it', async () => {
    const src = unlit({ baseColorFactor: [0, 1, 0, 1] }, [], (json) => (json.extensionsUsed = []));
    expect(colorAt(await frontOn(modelOf(src)), [0, 0, 0])).to.eql([0, 255, 0, 255]);
  });
});

describe('what the kit does not support in a model', () => {
  const primitiveOf = (json) => json.meshes[0].primitives[0];
  for (const [said, change] of Object.entries({
    'it requires ACME_paint, which the kit does not support': (json) => {
      json.extensionsUsed = json.extensionsRequired = ['ACME_paint'];
      json.materials[0].extensions = { ACME_paint: {} };
    },
    'it uses KHR_materials_variants and MSFT_lod, which': (json) => {
      json.nodes[0].extensions = { MSFT_lod: { ids: [] } };
      primitiveOf(json).extensions = { KHR_materials_variants: { mappings: [] } };
    },
    'it uses KHR_animation_pointer': (json) => {
      const target = {
        path: 'pointer',
        extensions: { KHR_animation_pointer: { pointer: '/materials/0/alphaCutoff' } },
      };
      json.animations = [{ channels: [{ sampler: 0, target }], samplers: [{ input: 0, output: 0 }] }];
    },
    'more than four bones for a vertex': (json) => (primitiveOf(json).attributes.JOINTS_1 = 0),
    'its morph targets change TEXCOORD_0': (json) => (primitiveOf(json).targets = [{ TEXCOORD_0: 2 }]),
    'a UV set past TEXCOORD_3': (json) => {
      Object.assign(json, { images: [{ uri: imageOf(['white']) }], textures: [{ source: 0 }] });
      json.materials[0].pbrMetallicRoughness.baseColorTexture = { index: 0, texCoord: 4 };
    },
  })) {
    it(`is one problem, and the rest is drawn: ${said}`, async () => {
      const stage = await frontOn(modelOf(addressOf(glb([{}], change))));
      expect(huesAt(stage, [0, 0, 0])).to.equal('red');
      expectWarnings(said);
    });
  }

  it('is named as the cause if the file cannot be read without it', async () => {
    const packed = glb([{}], (json) => {
      json.extensionsRequired = ['ACME_packing'];
      json.meshes[0].primitives[0].attributes = {};
    });
    await stageOf(modelOf(addressOf(packed)));
    expectWarnings('could not be loaded: it requires ACME_packing, which the kit does not support');
  });

  it('does not include metadata, extras, or an extension that is only listed', async () => {
    const noted = glb([{}], (json) => {
      json.extensionsUsed = ['KHR_materials_variants', 'KHR_xmp_json_ld'];
      json.extensions = { KHR_xmp_json_ld: { packets: [] } };
      json.nodes[0].extras = { extensions: { mine: true } };
    });
    expect((await stageOf(modelOf(addressOf(noted)))).problems).to.eql([]);
  });

  it("does not include any extension that three's loader has a plugin for", async () => {
    const { parser } = await new GLTFLoader().parseAsync(glb().buffer, '');
    const names = Object.keys(parser.plugins);
    expect(names).to.include('KHR_materials_sheen');
    expect(unsupportedIn({}, new Set(names))).to.eql([]);
  });
});

describe("under an app's own scheme", () => {
  /** A .gltf and its .bin. */
  function apart(change) {
    const file = glb([{ color: [1, 1, 1, 1] }], change);
    const end = 20 + new DataView(file.buffer).getUint32(12, true);
    return [new TextDecoder().decode(file.slice(20, end)), file.slice(end + 8)];
  }

  for (const root of ['capacitor://localhost/', 'tauri://localhost/']) {
    it(`${root}, a level finds its model, and that its .bin and its image`, async () => {
      const [gltf, bin] = apart((json) => {
        json.buffers[0].uri = 'old%20crate.bin';
        Object.assign(json, { images: [{ uri: '..\\paint\\blue.png' }], textures: [{ source: 0 }] });
        json.materials[0].pbrMetallicRoughness.baseColorTexture = { index: 0 };
      });
      const files = {
        'levels/one.html': modelOf('../art/props/crate.gltf?v=1/2'),
        'art/props/crate.gltf?v=1/2': Uint16Array.from(`\ufeff${gltf}`, (letter) => letter.charCodeAt(0)),
        'art/props/old crate.bin': bin,
        'art/paint/blue.png': await (await fetch(imageOf(['blue']))).blob(),
      };
      const stage = await frontOn(`<prefab-copy src="${serve(files, root).folder}levels/one.html"></prefab-copy>`);
      expect(huesAt(stage, [0, 0, 0])).to.equal('blue');
    });
  }
});
