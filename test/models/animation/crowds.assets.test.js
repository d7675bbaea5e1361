import { expect } from '@open-wc/testing';
import { FLOOR } from '../../render/lighting.js';
import { stageOf } from '../../support/page.js';
import { crowdOf, expectSameWithOwnMeshes } from './crowds.js';

const CAMERA = '<stage-camera position="0 4 7" look-at="0 0.8 0"></stage-camera>';
const FILES = {
  'gltf/Fox': ['Walk', 'Run', 'Survey'],
  'gltf/FoxMeshopt': ['Walk', 'Run'],
  'gltf/RiggedFigure': ['0'],
  'gltf/AnimatedMorphCube': ['0'],
  'kenney/platformer/character': ['walk', 'jump', 'idle'],
};

describe('100 copies of a real file', () => {
  for (const [file, clips] of Object.entries(FILES)) {
    it(`${file} take one draw call and one for their shadows, and look as separate meshes do`, async () => {
      const stage = await stageOf(CAMERA + FLOOR + crowdOf(100, `/third-party/${file}.glb`, clips));
      stage.step(25);
      stage.draw();
      expect(stage.stats.drawCalls, 'with the sky and the floor').to.equal(4);
      expectSameWithOwnMeshes(stage);
    });
  }
});
