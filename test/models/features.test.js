import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  KHRLightsPunctual,
  KHRMeshQuantization,
} from '@gltf-transform/extensions';
import { expect } from '@open-wc/testing';
import { BoxGeometry, SphereGeometry } from 'three';
import { SCALE, frontOn, huesAt } from '../render/scenes.js';
import { byId, expectNear, expectWarnings } from '../support/page.js';
import { brightness, colorAt, isRed, region } from '../support/pixels.js';
import { addressOf, glb } from './gltf-files.js';
import { Draft, written } from './written-files.js';
import { tasksDuring } from './worker-tasks.js';

/** A model in a fixed body, seen from the front. */
async function shown(src, attributes = '') {
  const stage = await frontOn(
    `<rigid-body type="fixed"><gltf-model id="model" src="${src}" ${attributes}></gltf-model></rigid-body>`,
  );
  const isSolid = (x, y) => stage.raycast([x, y, 9], [0, 0, -1]) !== null;
  return { stage, model: byId(stage).model, isSolid };
}

describe('glTF features', () => {
  it('draws instances in one call, each in its place, and collides with each', async () => {
    const src = await written((draft) => {
      const copies = draft
        .createExtension(EXTMeshGPUInstancing)
        .createInstancedMesh()
        .setAttribute('TRANSLATION', draft.accessor('VEC3', Float32Array.of(-3, 0, 0, 0, 1, 0, 3, 0, 0)))
        .setAttribute('SCALE', draft.accessor('VEC3', Float32Array.of(1, 1, 1, 1, 1, 1, 1, 3, 1)));
      draft.add('red').node.setTranslation([0, -1, 0]).setExtension('EXT_mesh_gpu_instancing', copies);
    });
    const { stage, model, isSolid } = await shown(src);
    expect(huesAt(stage, [-3, -1, 0], [0, 0, 0], [0, -1, 0], [3, -2.3, 0])).to.equal('red red black red');
    expect([isSolid(-3, -1), isSolid(0, -1), isSolid(3, -2.3)]).to.eql([true, false, true]);
    expectNear(model.bounds.min, [-3.5, -2.5, -0.5]);
    const { drawCalls } = stage.stats;
    model.src = addressOf(glb());
    await stage.settled;
    stage.draw();
    expect(stage.stats.drawCalls).to.equal(drawCalls);
  });

  it('applies a sparse morph target at its default weight', async () => {
    const src = await written((draft) => {
      const { node, primitive } = draft.add('red');
      const lift = primitive
        .getAttribute('POSITION')
        .getArray()
        .map((y, i) => (i % 3 === 1 && y > 0 ? 4 : 0));
      const sparse = draft.accessor('VEC3', lift).setSparse(true);
      primitive.addTarget(draft.createPrimitiveTarget().setAttribute('POSITION', sparse));
      node.getMesh().setWeights([0.5]);
    });
    expect(await (await fetch(src)).text()).to.contain('"sparse"');
    const { stage, model, isSolid } = await shown(src);
    expect(region(stage.capture(), isRed)).to.include({ height: 3 * SCALE, width: SCALE });
    expectNear(model.bounds.max, [0.5, 2.5, 0.5]);
    expect(isSolid(0, 2.3)).to.equal(true);
  });

  it('replaces positions by sparse ones', async () => {
    // Vertex 0 takes the values of the first normal, (1, 0, 0).
    const sparse = { count: 1, indices: { bufferView: 1, componentType: 5121 }, values: { bufferView: 2 } };
    const bytes = glb([{}], (json) => {
      json.accessors[0].sparse = sparse;
      json.bufferViews.push({ buffer: 0, byteLength: 1 }, { buffer: 0, byteOffset: 36 * 12, byteLength: 12 });
    });
    const { model } = await shown(addressOf(bytes));
    expectNear(model.bounds.max, [1, 0.5, 0.5]);
  });

  it('draws, lights, collides with and breaks quantized meshes as it does plain ones', async () => {
    const src = await written((draft) => {
      draft.createExtension(KHRMeshQuantization).setRequired(true);
      draft.add('red', new SphereGeometry()).node.setTranslation([-2, 0, 0]);
      const { node, primitive } = draft.add('red', new SphereGeometry(0.5));
      node.setTranslation([2, 0, 0]).setScale([2, 2, 2]);
      for (const [name, Type, most] of [
        ['POSITION', Int16Array, 32767],
        ['NORMAL', Int8Array, 127],
      ]) {
        const accessor = primitive.getAttribute(name);
        accessor.setArray(Type.from(accessor.getArray(), (value) => Math.round(value * most))).setNormalized(true);
      }
    });
    const { stage, model, isSolid } = await shown(src);
    expectNear(model.bounds.max, [3, 1, 1], 1e-3);
    expect(colorAt(stage, [2.4, 0.4, 0])[0]).to.be.closeTo(colorAt(stage, [-1.6, 0.4, 0])[0], 4);
    expect([isSolid(2.9, 0.1), isSolid(3.1, 0.1)]).to.eql([true, false]);
    const whole = region(stage.capture(), isRed);
    const prop = Object.assign(document.createElement('destroyable-prop'), { innerColor: 'red' });
    model.parentElement.replaceWith(prop);
    prop.append(model);
    await stage.settled;
    prop.break();
    expect(region(stage.capture(), isRed).count).to.be.closeTo(whole.count, whole.count / 10);
    expect(stage.stats.debris).to.be.above(4);
  });

  describe('meshopt', () => {
    const packed = () => {
      const draft = new Draft();
      draft.createExtension(EXTMeshoptCompression).setRequired(true);
      draft.add('red', new SphereGeometry(2));
      return draft.bytes();
    };

    it('is decoded in a worker', async () => {
      const src = addressOf(await packed());
      const { result, tasks } = await tasksDuring(() => shown(src));
      expect(region(result.stage.capture(), isRed).width).to.be.closeTo(4 * SCALE, 2);
      expect(tasks.map(({ mode }) => mode)).to.include.members(['ATTRIBUTES', 'TRIANGLES']);
    });

    it('says when its data is damaged', async () => {
      const { model } = await shown(addressOf((await packed()).fill(0, -4000)));
      expectWarnings('could not be loaded: its meshopt data is damaged.');
      expect(model.loaded).to.equal(false);
    });
  });

  for (const [content, cause] of [
    [new Uint8Array(100), 'which it needs, is cut off: 100 of 1152 bytes'],
    ['<!doctype html><h1>Not found', 'which it needs, is an HTML page'],
  ]) {
    it(`names a .bin ${cause}`, async () => {
      const uri = addressOf(content);
      await shown(addressOf(glb([{}], (json) => (json.buffers[0].uri = uri))));
      expectWarnings(`"${uri}", ${cause}`);
    });
  }
});

