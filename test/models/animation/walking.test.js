import { expect } from '@open-wc/testing';
import { gaitClips } from '../../../src/features/animation/locomotion/gaits.js';
import { byId, expectNear, expectWarnings, mount, stageOf, stepUntil } from '../../support/page.js';
import { HERO, animated, drawnAt, heroAt, holdDownloads, middleOf, slide, slipOf } from './rigs.js';

const GROUND = '<ground-plane></ground-plane>';
const TOES = ['Toe.L', 'Toe.R'];

async function walking(options, rest = '') {
  const stage = await stageOf(GROUND + heroAt('0 0.9 0', options) + rest);
  stage.step(5);
  return { stage, ...byId(stage) };
}

describe('a character’s gaits', () => {
  it('follow how it moves', async () => {
    const { stage, hero, suit } = await walking();
    const seen = [suit.currentClip];
    stage.addEventListener('step', () => seen.at(-1) === suit.currentClip || seen.push(suit.currentClip));
    for (const act of [() => hero.move('0 0 1'), () => hero.move('0 0 5'), () => hero.jump(), () => hero.move('0')]) {
      act();
      stage.step(70);
    }
    suit.play('Wave');
    stage.step(120);
    expect(seen).to.eql(['Idle', 'Walk', 'Run', 'Jump', 'Fall', 'Run', 'Idle', 'Wave', 'Idle']);
    suit.gaits = 'idle: Use';
    stage.step();
    expect(suit.currentClip).to.equal('Use');
    suit.gaits = 'none';
    stage.step();
    expect(suit.currentClip).to.equal(null);
  });

  it('show air jumps, dashes and knock-backs, with the nearest clip where the file has none', async () => {
    const { stage, hero, suit } = await walking({ body: 'air-jumps="2"' });
    const after = (act, steps = 3) => (act(), stage.step(steps), suit.currentClip);
    expect([after(() => hero.dash(9)), after(() => hero.dash(-9))]).to.eql(['Run', 'Fall']);
    stage.step(20);
    for (let jumps = 0; jumps < 3; jumps++) {
      expect(after(() => hero.jump(), 12)).to.equal('Jump');
      expect(suit.clipTime).to.be.closeTo(11 / 60, 1e-6);
    }
    stepUntil(stage, () => hero.grounded);
    suit.gaits = 'air-jump: Wave; dash: Use; knock-back: Walk';
    const moves = [() => hero.jump(), () => hero.jump(), () => hero.dash(9), () => hero.dash(-9)];
    expect(moves.map((move) => after(move))).to.eql(['Jump', 'Wave', 'Use', 'Walk']);
  });

  it('keep up with its speed, and stop at a wall', async () => {
    const { stage, hero, suit } = await walking(
      {},
      '<rigid-body type="fixed" position="0 1 13" size="4 2 1"></rigid-body>',
    );
    for (const speed of [1, 5.5]) {
      hero.move([0, 0, speed]);
      stage.step(20);
      expect(slipOf(stage, suit, TOES, 80)).to.be.below(0.02);
      expect(Math.abs(drawnAt(suit, 'Hips').z - hero.position.z)).to.be.below(0.01);
    }
    stage.step(60);
    expect(suit.currentClip).to.equal('Idle');
  });

  it('also play in a character that has the file as its src', async () => {
    const stage = await stageOf(
      `${GROUND}<character-body src="${HERO}" position="0 0.9 0" velocity="0 0 4"></character-body>`,
    );
    const shin = stage.lastElementChild.object3D.getObjectByName('ShinL');
    stage.step(25);
    stage.draw();
    expect(shin.rotation.x).to.be.above(0.3);
  });

  it('are found by the names that real files have', () => {
    const pick = (names) => gaitClips(names.split(','), null);
    expect(pick('Survey,Walk,Run')).to.eql({ idle: 'Survey', walk: 'Walk', run: 'Run' });
    expect(pick('static,idle,walk,jump')).to.eql({ idle: 'idle', walk: 'walk', jump: 'jump' });
    expect(pick('Dance,Standing,Idle,Running,WalkJump,Jump,Walking')).to.eql({
      idle: 'Idle',
      walk: 'Walking',
      run: 'Running',
      jump: 'Jump',
    });
    expect(pick('Rig|Idle_Gun,Rig|Idle,Rig|Run_Back,Rig|Run,Rig|Death_Fall')).to.eql({
      idle: 'Rig|Idle',
      run: 'Rig|Run',
    });
    expect(pick('Crouch_Idle_Loop,Idle_Loop,Jog_Fwd_Loop,Jump_Land,Jump_Start,Falling Idle')).to.eql({
      idle: 'Idle_Loop',
      run: 'Jog_Fwd_Loop',
      jump: 'Jump_Start',
      fall: 'Falling Idle',
    });
    expect(pick('Attack_Hit,Dodge_Left,Dodge_Forward,HitReact,Jump,Double Jump')).to.eql({
      jump: 'Jump',
      'air-jump': 'Double Jump',
      dash: 'Dodge_Forward',
      'knock-back': 'HitReact',
    });
    expect(pick('Armature|Walking_A|BaseLayer,Rune,Chop')).to.eql({ walk: 'Armature|Walking_A|BaseLayer' });
  });

  it('leave the run as it is, whenever the file arrives', async () => {
    await walking();
    const release = holdDownloads('?late');
    const markup = GROUND + heroAt('0 0.9 0', { body: 'velocity="0 0 2"' }).replace('.glb', '.glb?late');
    const late = mount(`<hybrid-stage manual quality="low">${markup}</hybrid-stage>`).firstChild;
    await late.ready;
    const taken = late.step(5);
    release();
    await late.settled;
    const early = await stageOf(markup);
    early.step(5);
    for (const stage of [early, late]) stage.step(20);
    expect([taken, late.hash(), byId(late).suit.currentClip]).to.eql([5, early.hash(), 'Walk']);
  });
});

