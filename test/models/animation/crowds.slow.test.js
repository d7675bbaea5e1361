import { expect } from '@open-wc/testing';
import { FLOOR, linksDuring } from '../../render/lighting.js';
import { nextTask, stageOf } from '../../support/page.js';
import { crowdOf, expectSameWithOwnMeshes } from './crowds.js';
import { FEET, HERO, animated } from './rigs.js';

const CAMERA = '<stage-camera position="0 3 7" look-at="0 0.8 0"></stage-camera>';
const HEROES = crowdOf(5, HERO, ['Walk', 'Run']);
const STEP = '<rigid-body type="fixed" size="9 0.3 0.3" position="0 0.1 0.2"></rigid-body>';

describe('a crowd looks as separate meshes do', () => {
  const pane = (x, viewport) =>
    `<stage-camera position="${x} 2 3" look-at="${x} 1 0" viewport="${viewport}"></stage-camera>`;
  const squash = [
    {
      path: 'scale',
      values: [
        [1, 1, 1],
        [2, 0.3, 1],
      ],
    },
    {
      node: 1,
      path: 'rotation',
      values: [
        [0, 0, 0, 1],
        [0, 1, 0, 0],
      ],
    },
  ];
  const scenes = {
    'with cascades and variance shadows': `${CAMERA}<stage-light shadows cascades shadow-filter="evsm"></stage-light>${HEROES}`,
    'with soft shadows': `${CAMERA}<stage-light shadows shadow-filter="pcss"></stage-light>${HEROES}`,
    'under clustered lamps and one that casts shadows': `${CAMERA}${HEROES}
      <stage-light type="point" shadows position="0 3 2"></stage-light>
      ${[-4, -3, -2, -1, 0, 1, 2, 3, 4].map((x) => `<stage-light type="point" position="${x} 1 1" intensity="1"></stage-light>`).join('')}`,
    'with IK and things on its bones':
      CAMERA + STEP + HEROES.replaceAll('</', `${FEET}<mesh-shape bone="Head" size="0.3"></mesh-shape></`),
    'in each pane of a split screen': pane(-3, '0 0 0.5 1') + pane(3, '0.5 0 0.5 1') + HEROES,
    'with a vertex shader': `${CAMERA}<stage-material id="wavy"><script type="x-shader/x-vertex">
      void vertex(inout Vertex v) { v.position.x += 0.2 * sin(8.0 * v.position.y); }</script></stage-material>
      ${crowdOf(5, HERO, ['Walk', 'Run'], () => 'material="#wavy"')}`,
    'when its nodes are squashed':
      CAMERA + crowdOf(5, animated({ squash }, [{}, { translation: [0, 1, 0] }]), ['squash']),
  };
  for (const [name, markup] of Object.entries(scenes)) {
    it(name, async () => {
      const stage = await stageOf(FLOOR + markup);
      stage.step(20);
      expectSameWithOwnMeshes(stage);
    });
  }

  it('at a generated level of detail', async () => {
    const stage = await stageOf(CAMERA + FLOOR + HEROES);
    stage.draw();
    const { triangles } = stage.stats;
    for (const model of stage.querySelectorAll('gltf-model')) {
      const levels = Object.assign(document.createElement('detail-levels'), { sizes: '0.9' });
      stage.appendChild(levels).append(model);
    }
    await stage.settled;
    stage.step(20);
    stage.draw();
    expect(stage.stats.triangles).to.be.below(triangles * 0.9);
    expectSameWithOwnMeshes(stage);
  });
});

describe('a crowd', () => {
  it('grows without compiling, draws no frame while it is still, and frees its textures', async () => {
    const stage = await stageOf(`${CAMERA}${FLOOR}<gltf-model src="${HERO}" hidden></gltf-model>`);
    stage.draw();
    const { textures } = stage.stats;
    const add = async (count) => {
      stage.insertAdjacentHTML('beforeend', crowdOf(count, HERO, ['Walk']));
      await stage.settled;
      return linksDuring(() => stage.draw());
    };
    await add(1);
    expect(await add(30)).to.equal(0);
    const models = [...stage.querySelectorAll('[clip]')];
    for (const model of models) model.speed = 0;
    stage.advance(0.5);
    const { frames } = stage.stats;
    stage.advance(0.5);
    expect(stage.stats.frames).to.equal(frames);
    for (const model of models) model.remove();
    await nextTask();
    stage.draw();
    expect(stage.stats.textures).to.equal(textures);
  });
});
