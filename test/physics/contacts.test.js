import { expect } from '@open-wc/testing';
import { byId, expectNear, expectWarnings, listen, nextTask, stageOf, stepUntil } from '../support/page.js';

const SPACE = 'gravity="0"';
const BOTH = ['collision-start', 'collision-end'];
const DROP = '<ground-plane id="ground"></ground-plane><rigid-body id="box" position="2 2.5 3"></rigid-body>';

describe('collision events', () => {
  it('tell both sides the point, the normal, the depth and the speed from before the impact', async () => {
    const stage = await stageOf(DROP);
    const { ground, box } = byId(stage);
    const [ofBox, ofGround] = [listen(box, ...BOTH), listen(ground, ...BOTH)];
    stage.step(200);
    expect([ofBox.types, ofGround.types]).to.eql([['collision-start'], ['collision-start']]);
    const [[own], [theirs]] = [ofBox.details, ofGround.details];
    const speed = Math.sqrt(2 * 9.81 * 2);
    expect([own.other, theirs.other]).to.eql([ground, box]);
    expectNear(own.point, [2, 0, 3], 0.1);
    expectNear(own.at, [2, 3], 0.01);
    expectNear(own.normal, [0, 1, 0]);
    expectNear(theirs.normal, [0, -1, 0]);
    expect(own.depth).to.be.within(0, speed / 60);
    expect(own.speed).to.be.closeTo(speed, 0.2).and.equal(theirs.speed);
    expectNear(own.velocity, [0, -speed, 0], 0.2);
    expect([own.otherVelocity, theirs.otherVelocity]).to.eql([{ x: 0, y: 0, z: 0 }, own.velocity]);
  });

  for (const shapes of [
    ['sphere', 'box'],
    ['box', 'sphere'],
    ['cylinder', 'sphere'],
  ]) {
    it(`give the closing speed and a normal toward the receiver for a ${shapes.join(' and a ')}`, async () => {
      const stage = await stageOf(
        `<rigid-body id="a" shape="${shapes[0]}" position="-2 0 0" velocity="3 0 0" bounce="1"></rigid-body>
        <rigid-body id="b" shape="${shapes[1]}" position="2 0 0" velocity="-1 0 0"></rigid-body>`,
        SPACE,
      );
      const events = listen(byId(stage).a, ...BOTH);
      stage.step(90);
      expect(events.types).to.eql(BOTH);
      expectNear(events.details[0].normal, [-1, 0, 0], 0.01);
      expectNear(events.details[0].point, [0.75, 0, 0], 0.08);
      expect(events.details[0].speed).to.be.closeTo(4, 0.01);
    });
  }

  it('give the depth of an overlap', async () => {
    const stage = await stageOf('<ground-plane></ground-plane><rigid-body position="0 0.3 0"></rigid-body>');
    const events = listen(stage, 'collision-start');
    stage.step();
    expect(events.details[0].depth).to.be.closeTo(0.2, 1e-4);
  });

  it('count a kinematic body against a fixed one', async () => {
    const stage = await stageOf(
      '<rigid-body id="a" type="kinematic" position="-2 0 0" velocity="2 0 0"></rigid-body><rigid-body type="fixed"></rigid-body>',
    );
    const events = listen(byId(stage).a, ...BOTH);
    stage.step(120);
    expect(events.types).to.eql(BOTH);
    expect(events.details[0].speed).to.be.closeTo(2, 0.01);
    expectNear(events.details[0].normal, [-1, 0, 0], 0.01);
  });

  it('are one start and one end for a body with several colliders, also while it is edited', async () => {
    const stage = await stageOf(
      '<ground-plane></ground-plane><rigid-body id="cart" position="0 0.6 0"><mesh-shape position="-1 0 0"></mesh-shape><mesh-shape position="1 0 0"></mesh-shape></rigid-body>',
    );
    const { cart } = byId(stage);
    const events = listen(cart, ...BOTH);
    stage.step(60);
    cart.friction = 0.9;
    stage.step(10);
    cart.impulse('0 9 0');
    stage.step(20);
    expect(events.types).to.eql(BOTH);
  });

  for (const how of ['remove', 'disable', 'despawn']) {
    it(`end on both sides after ${how}()`, async () => {
      const stage = await stageOf(DROP);
      const { ground, box } = byId(stage);
      stage.step(200);
      const heard = [listen(box, ...BOTH), listen(ground, ...BOTH)];
      box[how]();
      stage.step(3);
      expect(heard.map(({ types }) => types)).to.eql([['collision-end'], ['collision-end']]);
    });
  }

  it('go on when a listener throws or removes the other side', async () => {
    const stage = await stageOf(`${DROP}<rigid-body id="twin" position="-2 2.5 3"></rigid-body>`);
    const { ground, box, twin } = byId(stage);
    const heard = [listen(box, ...BOTH), listen(twin, ...BOTH)];
    const { onerror } = window;
    let thrown = 0;
    window.onerror = () => ++thrown;
    ground.addEventListener('collision-start', ({ detail }) => {
      if (detail.other !== box) return;
      box.remove();
      throw new Error('a slip in the page');
    });
    stage.step(200);
    window.onerror = onerror;
    expectWarnings('a slip in the page');
    expect([thrown, ...heard.map(({ types }) => types)]).to.eql([1, BOTH, ['collision-start']]);
    expect(twin.position.y).to.be.closeTo(0.5, 0.01);
  });

  it('may remove the stage', async () => {
    const stage = await stageOf(DROP);
    const events = listen(byId(stage).box, 'collision-start');
    byId(stage).ground.addEventListener('collision-start', () => stage.remove());
    expect(stage.step(200)).to.be.within(30, 45);
    await nextTask();
    expect(events.length).to.equal(1);
  });
});