describe('<gltf-model scene>', () => {
  const threeScenes = (usual) =>
    written((draft) => {
      const shared = draft.add('blue').node.setTranslation([0, 2, 0]);
      draft.add('red').node.setTranslation([-2, 0, 0]);
      draft
        .createScene('Night.001')
        .addChild(draft.node('green').setTranslation([2, 0, 0]))
        .addChild(shared);
      draft.createScene();
      draft.getRoot().setDefaultScene(draft.getRoot().listScenes()[usual]);
    });
  const hues = (stage) => huesAt(stage, [-2, 0, 0], [2, 0, 0], [0, 2, 0]);

  it('shows the default scene, or another by name or index, with its collider', async () => {
    const { stage, model, isSolid } = await shown(await threeScenes(1));
    expect([hues(stage), model.scenes]).to.eql(['black green blue', ['Day', 'Night.001', '']]);
    model.scene = 'day';
    expect([hues(stage), isSolid(-2, 0), isSolid(2, 0)]).to.eql(['red black blue', true, false]);
    model.scene = 1;
    expect([hues(stage), isSolid(-2, 0), model.materials]).to.eql(['black green blue', false, ['green', 'blue']]);
  });

  it('passes over an empty default, and lists the scenes when given a wrong one', async () => {
    const { stage, model } = await shown(await threeScenes(2), 'scene="Dya"');
    expectWarnings('scene="Dya": the file has no such scene (did you mean "Day"?); it has "Day", "Night.001", 2.');
    model.scene = '2';
    expect(hues(stage)).to.equal('red black blue');
    expectWarnings('that scene has no meshes');
  });
});

describe('<gltf-model lights>', () => {
  /** A white wall with a red lamp before its left, and a green spot that shines from its right toward (3, 1). */
  const lit = () =>
    written((draft) => {
      const lights = draft.createExtension(KHRLightsPunctual);
      const put = (type, color, at) => {
        const light = lights.createLight().setType(type).setColor(color).setIntensity(3);
        const node = draft.createNode().setTranslation(at).setExtension('KHR_lights_punctual', light);
        draft.scene.addChild(node);
        return { light, node };
      };
      draft.add('white', new BoxGeometry(10, 5, 0.01));
      put('point', [1, 0, 0], [-3, 0, 1]).light.setRange(3);
      const { light, node } = put('spot', [0, 1, 0], [3, 0, 1]);
      light.setOuterConeAngle(0.3);
      node.setRotation([Math.sin(Math.PI / 8), 0, 0, Math.cos(Math.PI / 8)]);
    });

  it("shines the file's lights, which follow the model and change nothing of the run", async () => {
    const { stage, model } = await shown(await lit());
    const [hash, day] = [stage.hash(), stage.snapshot()];
    expect(huesAt(stage, [-3, 0, 0], [3, 1, 0])).to.equal('grey grey');
    model.setAttribute('lights', '');
    expect(huesAt(stage, [-3, 0, 0], [3, 1, 0])).to.equal('red green');
    expect(brightness(colorAt(stage, [3, -1, 0]))).to.be.below(70);
    expect([stage.hash(), model.children.length]).to.eql([hash, 0]);
    model.rotation = '0 0 180';
    expect(huesAt(stage, [3, 0, 0], [-3, -1, 0])).to.equal('red green');
    stage.restore(day);
    model.lights = false;
    expect(huesAt(stage, [-3, 0, 0], [3, 1, 0])).to.equal('grey grey');
  });

  it('dims them by a number, keeps the lighting under fit, and removes them with the model', async () => {
    const { stage, model } = await shown(await lit(), 'lights="0.5"');
    const [half] = colorAt(stage, [-3, 0, 0]);
    model.fit = 5;
    expect(colorAt(stage, [-1.5, 0, 0])[0]).to.be.closeTo(half, 4);
    model.lights = true;
    expect(colorAt(stage, [-1.5, 0, 0])[0]).to.be.above(half + 20);
    model.remove();
    stage.querySelector('rigid-body').color = 'white';
    expect(brightness(colorAt(stage, [0, 0, 0]))).to.be.above(120);
  });
});
