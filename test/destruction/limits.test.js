import { expect } from '@open-wc/testing';
import { SphereGeometry } from 'three';
import { Model, ModelMesh } from '../../src/assets/geometry/model.js';
import { Fracture } from '../../src/features/destruction/fractures.js';
import { pose } from '../../src/math/pose.js';
import { addressOf, glb } from '../models/gltf-files.js';
import { expectWarnings, stageOf } from '../support/page.js';

const CUBES = addressOf(
  glb(
    Array.from({ length: 300 }, (_, i) => ({ translation: [2 * i, 0, 0] })),
    (json) => json.nodes.forEach((node) => (node.mesh = 0)),
  ),
);

async function partsOf(attributes, inside = '') {
  const stage = await stageOf(`<destroyable-prop ${attributes}>${inside}</destroyable-prop>`);
  stage.firstElementChild.break();
  return stage.stats.debris;
}

describe('the limit of 256 pieces a prop', () => {
  it('holds for `pieces`', async () => {
    expect(await partsOf('pieces="257"')).to.equal(12);
    expectWarnings('pieces="257": expected a whole number from 1 to 256');
  });

  it('holds for ready-made parts', async () => {
    expect(await partsOf(`src="${CUBES}" parts="*" collider="box"`)).to.equal(256);
    expectWarnings('the model has 300 parts, and the limit is 256');
  });

  it('holds for a model of many solids, which gives up to four times `pieces`, or 32', async () => {
    for (const [pieces, parts] of [
      [1, 32],
      [12, 48],
    ])
      expect(await partsOf(`src="${CUBES}" pieces="${pieces}" collider="box"`)).to.equal(parts);
  });

  it('holds for many shapes inside it', async () => {
    expect(await partsOf('', '<mesh-shape></mesh-shape>'.repeat(300))).to.equal(256);
    expectWarnings('it breaks into more than 256 pieces');
  });

  it('is lower for a shape with many triangles', () => {
    const messageFor = (sides) => {
      const model = new Model([ModelMesh.of(new SphereGeometry(1, sides, sides / 2))]);
      return new Fracture({ model, count: 256, seed: 1, placed: pose() }).diagnostic?.text;
    };
    expect(messageFor(64)).to.equal(undefined);
    expect(messageFor(200)).to.contain('too many meshes or triangles for that many; using 50.');
  });
});
