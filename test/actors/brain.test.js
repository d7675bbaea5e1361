import { expect } from '@open-wc/testing';
import { SteerRule, TargetRule } from '../../src/index.js';
import { byId, expectNear, expectWarnings, listen, stageOf, stepUntil } from '../support/page.js';
import { colorAt, isGreen, isRed, region } from '../support/pixels.js';

const bot = (rules, attributes = '') => `
  <character-body id="bot" size="0.8" speed="3" position="0 1.3 0" planar ${attributes}>
    <actor-brain id="brain">${rules}</actor-brain>
  </character-body>`;
const ship = (z, x = 0) =>
  `<rigid-body id="ship" position="${x} 1.2 ${z}" planar><player-control></player-control></rigid-body>`;
const yard = async (markup) => {
  const stage = await stageOf(markup, 'gravity="0"');
  return { stage, ...byId(stage) };
};

customElements.define(
  'steer-orbit',
  class extends TargetRule {
    steer(actor) {
      const centre = this.nearestTarget(actor)?.worldPosition;
      if (!centre) return null;
      this.memory.steps = (this.memory.steps ?? 0) + 1;
      return { x: centre.z - actor.worldPosition.z, y: 0, z: actor.worldPosition.x - centre.x };
    }
  },
);
customElements.define(
  'steer-faulty',
  class extends SteerRule {
    steer() {
      if (this.hasAttribute('throws')) throw new Error('no way');
      return { x: NaN, y: 0, z: 0 };
    }
  },
);