describe('root motion', () => {
  it('moves a character forward by its clip, with feet that do not slide', async () => {
    const { stage, hero, suit } = await walking({ body: 'rotation="0 90 0"', model: 'clip="Walk" root-motion' });
    const { x } = hero.position;
    expect(slipOf(stage, suit, TOES, 108)).to.be.below(0.02);
    expectNear(hero.position, [x + 2.7, 0.9, 0], 5e-3);
    expect(drawnAt(suit, 'Hips').x).to.be.closeTo(hero.position.x, 0.01);
    suit.rootMotion = false;
    stage.step(30);
    expect(hero.position.x).to.be.closeTo(x + 2.7, 5e-3);
  });

  it('goes through the controller: up a step, and no farther than a wall', async () => {
    const level = `<rigid-body type="fixed" position="0 0.15 3" size="4 0.3 4"></rigid-body>
      <rigid-body type="fixed" position="0 1 4.5" size="4 2 1"></rigid-body>`;
    const { stage, hero } = await walking({ model: 'clip="Run" root-motion' }, level);
    stage.step(120);
    expectNear(hero.position, [0, 1.2, 3.7], 0.02);
  });

  it('sets the pace of a driven character, also in a jump, and runs again alike after a restore', async () => {
    const { stage, hero, suit } = await walking({ model: 'root-motion speed="0.8"' });
    hero.move('2 0 0');
    stage.step(40);
    expectNear(hero.velocity, [1.2, 0, 0], 1e-3);
    hero.move('0 0 -9');
    stage.step(4);
    const snapshot = stage.snapshot();
    const run = () => {
      stage.step(30);
      hero.jump();
      stage.step(20);
      expectNear(hero.velocity, [0, hero.velocity.y, -3.6], 1e-3);
      stepUntil(stage, () => suit.currentClip === 'Run');
      return stage.hash();
    };
    const hash = run();
    stage.restore(snapshot);
    expect(run()).to.equal(hash);
  });

  it('uses none of the maths that differs between engines', async () => {
    const inside = '<scene-group id="grip" bone="Hand.R"></scene-group>';
    const names = ['sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'atan2', 'exp', 'pow', 'log', 'hypot'];
    const exact = Object.fromEntries(names.map((name) => [name, Math[name]]));
    const ends = [];
    for (const error of [0, 1e-9]) {
      for (const name of names) Math[name] = (...numbers) => exact[name](...numbers) * (1 + error);
      try {
        const markup = heroAt('0 0.9 0', { model: 'root-motion', inside }).replace('.glb', `.glb?${error}`);
        const stage = await stageOf(GROUND + markup);
        for (const way of ['1 0 1', '-4 0 2']) {
          byId(stage).hero.move(way);
          stage.step(45);
        }
        ends.push([byId(stage).hero.position, byId(stage).grip.worldPosition]);
      } finally {
        Object.assign(Math, exact);
      }
    }
    expect(ends[1]).to.eql(ends[0]);
  });

  it('moves and turns a model by itself, and says that it cannot move a rigid body', async () => {
    const quarter = {
      path: 'rotation',
      values: [
        [0, 0, 0, 1],
        [0, Math.SQRT1_2, 0, Math.SQRT1_2],
      ],
    };
    const src = animated({ Corner: [...slide([0, 0, 0], [0, 0, 1]), quarter] });
    const model = `<gltf-model src="${src}" clip="0" root-motion scale="2"></gltf-model>`;
    const stage = await stageOf(`${model}<rigid-body type="fixed">${model}</rigid-body>`);
    expectWarnings('root-motion: it moves a <character-body> or a model by itself, not a <rigid-body>');
    const [alone, carried] = stage.querySelectorAll('gltf-model');
    stage.step(150);
    expectNear(alone.position, [2, 0, 1], 1e-4);
    expect(alone.rotation.y).to.be.closeTo(-135, 1e-3);
    expectNear(middleOf(alone), [2, 0, 1], 1e-4);
    expectNear(middleOf(carried), [0, 0, 0], 1e-4);
  });
});
