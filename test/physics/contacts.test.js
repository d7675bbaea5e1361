import { expect } from '@open-wc/testing';
import { BOTH, DROP, SPACE } from '../support/bodies.js';
import { byId, expectNear, listen, stageOf, stepUntil } from '../support/page.js';

describe('collision events', () => {
  it('give both sides the point, the normal, the depth and the speed from before the impact', async () => {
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

  it('keep their details for a late read, and reach a listener that captures on the window', async () => {
    const stage = await stageOf(DROP);
    const { ground, box } = byId(stage);
    const kept = [];
    const done = new AbortController();
    addEventListener('collision-start', (event) => kept.push(event), { capture: true, signal: done.signal });
    stage.step(60);
    done.abort();
    const event = kept.find(({ target }) => target === box);
    ground.position = '5 -1 0';
    box.velocity = '0 9 0';
    stage.step(20);
    const { detail } = event;
    expect([kept.length, event instanceof CustomEvent, event.detail === detail]).to.eql([2, true, true]);
    expect({ ...detail }).to.have.keys('other', 'point', 'normal', 'depth', 'speed', 'velocity', 'otherVelocity', 'at');
    expectNear(detail.at, [2, 3], 0.01);
    expectNear(detail.velocity, [0, -Math.sqrt(2 * 9.81 * 2), 0], 0.2);
    expect(new event.constructor(event.type, event).detail === detail).to.equal(true);
  });

  it('leave the hash the same whoever listens', async () => {
    const [deaf, hearing] = [await stageOf(DROP), await stageOf(DROP)];
    const events = listen(hearing, ...BOTH);
    for (const stage of [deaf, hearing]) stage.step(60);
    expect([events.length, hearing.hash()]).to.eql([2, deaf.hash()]);
  });

  it('give the depth of an overlap', async () => {
    const stage = await stageOf('<ground-plane></ground-plane><rigid-body position="0 0.3 0"></rigid-body>');
    const events = listen(stage, 'collision-start');
    stage.step();
    expect(events.details[0].depth).to.be.closeTo(0.2, 1e-4);
  });

  it('fire between a kinematic body and a fixed one', async () => {
    const stage = await stageOf(
      '<rigid-body id="a" type="kinematic" position="-2 0 0" velocity="2 0 0"></rigid-body><rigid-body type="fixed"></rigid-body>',
    );
    const events = listen(byId(stage).a, ...BOTH);
    stage.step(120);
    expect(events.types).to.eql(BOTH);
    expect(events.details[0].speed).to.be.closeTo(2, 0.01);
    expectNear(events.details[0].normal, [-1, 0, 0], 0.01);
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
});

describe('<trigger-zone>', () => {
  const ZONE = ['zone-enter', 'zone-exit'];

  it('ignores fixed bodies, other zones and what it does not match', async () => {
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

  it('moves with its parent body, ignores it, and detects a sleeping body', async () => {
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
