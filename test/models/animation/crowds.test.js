import { expect } from '@open-wc/testing';
import { FLOOR } from '../../render/lighting.js';
import { frontOn, huesAt } from '../../render/scenes.js';
import { byId, stageOf } from '../../support/page.js';
import { crowdOf, expectSameWithOwnMeshes } from './crowds.js';
import { HERO, animated, slide } from './rigs.js';

const CAMERA = '<stage-camera position="0 3 7" look-at="0 0.8 0"></stage-camera>';

describe('copies of an animated model', () => {
  it('take at most 12 draw calls for 100, each at its own clip and time', async () => {
    const stage = await stageOf(FLOOR + crowdOf(100, HERO, ['Walk', 'Run', 'Idle']));
    stage.step(10);
    stage.draw();
    expect(stage.stats.drawCalls).to.be.at.most(12);
  });

  it('look as their own meshes do, through fades, colours, mirroring, removal and culling', async () => {
    const more = (i) => ['recolor="*: tomato"', 'scale="-1 1 1"', 'scale="1 1.5 0.7"'][i] ?? '';
    const stage = await stageOf(CAMERA + FLOOR + crowdOf(10, HERO, ['Walk', 'Run', 'Jump'], more));
    const models = [...stage.querySelectorAll('gltf-model')];
    stage.step(20);
    models[6].clip = 'Idle';
    stage.step(5);
    stage.draw();
    // With the poses held, these move the others to new slots.
    models[3].remove();
    models[4].hidden = true;
    models[5].position = [0, 0.8, 30];
    expectSameWithOwnMeshes(stage);
  });

  it('are drawn and picked where a clip has carried them, far from their bounds', async () => {
    const src = animated({ go: slide([0, 0, 0], [20, 0, 0]) });
    const stage = await frontOn(`
      <gltf-model id="near" src="${src}" clip="go" one-shot position="-20 0 0" recolor="*: red"></gltf-model>
      <gltf-model id="far" src="${src}" clip="go" one-shot position="-17 0 0" recolor="*: blue"></gltf-model>`);
    expect(huesAt(stage, [0, 0, 0], [3, 0, 0])).to.equal('black black');
    stage.step(70);
    expect(huesAt(stage, [0, 0, 0], [3, 0, 0])).to.equal('red blue');
    const { left, top } = stage.getBoundingClientRect();
    const picked = [0, 1.5, 3]
      .map((x) => stage.project([x, 0, 0]))
      .map(({ x, y }) => stage.pick(left + x, top + y)?.element.id);
    expect(picked).to.eql(['near', undefined, 'far']);
    expect(byId(stage).far.bounds.min.x).to.be.closeTo(2.5, 1e-4);
  });
});
