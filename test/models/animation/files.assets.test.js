import { expect } from '@open-wc/testing';
import { AnimationMixer, Box3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { frontOn } from '../../render/scenes.js';
import { byId, expectNear, stageOf } from '../../support/page.js';
import { drawnAt, slipOf } from './rigs.js';

const FOX = '/third-party/gltf/Fox.glb';
const KENNEY = '/third-party/kenney/platformer/character.glb';
const PAWS = ['b_LeftFoot02_018', 'b_RightFoot02_022'];

async function character(src, attributes, inside = '', level = '') {
  const stage =
    await stageOf(`<ground-plane></ground-plane>${level}<character-body id="hero" position="0 0.7 0" size="0.8">
    <gltf-model id="model" src="${src}" position="0 -0.4 0" ${attributes}>${inside}</gltf-model></character-body>`);
  stage.step(40);
  return { stage, ...byId(stage) };
}

describe('the clips of real files', () => {
  const files = ['Fox', 'FoxMeshopt', 'RiggedFigure', 'RiggedSimple', 'AnimatedMorphCube'].map(
    (name) => `/third-party/gltf/${name}.glb`,
  );
  for (const src of [...files, KENNEY]) {
    it(`pose ${src} as three’s own mixer does, and change its picture`, async () => {
      const { scene, animations } = await new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).loadAsync(src);
      const stage = await frontOn(
        `<gltf-model id="model" src="${src}" fade="0" rotation="20 50 0" fit="4"></gltf-model>`,
      );
      const { model } = byId(stage);
      const rest = stage.capture().data;
      model.clip = animations.length - 1;
      await stage.settled;
      stage.step(37);
      expect(stage.capture().data.filter((byte, i) => Math.abs(byte - rest[i]) > 20).length).to.be.above(200);

      Object.assign(model, { fit: null, rotation: 0 });
      for (const [index, clip] of animations.entries()) {
        model.play(index);
        stage.step(5);
        const mixer = new AnimationMixer(scene);
        mixer.clipAction(clip).play();
        mixer.update(5 / 60);
        scene.updateMatrixWorld(true);
        const box = new Box3().setFromObject(scene, true);
        for (const end of ['min', 'max'])
          expectNear(model.bounds[end], [...box[end]], 1e-4 * box.min.distanceTo(box.max));
        mixer.stopAllAction();
      }
    });
  }

  for (const [src, attributes, expected] of [
    [FOX, 'scale="0.01"', ['Survey', 'Walk', 'Run', 'Run']],
    [KENNEY, '', ['idle', 'walk', 'walk', 'jump']],
  ]) {
    it(`are picked by a character that is ${src}`, async () => {
      const { stage, hero, model } = await character(src, attributes);
      const acts = [() => hero.move('0'), () => hero.move('0 0 0.8'), () => hero.move('0 0 5'), () => hero.jump()];
      const seen = acts.map((act) => {
        act();
        stage.step(10);
        return model.currentClip;
      });
      expect(seen).to.eql(expected);
    });
  }

  it('move the fox, which walks in place, at the pace of its paws', async () => {
    const { stage, hero, model } = await character(FOX, 'scale="0.01" clip="Walk" root-motion');
    const slip = slipOf(stage, model, PAWS, 85);
    // The clip's paws do not quite agree on a pace.
    expect(slip).to.be.below(0.25);
    expect(hero.velocity.z).to.be.above(0.4);
    model.clip = 'Survey';
    stage.step(30);
    expectNear(hero.velocity, [0, 0, 0]);
  });

  it('let the fox stand with its hind legs on a step', async () => {
    const legs = ['b_LeftFoot01_017', 'b_RightFoot01_021', 'b_LeftHand_011', 'b_RightHand_08'];
    const chains = legs.map((tip) => `<ik-chain tip="${tip}" ground></ik-chain>`).join('');
    const step = '<rigid-body type="fixed" position="0 0.05 -0.95" size="2 0.1 2"></rigid-body>';
    const [flat, raised] = [
      await character(FOX, 'scale="0.01"', chains),
      await character(FOX, 'scale="0.01"', chains, step),
    ];
    legs.forEach((leg, i) =>
      expect(drawnAt(raised.model, leg).y - drawnAt(flat.model, leg).y).to.be.closeTo(i < 2 ? 0.1 : 0, 0.01),
    );
  });
});
