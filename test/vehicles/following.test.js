import { expect } from '@open-wc/testing';
import { Room } from '../net/stages.js';
import { byId, expectNear, expectWarnings, listen, stageOf, stepUntil } from '../support/page.js';
import { GROUND, headingOf } from './fleet.js';

const CIRCUIT = `<scene-path id="road" closed smooth width="10"
  points="0 0 0; 0 0 80; 30 0 110; 60 0 80; 40 0 40; 80 0 10; 70 0 -40; 20 0 -50"></scene-path>`;
const STRAIGHT = '<scene-path id="road" width="10" points="0 0 0; 0 0 150"></scene-path>';

const rival = (id, attributes, rule = '') => `<vehicle-body id="${id}" ${attributes}>
  <actor-brain><steer-follow id="${id}Rule" path="road" ${rule}></steer-follow></actor-brain></vehicle-body>`;

async function raceOf(markup) {
  const stage = await stageOf(GROUND + markup);
  return { stage, ...byId(stage) };
}

function offRoad(road, { position }) {
  const { x, z } = road.positionAt(road.distanceOf(position));
  return Math.hypot(x - position.x, z - position.z);
}

describe('<steer-follow>', () => {
  it('keeps rivals on the road, slowing for bends, and the faster pass without touching', async () => {
    const { stage, road, ...all } = await raceOf(
      CIRCUIT +
        [12, 18, 25, 40].map((speed, i) => rival(`c${i}`, `speed="${speed}" position="0 1.2 ${24 - 9 * i}"`)).join(''),
    );
    const [cars, rules] = ['', 'Rule'].map((end) => [0, 1, 2, 3].map((i) => all[`c${i}${end}`]));
    const [hits, laps] = [listen(stage, 'collision-start'), listen(rules[3], 'path-end')];
    stage.step();
    expect(rules[3].progress).to.be.closeTo(-3, 0.1);
    const speeds = [];
    for (let i = 0; i < 300; i++) {
      stage.step(6);
      for (const car of cars) expect(offRoad(road, car)).to.be.below(4.5);
      if (i > 60) speeds.push(cars[3].forwardSpeed);
    }
    expect(Math.max(...speeds)).to.be.above(1.6 * Math.min(...speeds));
    expect([
      rules[3].progress > rules[1].progress,
      rules[2].progress > rules[1].progress,
      rules[1].progress > rules[0].progress,
    ]).to.eql([true, true, true]);
    expect(rules[3].progress).to.be.above(road.length);
    expect([hits.length, laps.details]).to.eql([0, [{ other: cars[3] }]]);
  });

  it('drives round a parked vehicle, keeps to its offset, and stops at the end', async () => {
    const { stage, car, carRule } = await raceOf(
      `${STRAIGHT}${rival('car', 'position="0 1.2 0"', 'offset="2"')}<vehicle-body position="-2 1.2 60"></vehicle-body>`,
    );
    const [hits, ends] = [listen(stage, 'collision-start'), listen(stage, 'path-end')];
    stage.step(900);
    expectNear({ x: car.position.x, y: car.position.z }, [-2, 150], 1.5);
    expect([hits.length, ends.length, carRule.progress, Math.abs(car.forwardSpeed) < 0.01]).to.eql([0, 1, 150, true]);
  });

  for (const [name, start, obstacle, teleports] of [
    ['facing the wrong way', 'rotation="0 180 0"', '', false],
    [
      'with its nose against a rock',
      '',
      '<rigid-body type="fixed" size="1.5 2 1" position="0 1 13"></rigid-body>',
      false,
    ],
    [
      'behind a wall across the road',
      '',
      '<rigid-body type="fixed" size="40 3 1" position="0 1 16"></rigid-body>',
      true,
    ],
    ['on its roof', 'rotation="0 0 180"', '', false],
  ])
    it(`frees a rival that is ${name}`, async () => {
      const { stage, car, carRule } = await raceOf(STRAIGHT + obstacle + rival('car', `position="0 1.2 10" ${start}`));
      let [last, leap] = [car.position, 0];
      stepUntil(
        stage,
        () => {
          leap = Math.max(leap, Math.hypot(car.position.x - last.x, car.position.z - last.z));
          last = car.position;
          return carRule.progress > 50;
        },
        900,
      );
      expect([leap > 2, Math.abs(headingOf(car)) < 15]).to.eql([teleports, true]);
    });

  it('brings back a rival that has fallen out of the world, as recover(path) does', async () => {
    const { stage, car, carRule } = await raceOf(STRAIGHT + rival('car', 'position="0 1.2 10"'));
    stage.step(10);
    car.position = [0, -stage.fallLimit - 5, 10];
    stepUntil(stage, () => carRule.progress > 50);
    Object.assign(car, { position: '40 9 70', rotation: '0 120 90' });
    car.recover('road');
    expectNear(car.position, [0, 1.3, 70], 0.2);
    expect(headingOf(car)).to.be.closeTo(0, 0.01);
    car.recover('raod');
    expectWarnings(/recover\(raod\).*did you mean/);
  });

  it('walks a character round corners to the end, and then lets the next rule steer', async () => {
    const { stage, walker, rule, next } = await raceOf(`<scene-path id="way" points="0 0 0; 0 0 5; 5 0 5"></scene-path>
      <character-body id="walker" position="0 1 0"><actor-brain><steer-follow id="rule" path="#way"></steer-follow>
      <steer-patrol id="next" points="9 1 9"></steer-patrol></actor-brain></character-body>`);
    const ends = listen(rule, 'path-end');
    stage.step(50);
    expectNear({ x: walker.position.x, y: rule.progress }, [0, 4.1], 0.2);
    stepUntil(stage, () => ends.length, 90);
    expectNear({ x: walker.position.x, y: walker.position.z }, [5, 5], 0.2);
    expect(next.matches(':state(active)')).to.equal(true);
  });

  it('says once that its path is missing, or is not a path', async () => {
    const { stage } =
      await raceOf(`<mesh-shape id="road" position="9 9 9"></mesh-shape>${rival('car', 'position="0 1 0"')}
      <character-body position="5 1 0"><actor-brain><steer-follow></steer-follow></actor-brain></character-body>`);
    stage.step(10);
    expectWarnings('expected a <scene-path>', 'needs the id of a <scene-path>');
  });
});

