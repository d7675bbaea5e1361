import { EXTMeshoptCompression } from '@gltf-transform/extensions';
import { expect } from '@open-wc/testing';
import { HERO, drawnAt } from '../models/animation/rigs.js';
import { addressOf, glb } from '../models/gltf-files.js';
import { dracoTriangle, fetchedDuring, ktx2, textured } from '../models/packed-files.js';
import { written } from '../models/written-files.js';
import { SCALE, frontOn, huesAt } from '../render/scenes.js';
import { byId, expectNear, expectWarnings, listen, mount, nextTask, stageOf } from '../support/page.js';
import { colorAt, isRed, region } from '../support/pixels.js';

const RED = addressOf(glb());
const GREEN = addressOf(glb([{ color: [0, 1, 0, 1] }]));
const PLACEHOLDER = '<mesh-shape color="blue" size="2"></mesh-shape>';
const centre = (stage) => huesAt(stage, [0, 0, 0]);
const edited = (change) => addressOf(glb([{}], change));

describe('hard cases: models', () => {
  it('one skinned file is used twice: one download, independent clips', async () => {
    const src = `${HERO}?twice`;
    let stage;
    const fetched = await fetchedDuring(async () => {
      stage = await stageOf(`<gltf-model src="${src}" clip="Run"></gltf-model>`.repeat(2));
    });
    expect(fetched.filter((address) => address.endsWith(src))).to.have.length(1);
    const [running, held] = stage.children;
    held.speed = 0;
    // The box is measured from the skinned vertices.
    const poseOf = (model) => [model.bounds, ...drawnAt(model, 'Foot.L')];
    const start = poseOf(held);
    expect(poseOf(running)).to.eql(start);
    stage.step(10);
    expect(poseOf(held)).to.eql(start);
    expect(running.bounds).not.to.eql(start[0]);
    held.clip = 'Idle';
    expect([running.currentClip, held.currentClip]).to.eql(['Run', 'Idle']);
  });

  it('src changes while loading: the last one wins, and nothing is said of the others', async () => {
    const stage = await frontOn('<gltf-model id="model"></gltf-model>');
    const { model } = byId(stage);
    const events = listen(model, 'load', 'error');
    for (model.src of [RED, '/test/models/none.glb', GREEN]) stage.draw();
    await stage.settled;
    await fetch('/test/models/none.glb');
    await nextTask();
    expect([centre(stage), events.types]).to.eql(['green', ['load']]);
  });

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
  ]) {
    it(`${what}: an error event and one problem, the placeholder stays, the stage starts`, async () => {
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

  const meshopt = (draft) => {
    draft.createExtension(EXTMeshoptCompression).setRequired(true);
    draft.add('red');
  };
  for (const [format, write] of Object.entries({
    Draco: dracoTriangle,
    meshopt: () => written(meshopt),
    KTX2: () => textured([ktx2()], 'KHR_texture_basisu'),
  })) {
    it(`${format} with no network loads from beside the script`, async () => {
      const src = await write();
      let stage;
      const fetched = await fetchedDuring(async () => {
        stage = await frontOn(`<gltf-model src="${src}"></gltf-model>`);
      });
      expect(centre(stage)).to.equal('red');
      expect(fetched.filter((address) => /^http/.test(address) && !address.startsWith(`${location.origin}/`))).to.eql(
        [],
      );
    });
  }

  it('nodes whose names have dots or spaces are found by the authored name', async () => {
    // three.js would give the first two one name, and the last two another.
    const names = ['Arm.L', 'ArmL', 'Left hand', 'Left_hand'];
    const src = addressOf(glb(names.map((name, x) => ({ name, translation: [x, 0, 0] }))));
    const riders = names.map((name) => `<scene-group bone="${name}"></scene-group>`).join('');
    const { firstElementChild: model } = await stageOf(`<gltf-model src="${src}">${riders}</gltf-model>`);
    expect(model.nodes).to.eql(names);
    expect(names.map((name) => model.findNode(name).position.x)).to.eql([0, 1, 2, 3]);
    expect([...model.children].map(({ worldPosition }) => worldPosition.x)).to.eql([0, 1, 2, 3]);
  });

  it('a model off its origin keeps its authored place, until fit centres and scales it', async () => {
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

  it('a fully metallic material is not black, nor is a mirrored node', async () => {
    const parts = [{}, { translation: [2, 0, 0], scale: [-1, 1, 1] }, { translation: [-2, 0, 0], metallic: 1 }];
    const stage = await frontOn(`<gltf-model id="model" src="${addressOf(glb(parts))}"></gltf-model>`);
    const [plain] = colorAt(stage, [0, 0, 0]);
    for (byId(stage).model.scale of ['1', '1 -1 1']) {
      expect(colorAt(stage, [2, 0, 0])[0]).to.be.closeTo(plain, 2);
      expect(colorAt(stage, [-2, 0, 0])[0]).to.be.above(plain * 0.8);
    }
  });
});
