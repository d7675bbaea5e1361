import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { Vector3 } from 'three';
import { solveFabrik, solveTwoBone } from '../../../src/features/animation/ik/solvers.js';
import { SCALE, frontOn } from '../../render/scenes.js';
import { demoStage, walkTo } from '../../support/demo.js';
import { byId, expectNear, expectWarnings, stageOf } from '../../support/page.js';
import { isRed, region } from '../../support/pixels.js';
import { FEET, HERO, drawnAt, heroAt } from './rigs.js';

const TENTACLE = '/demo/animation/tentacle.glb';

describe('<ik-chain>', () => {
  it('puts a hand, and what it holds, on a target, with the elbow toward the pole', async () => {
    const stage = await frontOn(`<scene-group id="goal" position="1 0.6 0.4"></scene-group>
      <gltf-model id="suit" src="${HERO}" position="0 -2 0" scale="2" clip="Idle" recolor="*: blue">
        <ik-chain id="arm" root="UpperArm.L" tip="Hand.L" target="goal" pole="0.5 5 0"></ik-chain>
        <mesh-shape bone="Hand.L" shape="sphere" size="0.3" color="red"></mesh-shape>
      </gltf-model>`);
    const { suit, arm, goal } = byId(stage);
    stage.step(10);
    const hash = stage.hash();
    expectNear(region(stage.capture(), isRed), [160 + SCALE, 90 - 0.6 * SCALE], 4);
    expectNear(drawnAt(suit, 'Hand.L'), [1, 0.6, 0.4], 1e-4);
    expect(drawnAt(suit, 'Forearm.L').y).to.be.above(0.9);
    arm.pole = '0.5 -5 0';
    expect(drawnAt(suit, 'Forearm.L').y).to.be.below(0.3);
    arm.weight = 0;
    expect(drawnAt(suit, 'Hand.L').y).to.be.below(-0.2);
    expect(stage.hash()).to.equal(hash);

    arm.weight = 1;
    const shoulder = drawnAt(suit, 'UpperArm.L');
    goal.position = { ...shoulder, x: 9 };
    expectNear(drawnAt(suit, 'Hand.L'), [shoulder.x + 0.96, shoulder.y, shoulder.z], 1e-4);
    arm.remove();
    expect(drawnAt(suit, 'Hand.L').y).to.be.below(-0.2);
  });

  it('bends every joint of a long chain with FABRIK, also in a mirrored model', async () => {
    const stage = await stageOf(`<gltf-model id="model" src="${TENTACLE}" scale="-1 1 1" rotation="0 40 0">
      <ik-chain id="chain" root="Link1" tip="Tip" target="0 1.2 0"></ik-chain></gltf-model>`);
    const { model, chain } = byId(stage);
    const bent = () => model.nodes.filter((name) => Math.abs(model.findNode(name).quaternion.w) < 0.9999).length;
    expectNear(drawnAt(model, 'Tip'), [0, 1.2, 0], 1e-3);
    expect(bent()).to.be.above(6);
    Object.assign(chain, { target: [1, 0.5, -1], solver: 'two-bone' });
    expectNear(drawnAt(model, 'Tip'), [1, 0.5, -1], 1e-4);
    expect(bent()).to.equal(2);
  });

  it('has solvers that keep every bone’s length and reach all that they can', () => {
    const point = fc.tuple(...[0, 1, 2].map(() => fc.integer({ min: -10, max: 10 }))).map((at) => new Vector3(...at));
    const bone = point.filter((way) => way.length() > 0).map((way) => way.normalize());
    const check = (bones, target, pole) => {
      target = target.clone().multiplyScalar(0.3);
      const joints = bones.reduce((all, way) => [...all, all.at(-1).clone().add(way)], [new Vector3()]);
      (bones.length === 2 ? solveTwoBone : solveFabrik)(joints, target, pole);
      bones.forEach((_, i) => expect(joints[i].distanceTo(joints[i + 1])).to.be.closeTo(1, 1e-6));
      expect(joints.at(-1).distanceTo(target)).to.be.closeTo(Math.max(0, target.length() - bones.length), 0.02);
    };
    fc.assert(fc.property(fc.array(bone, { minLength: 2, maxLength: 7 }), point, fc.option(point), check), {
      seed: 7,
      numRuns: 500,
    });
  });

  it('says so when it starts with neither target nor ground, but not when it lets a target go', async () => {
    const stage = await stageOf(`<gltf-model src="${HERO}">
      <ik-chain id="idle" tip="Hand.L"></ik-chain><ik-chain id="busy" tip="Hand.R" target="1 1 0"></ik-chain>${FEET}
    </gltf-model>`);
    stage.project([0, 0, 0]);
    byId(stage).busy.target = null;
    stage.project([0, 0, 0]);
    expectWarnings('<ik-chain id="idle">: it has nothing to reach; give it a target, or ground');
  });

  it('says what is wrong with its bones and its target', async () => {
    const stage = await stageOf(`<gltf-model src="${HERO}">
      <ik-chain root="Head" tip="Foot.L"></ik-chain><ik-chain></ik-chain><ik-chain tip="Hand.L" target="cup"></ik-chain>
    </gltf-model>`);
    stage.draw();
    expectWarnings(
      'root="Head": expected a bone above "Foot.L", which has "Hips", "Thigh.L", "Shin.L"',
      'tip: expected the name of the bone that reaches',
      'target="cup": no element has that id',
    );
  });
});