describe('<actor-brain>', () => {
  it('patrols at its speed and turns within half a metre of each end', async () => {
    const { stage, bot: body } = await yard(bot('<steer-patrol points="4 0; -4 0"></steer-patrol>'));
    stage.step(30);
    expectNear(body.position, [1.5, 1.3, 0], 1e-3);
    stepUntil(stage, () => body.velocity.x < 0);
    expect(body.position.x).to.be.closeTo(3.5, 0.06);
    stepUntil(stage, () => body.velocity.x > 0);
    expectNear(body.position, [-3.5, 1.3, 0], 0.06);
  });

  it("walks points in its parent's frame, whatever their height, waits at each and turns back", async () => {
    const stage = await stageOf(`<ground-plane></ground-plane>
      <scene-group position="10 0 0"><character-body id="guard" position="0 0.9 0"><actor-brain>
        <steer-patrol points="1 0 0; 1 0 2; 3 0 2" reach="0" wait="0.25" alternate></steer-patrol>
      </actor-brain></character-body></scene-group>`);
    const { guard } = byId(stage);
    const still = () => !guard.velocity.x && !guard.velocity.z;
    for (const [x, z] of [
      [11, 0],
      [11, 2],
      [13, 2],
      [11, 2],
      [11, 0],
    ]) {
      stepUntil(stage, () => !still());
      stepUntil(stage, still);
      expectNear(guard.worldPosition, [x, 0.9, z], 0.1);
    }
    expect(stepUntil(stage, () => !still())).to.equal(15);
  });

  it('takes the first rule that applies, and fires events when that changes', async () => {
    const rules = `<steer-dodge id="dodge" target="ship" radius="3"></steer-dodge>
      <steer-chase id="chase" target="#ship" radius="5" speed="1"></steer-chase>
      <steer-patrol id="patrol" points="0 0"></steer-patrol>`;
    const { stage, bot: body, brain, ship: player, dodge, chase, patrol } = await yard(bot(rules) + ship(7, 0.2));
    const events = listen(brain, 'steer-start', 'steer-end');
    stage.input.set('move', { x: 0, y: 1 });
    stepUntil(stage, () => brain.rule === chase);
    expect(player.position.z).to.be.closeTo(4.85, 0.15);
    expectNear(body.velocity, [0, 0, 1], 0.05);
    stepUntil(stage, () => brain.rule === dodge);
    expectNear(body.velocity, [-3, 0, 0], 1e-3);
    expect([dodge, chase].map((rule) => rule.matches(':state(active)'))).to.eql([true, false]);
    expect(events.targets).to.eql([patrol, patrol, chase, chase, dodge]);
  });

  it('dodges only what heads at it, also from dead ahead', async () => {
    const { stage, bot: body, brain } = await yard(bot('<steer-dodge radius="9"></steer-dodge>') + ship(6));
    for (const move of [
      [0, 0],
      [0, -1],
      [0.82, 0.57],
      [-0.82, 0.57],
    ]) {
      stage.input.set('move', move);
      stage.step();
      expect(brain.rule, `${move}`).to.equal(null);
    }
    stage.restart();
    stage.input.set('move', [0, 1]);
    stage.step();
    expect(Math.abs(body.velocity.x)).to.be.closeTo(3, 1e-3);
  });

  it('flees until it is out of the radius, and stands', async () => {
    const { stage, bot: body } = await yard(bot('<steer-flee radius="4"></steer-flee>') + ship(2));
    stage.step(90);
    expectNear(body.position, [0, 1.3, -2], 0.06);
    expectNear(body.velocity, [0, 0, 0]);
  });

  it('chases an id however its accents were typed', async () => {
    const { stage, bot: body } = await yard(`${bot('<steer-chase target="#café" reach="1"></steer-chase>')}
      <mesh-shape id="${'café'.normalize('NFD')}" position="2 1.3 0"></mesh-shape>`);
    stage.step(30);
    expectNear(body.position, [1, 1.3, 0], 1e-3);
  });

  it('chases the nearest match that is in the game, and stops at its reach', async () => {
    const {
      stage,
      bot: body,
      near,
    } = await yard(`${bot('<steer-chase target=".food" reach="1"></steer-chase>')}
      <mesh-shape class="food" position="-4 1.3 0"></mesh-shape>
      <mesh-shape class="food" id="near" position="2 1.3 0"></mesh-shape>`);
    stage.step(30);
    expectNear(body.position, [1, 1.3, 0], 1e-3);
    near.despawn();
    stage.step(100);
    expectNear(body.position, [-3, 1.3, 0], 1e-3);
  });

  it('stops chasing a prop when it breaks, and chases it again after a repair', async () => {
    const { stage, brain, prop } = await yard(`${bot('<steer-chase target="prop"></steer-chase>')}
      <destroyable-prop id="prop" position="20 1.3 0"></destroyable-prop>`);
    const chasesAfter = (change) => {
      change();
      stage.step(2);
      return brain.rule !== null;
    };
    expect([() => {}, () => prop.break(), () => prop.repair()].map(chasesAfter)).to.eql([true, false, true]);
  });

  it('drives a rigid body, and lets go when it is disabled', async () => {
    const { stage, drone, brain } = await yard(`<scene-group id="goal" position="0 30 40"></scene-group>
      <rigid-body id="drone" damping="9"><actor-brain id="brain"><steer-chase target="goal"></steer-chase></actor-brain></rigid-body>`);
    stage.step(60);
    expect(drone.position.y / drone.position.z).to.be.closeTo(0.75, 1e-3);
    brain.disable();
    stage.step(60);
    expectNear(drone.velocity, [0, 0, 0], 0.01);
  });

  it("runs a page's own rule, and restores its memory and a patrol's place exactly", async () => {
    const rules = '<steer-orbit id="orbit" radius="2.5"></steer-orbit><steer-patrol points="1 0; -1 1"></steer-patrol>';
    const { stage, orbit } = await yard(bot(rules) + ship(3));
    stage.step(20);
    const snapshot = stage.snapshot();
    const before = { ...orbit.memory };
    stage.step(90);
    const [hash, after] = [stage.hash(), orbit.memory.steps];
    expect(after).to.be.above(before.steps ?? 0);
    stage.restore(snapshot);
    expect(orbit.memory).to.eql(before);
    stage.step(90);
    expect(stage.hash()).to.equal(hash);
    stage.restart();
    stage.step(110);
    expect(orbit.memory.steps).to.equal(after);
  });

  it('skips each faulty rule with one problem', async () => {
    const { stage, bot: body } = await yard(
      bot(`<steer-faulty throws></steer-faulty><steer-faulty></steer-faulty><steer-chase target="#nobody"></steer-chase>
        <steer-patrol></steer-patrol><steer-patrol points="1 2; 3"></steer-patrol><steer-patrol points="9 0"></steer-patrol>`),
    );
    stage.step(20);
    expectWarnings('points="1 2; 3"', 'no way', 'must return {x, y, z}', 'no element has that id', 'needs points');
    expect(body.position.x).to.be.closeTo(1, 1e-3);
  });

  it('reports self-closing rules and tags in the wrong place', async () => {
    await yard(`${bot('<steer-flee /><steer-chase />')}<actor-brain></actor-brain><steer-flee></steer-flee>`);
    expectWarnings('self-closing', 'must be inside a <character-body>', 'must be inside an <actor-brain>');
  });

  it('draws a no-collide prop as its shape, which moves with it and shatters', async () => {
    const {
      stage,
      bot: body,
      hull,
    } = await yard(`<stage-camera position="0 0 6"></stage-camera>
      <character-body id="bot" size="2" color="red">
        <destroyable-prop id="hull" no-collide pieces="4" size="0.8" color="lime"></destroyable-prop>
      </character-body>`);
    body.move([2, 0, 0]);
    stage.step(30);
    expect(isGreen(colorAt(stage, [1, 0, 0]))).to.equal(true);
    hull.break();
    stage.step();
    expect(region(stage.capture(), isRed).count).to.equal(0);
    expect(stage.stats.debris).to.be.above(0);
  });
});
