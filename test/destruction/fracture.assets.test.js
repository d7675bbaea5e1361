import { expect } from '@open-wc/testing';
import { Fracture } from '../../src/features/destruction/fractures.js';
import { sizeOf } from '../../src/math/bounds.js';
import { pose } from '../../src/math/pose.js';
import { longestSide } from '../../src/math/vector.js';
import { runs } from '../fuzz/runs.js';
import { stageOf } from '../support/page.js';
import { innerOf, measure, measureShard, outerOf } from './solids.js';

const FILES = [
  'fractured/cube_fragments.glb',
  'gltf/AnimatedMorphCube.glb',
  'gltf/Box With Spaces/Box With Spaces.gltf',
  'gltf/Box.glb',
  'gltf/BoxDraco/Box.gltf',
  'gltf/BoxEmbedded.gltf',
  'gltf/BoxInterleaved.glb',
  'gltf/BoxTextured.glb',
  'gltf/BoxTexturedKTX2.glb',
  'gltf/Fox.glb',
  'gltf/FoxMeshopt.glb',
  'gltf/NegativeScaleTest.glb',
  'gltf/OrientationTest.glb',
  'gltf/RiggedFigure.glb',
  'gltf/RiggedSimple.glb',
  'gltf/TriangleWithoutIndices/TriangleWithoutIndices.gltf',
  'kenney/platformer/brick.glb',
  'kenney/platformer/character.glb',
  'kenney/platformer/coin.glb',
  'kenney/platformer/flag.glb',
  'kenney/platformer/platform.glb',
  'kenney/racing/track-bump.glb',
  'kenney/racing/vehicle-truck-green.glb',
  'kenney/space-kit/craft_miner.glb',
  'kenney/space-kit/craft_racer.glb',
  'kenney/space-kit/craft_speederD.glb',
];
const COUNTS = [12, 2, 12, 5, 12, 30];

describe('every real model', () => {
  for (const file of FILES) {
    it(`breaks into pieces that add up to it: ${file}`, async function () {
      this.timeout(runs(20_000));
      const stage = await stageOf(`<gltf-model src="/third-party/${file}"></gltf-model>`, 'hidden');
      const { model } = stage.firstElementChild.fittedModel;
      const whole = measure(
        ...model.meshes.map(({ points, indices }) =>
          [...indices].flatMap((i) => [...points.subarray(i * 3, i * 3 + 3)]),
        ),
      );
      const { min, max } = model.bounds;
      const slack = 1e-5 * longestSide(sizeOf(model.bounds));
      const inBounds =
        ({ centre }) =>
        (position) =>
          position.every((value, i) => {
            const axis = 'xyz'[i % 3];
            return value + centre[axis] > min[axis] - slack && value + centre[axis] < max[axis] + slack;
          });
      for (let seed = 1; seed <= runs(COUNTS.length); seed++) {
        const count = seed % 30 ? COUNTS[seed % COUNTS.length] : 200;
        const fracture = new Fracture({ model, count, seed, placed: pose() });
        const { shards } = fracture;
        const which = `seed ${seed}, ${count} cells`;
        expect(fracture.diagnostic, which).to.equal(null);
        expect(shards.length, which).to.be.within(0.9 * count, Math.max(4 * count, 32));
        expect(measure(...shards.flatMap(outerOf)).area / whole.area, which).to.be.closeTo(1, 1e-3);
        for (const shard of shards)
          expect([...outerOf(shard), ...innerOf(shard)].every(inBounds(shard)), which).to.equal(true);
        if (!/Box|cube|Fox/.test(file)) continue;
        const volume = shards.reduce((sum, shard) => sum + measureShard(shard).volume, 0);
        expect(volume / whole.volume, which).to.be.closeTo(1, 0.01);
      }
    });
  }
});