describe('a race', () => {
  const player = (n) =>
    `<vehicle-body id="p${n}" position="${4 * n - 6} 1.2 8"><player-control player="${n}"></player-control>
      <vehicle-wheel position="0.9 -0.55 1.3"></vehicle-wheel><vehicle-wheel position="-0.9 -0.55 1.3"></vehicle-wheel>
      <vehicle-wheel position="0 -0.55 -1.3"></vehicle-wheel></vehicle-body>`;
  const RACE = `${GROUND}${CIRCUIT}${player(1)}${player(2)}${rival('a', 'position="0 1.2 0"')}
    <destroyable-prop type="fixed" size="12 1.5 0.2" position="0 0.75 25"></destroyable-prop>`;

  function drive(stage, steps, step = () => stage.step()) {
    return Array.from({ length: steps }, () => {
      stage.input.set('move', { x: [0, 0.3, -1][Math.floor(stage.tick / 40) % 3], y: 1 });
      stage.input.set('jump', stage.tick % 120 > 90);
      step();
      return stage.tick % 10 ? '' : stage.hash();
    });
  }

  it('repeats exactly from a snapshot, a restart and a recording', async () => {
    const stage = await stageOf(RACE);
    const recording = stage.record();
    await stage.settled;
    const first = drive(stage, 100);
    const snapshot = stage.snapshot();
    const second = drive(stage, 140);
    const file = await recording.stop();
    expect(byId(stage).p1.position.z).to.be.above(25);
    stage.restore(snapshot);
    expect(drive(stage, 140)).to.eql(second);
    stage.restart();
    expect(drive(stage, 100)).to.eql(first);
    const other = await stageOf(RACE);
    await other.replay(file);
    other.step(240);
    expect(other.hash()).to.equal(second.at(-1));
  });

  it('goes on from a save in the middle of a drift', async () => {
    const [stage, other] = [await stageOf(RACE), await stageOf(RACE)];
    drive(stage, 110);
    const file = await stage.save();
    await other.load(file);
    const stateOf = ({ p1, aRule }) => [p1.skidding, p1.handbrake, p1.revs, p1.velocity, aRule.progress];
    expect(stateOf(byId(other))).to.eql(stateOf(byId(stage)));
    expect(byId(other).p1.matches(':state(skidding)')).to.equal(true);
    drive(stage, 60);
    const loaded = drive(other, 60);
    expectNear(byId(other).p1.position, Object.values(byId(stage).p1.position), 0.01);
    await stage.load(file);
    expect(drive(stage, 60)).to.eql(loaded);
  });

  it('agrees between peers through rollbacks', async () => {
    const room = await Room.playing(RACE, { line: { delay: 0.08 } });
    for (let frame = 0; frame < 150; frame++) {
      room.stages.forEach(({ input }, i) => input.set('move', { x: ((frame >> 3) % 3) - 1, y: 1 - i / 2 }));
      room.run(1);
    }
    room.run(30);
    const [one, two] = room.stages;
    while (one.tick !== two.tick) room.run(1, [one.tick < two.tick ? one : two]);
    expect(room.sessions[0].stats.rollbacks).to.be.above(3);
    expect(byId(one).p2.position.z).to.be.above(15);
    expect([one.hash(), ...room.sessions.map(({ state }) => state)]).to.eql([two.hash(), 'playing', 'playing']);
  });
});