describe('<ik-chain ground>', () => {
  const heights = (suit, ...bones) => bones.map((bone) => drawnAt(suit, bone).y);

  async function standing(level, position) {
    const stage = await stageOf(`<ground-plane></ground-plane>${level}${heroAt(position, { inside: FEET })}`);
    stage.step(60);
    return { stage, ...byId(stage) };
  }

  it('stands each foot on its own stair, lowers the hips, and lets go in a jump', async () => {
    const { stage, hero, suit } = await standing(
      '<rigid-body type="fixed" position="0.95 0.15 0" size="2 0.3 2"></rigid-body>',
      '0 1.3 0',
    );
    expect(hero.position.y).to.be.closeTo(1.2, 0.01);
    const [left, right, hips] = heights(suit, 'Toe.L', 'Toe.R', 'Hips');
    expectNear({ x: left, y: right, z: hips }, [0.3, 0, 0.842], 0.01);
    expect(suit.bounds.min.y).to.be.closeTo(0, 0.01);
    expect(drawnAt(suit, 'Shin.L').z).to.be.above(0.2);

    const snapshot = stage.snapshot();
    hero.jump();
    stage.step(20);
    expect(heights(suit, 'Hips')[0] - hero.position.y).to.be.closeTo(-0.04, 0.03);
    stage.restore(snapshot);
    expect(heights(suit, 'Toe.L', 'Toe.R', 'Hips')).to.eql([left, right, hips]);
    for (const chain of suit.children) chain.ground = false;
    expect(heights(suit, 'Toe.R')[0]).to.be.closeTo(0.3, 0.01);
  });

  it('lays a foot along a slope', async () => {
    const { suit } = await standing(
      '<rigid-body type="fixed" shape="ramp" position="0 1 0" size="4 2 4"></rigid-body>',
      '0 2.1 0',
    );
    for (const toe of ['Toe.L', 'Toe.R'].map((bone) => drawnAt(suit, bone)))
      expect(toe.y).to.be.closeTo(1 - toe.z / 2, 0.01);
  });

  it('keeps The Terminal’s hero on its stairs, with hips that do not jolt', async () => {
    const stage = await demoStage('terminal');
    const { hero, suit } = byId(stage);
    const gaps = () =>
      ['Toe.L', 'Toe.R'].map((bone) => {
        const toe = drawnAt(suit, bone);
        return toe.y - stage.raycast({ ...toe, y: toe.y + 1 }, '0 -1 0', { ignore: hero }).point.y;
      });
    walkTo(stage, hero, -8.8, 4);
    const seen = [];
    walkTo(stage, hero, -8.8, -0.3, () => void seen.push({ gap: Math.min(...gaps()), hips: heights(suit, 'Hips')[0] }));
    expect(Math.min(...seen.map(({ gap }) => gap))).to.be.above(-0.02);
    expect(Math.max(...seen.slice(1).map(({ hips }, i) => Math.abs(hips - seen[i].hips)))).to.be.below(0.1);

    Object.assign(hero, { position: '-8.8 2.5 -0.25', rotation: '0 90 0' });
    stage.step(90);
    const [left, right] = heights(suit, 'Toe.L', 'Toe.R');
    expect(Math.abs(left - right)).to.be.closeTo(0.3, 0.01);
    for (const gap of gaps()) expect(gap).to.be.closeTo(0, 0.01);
  });
});
