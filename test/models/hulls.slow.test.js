import { expect } from '@open-wc/testing';
import { ConeGeometry, CylinderGeometry, SphereGeometry, TorusKnotGeometry } from 'three';
import { coarsened, resolutionFor } from '../../src/physics/rapier/hulls/coarse-triangles.js';
import { hullsOf } from '../../src/physics/rapier/hulls/hulls.js';
import { byId, nextTask, stageOf } from '../support/page.js';
import { addressOf, glb } from './gltf-files.js';
import { tasksDuring } from './worker-tasks.js';
import { written } from './written-files.js';

/** Two posts with a gap between them, at an address of its own, so that nothing is known about it yet. */
const gate = () => addressOf(glb([{ translation: [-1, 0, 0] }, { translation: [1, 0, 0] }]));
const body = (src, attributes = '') =>
  `<rigid-body id="it" src="${src}" collider="convex-parts" ${attributes}></rigid-body>`;
const isSolid = (stage, x) => stage.raycast([x, 9, 0], [0, -1, 0]) !== null;

/** Counts the splits that the page's own thread makes. */
async function splitsDuring(action) {
  const { ColliderDesc } = await import('@dimforge/rapier3d-simd-compat');
  const { convexDecomposition } = ColliderDesc;
  let onPage = 0;
  ColliderDesc.convexDecomposition = (...triangles) => (onPage++, convexDecomposition(...triangles));
  const { result, tasks } = await tasksDuring(action).finally(() =>
    Object.assign(ColliderDesc, { convexDecomposition }),
  );
  return { stage: result, splits: { onPage, inWorker: tasks.filter(({ triangles }) => triangles).length } };
}

describe('convex parts', () => {
  it('are made in a worker while the stage loads, once for every scale', async () => {
    const src = gate();
    const { stage, splits } = await splitsDuring(() =>
      stageOf(body(src) + body(src, 'scale="-2 1 1" position="10 0 0"')),
    );
    expect(splits).to.eql({ onPage: 0, inWorker: 1 });
    expect([0, 1.3, 10.7, 12.7].map((x) => isSolid(stage, x))).to.eql([false, true, false, true]);
  });

  it('are made ahead for a template', async () => {
    const { splits } = await splitsDuring(async () => {
      const stage = await stageOf(`<template id="gate">${body(gate())}</template>`);
      stage.spawn('#gate');
      expect([stage.step(), isSolid(stage, 0), isSolid(stage, 1)]).to.eql([1, false, true]);
    });
    expect(splits).to.eql({ onPage: 0, inWorker: 1 });
  });

  it('are made in a worker for a stage that runs by its own clock, which waits', async () => {
    const src = gate();
    const stage = await stageOf(body(src).replace('convex-parts', 'box'));
    const { splits } = await splitsDuring(async () => {
      Object.assign(stage, { manual: false, paused: true });
      byId(stage).it.collider = 'convex-parts';
      expect(stage.step()).to.equal(0);
      await nextTask();
      await stage.settled;
    });
    expect(splits).to.eql({ onPage: 0, inWorker: 1 });
    expect([stage.step(), isSolid(stage, 0), isSolid(stage, 1)]).to.eql([1, false, true]);
  });

  it("are made at once for a manual stage, and give the same run as a worker's", async () => {
    const thrown = 'position="0 2 0" spin="0 40 200"';
    const ahead = await stageOf(`<ground-plane></ground-plane>${body(gate(), thrown)}`);
    const { stage, splits } = await splitsDuring(async () => {
      const src = gate();
      const running = await stageOf(
        `<ground-plane></ground-plane><template>${body(src).replace('convex-parts', 'box')}</template>`,
      );
      running.insertAdjacentHTML('beforeend', body(src, thrown));
      expect([running.step(90), ahead.step(90)]).to.eql([90, 90]);
      return running;
    });
    expect(splits).to.eql({ onPage: 1, inWorker: 0 });
    expect(byId(stage).it.position).to.eql(byId(ahead).it.position);
  });
});

describe('the hull of a large model', () => {
  const knot = new TorusKnotGeometry(1, 0.3, 200, 20);

  it('is made once, in a worker, and each copy starts from its corners', async () => {
    const src = await written((draft) => draft.add('red', knot));
    const { ColliderDesc } = await import('@dimforge/rapier3d-simd-compat');
    const { convexHull } = ColliderDesc;
    const counts = [];
    ColliderDesc.convexHull = (points) => (counts.push(points.length / 3), convexHull(points));
    const { result: stage, tasks } = await tasksDuring(async () => {
      const running = await stageOf(`<template id="knot"><rigid-body src="${src}"></rigid-body></template>`);
      running.spawn('#knot');
      running.spawn('#knot', { position: '10 0 0', scale: '1 2 1' });
      running.step();
      return running;
    }).finally(() => Object.assign(ColliderDesc, { convexHull }));
    expect(tasks.map(({ kind }) => kind)).to.eql(['hull']);
    expect(counts).to.have.length(2);
    for (const count of counts) expect(count).to.be.below(knot.attributes.position.count / 4);
    const [low, high] = [0, 10].map((x) => stage.raycast([x, 9, 0], [0, -1, 0]).point.y);
    expect(low).to.be.within(1, 1.8);
    expect(high).to.be.closeTo(low * 2, 0.02);
  });
});

describe('hulls of very round models', () => {
  const trianglesOf = ({ attributes, index }) => [attributes.position.array, Uint32Array.from(index.array)];

  for (const [name, kind, geometry, volume] of [
    ['a cylinder of 20,000 sides', 'hull', () => new CylinderGeometry(1, 1, 1, 20_000), Math.PI],
    ['a cylinder of 256 sides', 'hull', () => new CylinderGeometry(1, 1, 1, 256), Math.PI],
    ['a ball of 40,000 triangles', 'hull', () => new SphereGeometry(1, 200, 100), (4 / 3) * Math.PI],
    [
      'a slanted rod',
      'hull',
      () => new SphereGeometry(1, 60, 30).scale(0.02, 5, 0.02).rotateX(0.5),
      (4 / 3) * Math.PI * 0.002,
    ],
    ['a cone of 20,000 sides', 'convex-parts', () => new ConeGeometry(1, 1, 20_000), Math.PI / 3],
    ['a cylinder of 240 sides', 'convex-parts', () => new CylinderGeometry(1, 1, 1, 240), Math.PI],
  ]) {
    it(`give ${name} a ${kind} collider of few points and the right volume`, async () => {
      const rapier = await import('@dimforge/rapier3d-simd-compat');
      await rapier.init();
      const world = new rapier.World({ x: 0, y: 0, z: 0 });
      let total = 0;
      for (const { points, indices } of hullsOf(rapier, kind, trianglesOf(geometry()))) {
        expect(points.length / 3).to.be.at.most(512);
        total += world.createCollider(rapier.ColliderDesc.convexMesh(points, indices)).volume();
      }
      world.free();
      expect(total / volume).to.be.closeTo(1, 0.02);
    });
  }

  it('are split at full resolution, unless they have thousands of long slanted triangles', () => {
    const ball = coarsened(trianglesOf(new SphereGeometry(1, 300, 150)));
    expect(ball[1].length / 3).to.be.within(10_000, 40_000);
    expect(resolutionFor(ball)).to.equal(64);
    expect(resolutionFor(trianglesOf(new CylinderGeometry(1, 1, 5, 700).rotateX(0.7).rotateY(0.7)))).to.be.below(64);
  });
});