describe('<trigger-zone>', () => {
  const ZONE = ['zone-enter', 'zone-exit'];

  for (const mover of ['rigid-body', 'rigid-body type="kinematic"', 'character-body']) {
    it(`senses a <${mover}> and lets it through`, async () => {
      const stage = await stageOf(
        `<trigger-zone id="zone" size="2"></trigger-zone><${mover} id="it" position="-3 0 0" velocity="3 0 0"></${mover.split(' ')[0]}>`,
        SPACE,
      );
      const { zone, it } = byId(stage);
      const events = listen(stage, ...ZONE, ...BOTH);
      stage.step(60);
      expect([zone.occupants, zone.occupied, zone.matches(':state(occupied)')]).to.eql([[it], true, true]);
      stage.step(60);
      expect([zone.occupants, zone.occupied, zone.matches(':state(occupied)')]).to.eql([[], false, false]);
      expect([events.types, events.details]).to.eql([ZONE, [{ other: it }, { other: it }]]);
      expect(it.position.x).to.be.closeTo(3, 0.01);
    });
  }

  it('ignores fixed things, other zones and what it does not match', async () => {
    const stage = await stageOf(
      `<ground-plane position="0 -1 0"></ground-plane><trigger-zone id="zone" size="9" match=".key"></trigger-zone><trigger-zone match="nothing"></trigger-zone>
      <rigid-body type="fixed" class="key" position="2 0 0"></rigid-body><rigid-body id="key" class="key"></rigid-body><rigid-body id="rock" position="-2 0 0"></rigid-body>`,
      SPACE,
    );
    const { zone, key, rock } = byId(stage);
    stage.step(2);
    expect(zone.occupants).to.eql([key]);
    zone.match = 'rock';
    stage.step();
    expect(zone.occupants).to.eql([rock]);
  });

  for (const [who, how] of [
    ['box', 'remove'],
    ['box', 'disable'],
    ['zone', 'disable'],
    ['zone', 'remove'],
  ]) {
    it(`reports one exit after ${who}.${how}()`, async () => {
      const stage = await stageOf(
        '<trigger-zone id="zone" size="4"></trigger-zone><rigid-body id="box"></rigid-body>',
        SPACE,
      );
      const all = byId(stage);
      const events = listen(all.zone, ...ZONE);
      stage.step(2);
      all[who][how]();
      stage.step(3);
      expect(events.types).to.eql(ZONE);
    });
  }

  it('rides on a body, ignores it, and senses a sleeping one', async () => {
    const stage = await stageOf(
      `<rigid-body id="guard" velocity="2 0 0"><trigger-zone id="near" size="3"></trigger-zone><trigger-zone id="far" shape="sphere" size="8"></trigger-zone></rigid-body>
      <rigid-body id="thief" position="9 0 1.5"></rigid-body>`,
      SPACE,
    );
    const { guard, near, far, thief } = byId(stage);
    const events = listen(stage, 'zone-enter');
    stepUntil(stage, () => near.occupants.length);
    expect([events.targets, near.occupants, thief.sleeping]).to.eql([[far, near], [thief], true]);
    expect(guard.position.x).to.be.closeTo(7, 0.1);
  });

  it('deals its damage once for each entry', async () => {
    const stage = await stageOf(
      '<trigger-zone id="fire" size="3" damage="2"></trigger-zone><rigid-body></rigid-body>',
      SPACE,
    );
    const events = listen(stage, 'damage');
    stage.step(30);
    expect(events.details).to.eql([{ amount: 2, other: byId(stage).fire }]);
  });

  it("is used when an occupant's player presses its action", async () => {
    const stage = await stageOf(
      `<trigger-zone size="3" action="use"></trigger-zone><trigger-zone size="3" action="use" position="9 0 0"></trigger-zone>
      <character-body id="hero"><player-control></player-control></character-body><rigid-body position="1.2 0 0"></rigid-body>`,
      SPACE,
    );
    const events = listen(stage, 'zone-use');
    stage.step(3);
    stage.input.set('use', true, 2);
    stage.step(3);
    stage.input.set('use', true);
    stage.step(3);
    expect(events.details).to.eql([{ other: byId(stage).hero }]);
  });

  it('is picked up once when two enter in the same step', async () => {
    const stage = await stageOf(
      '<trigger-zone id="coin" size="4"></trigger-zone><rigid-body position="-1 0 0"></rigid-body><rigid-body position="1 0 0"></rigid-body>',
      SPACE,
    );
    const { coin } = byId(stage);
    const events = listen(coin, ...ZONE);
    coin.addEventListener('zone-enter', () => coin.despawn());
    stage.step(3);
    expect(events.types).to.eql(ZONE);
  });
});
