import { expect } from '@open-wc/testing';
import { addressOf, glb } from '../models/gltf-files.js';
import { BOTH, GROUND, SPACE } from '../support/bodies.js';
import { byId, expectNear, expectWarnings, listen, stageOf, stepUntil, takeWarnings } from '../support/page.js';

const FLOOR = '<rigid-body type="fixed" size="400 1 100" position="0 -0.5 0"></rigid-body>';

const body = (attributes, inside = '') => `<rigid-body ${attributes}>${inside}</rigid-body>`;
const ball = (attributes, inside) => body(`shape="sphere" ${attributes}`, inside);
const person = (attributes, inside = '') => `<character-body ${attributes}>${inside}</character-body>`;
const joint = (attributes) => `<body-joint ${attributes}></body-joint>`;
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join('');
const apart = ({ position: a }, { position: b }) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

async function sceneOf(markup, attributes = '') {
  const stage = await stageOf(markup, attributes);
  return { stage, all: (selector) => [...stage.querySelectorAll(selector)], ...byId(stage) };
}

/** Steps, and returns the degrees that a body has turned about Y, from its spin. */
function turnOf(stage, turning, steps) {
  let degrees = 0;
  for (let i = 0, last = turning.angle; i < steps; i++, last = turning.angle) {
    stage.step();
    degrees -= ((turning.angle - last + 540) % 360) - 180;
  }
  return degrees;
}

describe('slow bodies', () => {
  it('drift and turn on in space, and come to rest only under damping', async () => {
    const { stage, a, b, c, d } = await sceneOf(
      body('id="a" velocity="0.1 0 0"') +
        body('id="b" position="0 5 0" spin="0 5 0"') +
        body('id="c" position="0 10 0" velocity="0.002 0 0"') +
        body('id="d" position="0 15 0" velocity="0.09 0 0" damping="2"'),
      SPACE,
    );
    expect(turnOf(stage, b, 600)).to.be.closeTo(50, 0.2);
    expectNear({ x: a.position.x, y: c.position.x, z: d.position.x }, [1, 0.02, 0.045], 0.003);
    expect([a, b, c, d].map(({ sleeping }) => sleeping)).to.eql([false, false, false, true]);
  });

  it('roll on, slide on with a load, ride a slow lift and swing on', async () => {
    const { stage, roller, raft, load, rider, bob } = await sceneOf(
      FLOOR +
        ball('id="roller" position="0 0.5 0" velocity="0.04 0 0" spin="0 0 -4.584"') +
        body('id="raft" position="0 0.1 5" size="2 0.2 2" friction="0" velocity="0.05 0 0"') +
        body('id="load" position="0 0.45 5" size="0.5" velocity="0.05 0 0"') +
        body('type="kinematic" position="0 3 10" size="2 1 2" velocity="0.02 -0.02 0"') +
        body('id="rider" position="0 4 10"') +
        ball('id="bob" size="0.1" position="0 3 15" velocity="0.05 0 0"', joint('type="ball" anchor="0 2 0"')),
    );
    stage.step(420);
    let swing = 0;
    for (let i = 0; i < 180; i++) swing = Math.max(swing, (stage.step(), bob.position.x));
    expectNear({ x: roller.position.x, y: raft.position.x, z: load.position.x }, [0.4, 0.5, 0.5], 0.02);
    expectNear(rider.position, [0.2, 3.8, 10], 0.01);
    expect(swing).to.be.closeTo(0.05 * Math.sqrt(2 / 9.81), 0.002);
  });

  it('are driven by slow motors, which sleep once they stall', async () => {
    const { stage, table, hand, door, ram } = await sceneOf(
      body('id="table" size="3 0.2 3"', joint('type="hinge" motor="2"')) +
        body('position="1 0.35 0" size="0.5"') +
        body('id="hand" position="9 0 0"', joint('type="hinge" motor="0.1"')) +
        body('id="door" position="18 0 0"', joint('type="hinge" motor="5" limits="0..20"')) +
        body('id="ram" position="27 0 0"', joint('type="slider" motor="0.01"')),
    );
    stage.step(600);
    expectNear({ x: table.rotation.y, y: door.rotation.y }, [20, 20], 0.1);
    expect(hand.rotation.y).to.be.closeTo(1, 0.01);
    expect(ram.position.y).to.be.closeTo(0.1, 0.002);
    expect(door.sleeping).to.equal(true);
  });

  it('rest and sleep where a motor holds them against a limit, and turn back when it does', async () => {
    const doors = [0, 0.5, 2].flatMap((arm) =>
      [6, 86, 516].flatMap((motor) =>
        ['', 'motor-force="50"'].map((force) => `anchor="${-arm} 0 0" motor="${motor}" ${force}`),
      ),
    );
    const door = (i) => body(`position="0 0 ${5 * i}"`, joint(`type="hinge" limits="-17..17" ${doors[i]}`));
    const { stage, all } = await sceneOf(times(doors.length, door));
    for (const limit of [17, -17]) {
      stage.step(420);
      all('rigid-body').forEach(({ rotation, sleeping }, i) => {
        expect(rotation.y, doors[i]).to.be.closeTo(limit, 0.1);
        expect(sleeping, doors[i]).to.equal(true);
      });
      for (const hinge of all('body-joint')) hinge.motor *= -1;
    }
  });

  it('sleep in a pile and on a heavy chain', async () => {
    const box = (i) => `${(i % 4) * 0.7 + ((i * 7) % 11) * 0.02} ${1 + (i >> 4) * 0.7} ${((i >> 2) % 4) * 0.7}`;
    const link = (i) =>
      body(
        `id="link${i}" size="0.2 0.5 0.2" position="20 ${9 - i / 2} 0" mass="${i === 5 ? 50 : 1}"`,
        joint(`type="ball" anchor="0 0.25 0" ${i ? `to="#link${i - 1}"` : ''}`),
      );
    const { stage, all } = await sceneOf(
      GROUND + times(96, (i) => body(`size="0.5" position="${box(i)}"`)) + times(6, link),
    );
    expect(stepUntil(stage, () => all('rigid-body').every(({ sleeping }) => sleeping))).to.be.below(200);
  });
});

describe('fast bodies', () => {
  it('roll at speed when small, beside a tower that stands and a platform that keeps its pace', async () => {
    const { stage, small, marble, top, rider } = await sceneOf(
      FLOOR +
        ball('id="small" size="0.2" position="0 0.1 0" velocity="10 0 0" spin="0 0 -5730"') +
        ball('id="marble" size="0.04" position="0 0.02 2" velocity="8 0 0" spin="0 0 -22918"') +
        times(8, (i) => body(`${i === 7 ? 'id="top"' : ''} position="0 ${i + 0.5} 9"`)) +
        body('type="kinematic" position="0 3 20" size="2 1 2" velocity="1 0 0"') +
        body('id="rider" position="0 4 20" velocity="1 0 0"'),
    );
    stage.step(180);
    expectNear({ x: small.velocity.x, y: marble.velocity.x }, [10, 8], 0.15);
    expectNear(top.position, [0, 7.5, 9], 0.03);
    expectNear(rider.position, [3, 4, 20], 0.02);
  });

  it('include a small cylinder that rolls straight on, beside a tower that stands', async () => {
    const { stage, can, top } = await sceneOf(
      FLOOR +
        body('id="can" shape="cylinder" size="0.1" rotation="90 0 0" position="0 0.05 0"') +
        times(8, (i) => body(`${i === 7 ? 'id="top"' : ''} position="0 ${i + 0.5} 9"`)),
    );
    stage.step(5);
    Object.assign(can, { velocity: '8 0 0', spin: '0 0 -9167' });
    for (let i = 0; i < 180; i++) {
      stage.step();
      expectNear(top.position, [0, 7.5, 9], 0.03);
    }
    expectNear(can.velocity, [8, 0, 0], 0.3);
  });

  it('pass 400 m/s, and say when they meet a limit', async () => {
    const { stage, shot, top } = await sceneOf(
      ball('id="shot" velocity="900 0 0"') + ball('id="top" position="0 9 0"'),
      SPACE,
    );
    stage.step(60);
    expectNear({ x: shot.position.x, y: shot.velocity.x }, [900, 900], 0.01);
    shot.velocity = [2e4, 0, 0];
    top.spin = [0, 1e5, 0];
    stage.step(3);
    expectWarnings(/velocity.*limit of 10000 m\/s/, /spin.*limit of 43200° a second/);
    expectNear({ x: shot.velocity.x, y: top.spin.y }, [1e4, 43200], 1);
  });

  const targets = {
    'crates with ccd': (at) => body(`${at} size="0.3" ccd`),
    'thin, turned boards': (at) => body(`${at} size="2 0.03 2" rotation="0 0 70" mass="50"`),
    'kinematic boards': (at) => body(`${at} size="0.05 2 2" type="kinematic" velocity="2 0 0"`),
    'shots that come the other way': (at) => ball(`${at} size="0.1" velocity="-45 0 0" ccd`),
    'hanging signs': (at) => body(`${at} size="0.05 1 1"`, joint('type="hinge" anchor="0 0.5 0" axis="0 0 1"')),
    characters: (at) => person(at),
    'characters that flee': (at) => person(`${at} velocity="6 0 0"`),
  };
  for (const [name, target] of Object.entries(targets))
    it(`hit ${name}, once each`, async () => {
      const shots = [60, 100, 900].flatMap((speed) => [`velocity="${speed} 0 0"`, `velocity="${speed} 0 0" ccd`]);
      const lane = (i) =>
        ball(`class="shot" size="0.1" bounce="0.5" position="${-i * 0.37} 0 ${4 * i}" ${shots[i % 6]}`) +
        target(`position="10 0 ${4 * i}"`);
      const { stage, all } = await sceneOf(times(24, lane), SPACE + ' fall-limit="9999"');
      const heard = all('.shot').map((shot) => listen(shot, 'collision-start'));
      stage.step(30);
      expect(heard.map(({ length }) => length).join('')).to.equal('1'.repeat(24));
      all('.shot').forEach((shot, i) => {
        const speed = [60, 100, 900][(i % 6) >> 1];
        expect(heard[i].details[0].velocity.x).to.equal(speed);
        expect(heard[i].details[0].speed).to.be.above(0.85 * speed);
        expect(shot.velocity.x).to.be.below(0.6 * speed);
      });
    });

  it('meet where their paths cross, and miss what they pass or what a wall or a layer shields', async () => {
    const { stage, a, b, all } = await sceneOf(
      ball('id="a" size="0.1" position="-7.3 0 0" velocity="90 0 0"') +
        ball('id="b" size="0.1" position="0 0 -7.3" velocity="0 0 90"') +
        ball('size="0.1" position="-7 9 0" velocity="90 0 0"') +
        body('class="safe" position="0 9.58 0"') +
        ball('size="0.1" position="-7 18 0" velocity="900 0 0"') +
        body('type="fixed" size="0.05 3 3" position="-1 18 0"') +
        body('class="safe" position="0 18 0"') +
        ball('size="0.1" position="-7 27 0" velocity="90 0 0" layer="shot"') +
        body('class="safe" position="0 27 0" collides-with="default"'),
      SPACE,
    );
    const [met, safe] = [listen(a, 'collision-start'), all('.safe').map((crate) => listen(crate, 'collision-start'))];
    stepUntil(stage, () => met.length);
    expectNear(a.position, [0.4, 0, 0.4], 0.45);
    expect(apart(a, b)).to.be.below(0.2);
    stage.step(20);
    expect(met.details.map(({ other }) => other.id)).to.eql(['b']);
    expect(safe.map(({ length }) => length)).to.eql([0, 0, 0]);
  });

  it('are struck by a fast kinematic bat, and push through a row of crates', async () => {
    const { stage, all, cannon } = await sceneOf(
      times(6, (i) =>
        body(`type="kinematic" size="0.05 1 1" position="${-5 - i * 0.17} 0 ${3 * i}" velocity="60 0 0"`),
      ) +
        times(6, (i) => ball(`class="hit" size="0.1" position="0 0 ${3 * i}"`)) +
        ball('id="cannon" size="0.3" mass="20" position="-5 9 0" velocity="100 0 0"') +
        times(5, (i) => body(`class="hit" size="0.3" position="${i * 0.5} 9 0"`)),
      SPACE,
    );
    stage.step(30);
    for (const { velocity } of all('.hit')) expect(velocity.x).to.be.above(55);
    expect(cannon.velocity.x).to.be.closeTo(80, 5);
  });

  it('cross zones, and as kinematic shots or zones report what they pass through', async () => {
    const zone = '<trigger-zone id="blade" size="0.2"></trigger-zone>';
    const { stage, before, behind, dart, blade } = await sceneOf(
      ball('size="0.1" velocity="900 0 0"') +
        '<trigger-zone id="before" size="0.1 2 2" position="5 0 0"></trigger-zone>' +
        person('position="8 0 0"') +
        '<trigger-zone id="behind" size="0.1 2 2" position="10 0 0"></trigger-zone>' +
        ball('id="dart" type="kinematic" size="0.1" position="0 9 0" velocity="120 0 0"') +
        person('id="first" position="9 9 0"') +
        ball('size="0.1" position="0 18 0" velocity="120 0 0" collides-with="nothing"', zone) +
        person('id="second" position="9 18 0"'),
      SPACE,
    );
    const heard = [before, behind, blade].map((each) => listen(each, 'zone-enter', 'zone-exit'));
    const darted = listen(dart, ...BOTH);
    stage.step(20);
    expect(heard.map(({ length }) => length)).to.eql([2, 0, 2]);
    expect([darted.types, darted.details[0].other.id, heard[2].details[0].other.id]).to.eql([BOTH, 'first', 'second']);
    expectNear(darted.details[0].normal, [-1, 0, 0], 0.01);
    expect(darted.details[0].speed).to.be.closeTo(120, 0.1);
  });
});

describe('fast bodies in a level', () => {
  it('are stopped by meshes and by thin flush walls, and spare what is behind them', async () => {
    const walls = [
      (z) => body(`type="fixed" collider="mesh" size="0.05 3 3" position="10 0 ${z}"`),
      (z) => times(2, (i) => body(`type="fixed" size="0.05 3 1" position="10 0 ${z + i - 0.5}"`)),
    ];
    const shots = ['shape="sphere"', 'shape="box"', 'shape="cylinder"', 'shape="torus" collider="mesh"'];
    const lane = (i) =>
      body(
        `class="shot" ${shots[i >> 2]} size="0.1" position="${-i * 0.37} 0 ${5 * i}" velocity="${i & 2 ? 900 : 80} 0 0"`,
      ) +
      walls[i & 1](5 * i) +
      body(`class="safe" position="11 0 ${5 * i}"`);
    const { stage, all } = await sceneOf(times(16, lane), SPACE);
    const heard = all('.shot').map((shot) => listen(shot, 'collision-start'));
    stage.step(16);
    expect(
      all('.shot')
        .map(({ position }, i) => +(position.x < 10 && heard[i].length > 0))
        .join(''),
    ).to.equal('1'.repeat(16));
    for (const { position } of all('.safe')) expect(position.x).to.equal(11);
    // A corner that strikes at 900 m/s may set its shot spinning at the limit.
    for (const warning of takeWarnings()) expect(warning).to.contain('spin: it has reached the limit');
  });

  it('stay in front of a thin wall however small they are', async () => {
    const lanes = ['', 'collider="mesh"'].flatMap((collider) =>
      ['sphere', 'capsule', 'box'].flatMap((shape) =>
        [100, 900, 5000].flatMap((speed) => [0, 0.5].map((bounce) => ({ collider, shape, speed, bounce }))),
      ),
    );
    const lane = (i) =>
      body(
        `class="shot" shape="${lanes[i].shape}" size="0.03" mass="0.01" bounce="${lanes[i].bounce}"
          position="${-i * 0.37} 0 ${5 * i}" velocity="${lanes[i].speed} 0 0"`,
      ) + body(`type="fixed" ${lanes[i].collider} size="0.02 3 3" position="5.01 0.4 ${5 * i}"`);
    const { stage, all } = await sceneOf(times(lanes.length, lane), SPACE);
    const deepest = lanes.map(() => -Infinity);
    for (let step = 0; step < 20; step++) {
      stage.step();
      all('.shot').forEach(({ position }, i) => (deepest[i] = Math.max(deepest[i], position.x)));
    }
    lanes.forEach((each, i) => expect(deepest[i], JSON.stringify(each)).to.be.within(4.5, 4.995));
    for (const warning of takeWarnings()) expect(warning).to.contain('spin: it has reached the limit');
  });

  it('include a dashing character, who enters each thin zone once', async () => {
    const zones = times(8, (i) => `<trigger-zone size="0.05 3 3" position="${3 + i * 2.3} 1 0"></trigger-zone>`);
    const { stage, hero, all } = await sceneOf(FLOOR + zones + person('id="hero" position="0 0.9 0"'));
    const heard = listen(stage, 'zone-enter');
    stage.step(5);
    hero.dash([90, 0, 0], 0.3);
    stage.step(30);
    expect(heard.targets.map((zone) => all('trigger-zone').indexOf(zone)).join('')).to.equal('01234567');
  });
});

it('senses with the real outline of a model', async () => {
  const posts = addressOf(glb([-2, 2].map((x) => ({ translation: [x, 0, 0] }))));
  const { stage, gate } = await sceneOf(
    `<trigger-zone id="gate" src="${posts}"></trigger-zone>` +
      ball('id="inside" size="0.2" position="2 0 0"') +
      ball('size="0.2"'),
    SPACE,
  );
  stage.step(2);
  expect(gate.occupants.map(({ id }) => id)).to.eql(['inside']);
});

it('senses with the real outline of a concave zone', async () => {
  const { stage, room } = await sceneOf(
    '<trigger-zone id="room" shape="extrude" profile="0 0; 6 0; 6 2; 2 2; 2 6; 0 6" size="6 6 2"></trigger-zone>' +
      ball('id="inside" size="0.2" position="-2 1.5 0"') +
      ball('size="0.2" position="0.5 0.5 0"'),
    SPACE,
  );
  stage.step(2);
  expect(room.occupants.map(({ id }) => id)).to.eql(['inside']);
});

describe('wide hinge limits', () => {
  for (const [min, max] of [
    [0, 720],
    [-200, 200],
    [0, 355],
  ])
    it(`hold at ${min}..${max}, also across a save and a reset`, async () => {
      const markup = body(
        'id="wheel"',
        joint(`id="axle" type="hinge" limits="${min}..${max}" motor="600" motor-force="20"`),
      );
      const { stage, wheel, axle } = await sceneOf(markup, SPACE);
      expect(turnOf(stage, wheel, 120)).to.be.closeTo(max, 0.5);
      await stage.load(await stage.save());
      axle.motor = -2500;
      expect(turnOf(stage, wheel, 120)).to.be.closeTo(min - max, 0.5);
      axle.motor = 600;
      stage.step(120);
      wheel.reset();
      expect(turnOf(stage, wheel, 120)).to.be.closeTo(max, 0.5);
    });
});

describe('characters on joints', () => {
  const towing = (mass, type = 'rope') =>
    sceneOf(
      FLOOR +
        person('id="hero" position="3 0.9 0"', joint(`type="${type}" to="#crate"`)) +
        body(`id="crate" position="0 0.5 0" mass="${mass}"`),
    );

  it('tow a crate that has fallen asleep, and are held by one that is too heavy', async () => {
    for (const [mass, least, most] of [
      [1, 27, 28.1],
      [50, 24, 28.1],
      [300, 2.99, 3.1],
    ]) {
      const { stage, hero, crate } = await towing(mass);
      stage.step(60);
      hero.move([5, 0, 0]);
      let longest = 0;
      for (let i = 0; i < 300; i++) longest = Math.max(longest, (stage.step(), apart(hero, crate)));
      expect(longest, `${mass} kg`).to.be.closeTo(Math.hypot(3, 0.4), 0.02);
      expect(hero.position.x, `${mass} kg`).to.be.within(least, most);
      expect(hero.grounded).to.equal(true);
    }
  });

  it('tow a crate through a chain of light links, and are held by one that is too heavy', async () => {
    const ends = [];
    for (const type of ['rope', 'ball'])
      for (const mass of [30, 300]) {
        const link = (i) =>
          body(
            `id="link${i + 1}" size="0.1" mass="0.1" position="${0.8 + i / 2} 0.5 0"`,
            joint(`type="${type}" to="#link${i}" ${type === 'ball' ? 'anchor="-0.25 0 0"' : ''}`),
          );
        const { stage, hero, link0 } = await sceneOf(
          FLOOR +
            body(`id="link0" position="0 0.5 0" mass="${mass}"`) +
            times(4, link) +
            person('id="hero" position="3.3 0.9 0"', joint('type="rope" to="#link4"')),
        );
        hero.move([5, 0, 0]);
        stage.step(300);
        ends.push({ type, mass, x: link0.position.x, apart: apart(hero, link0) });
      }
    for (const { type, mass, x, apart } of ends) {
      expect(x, `${type}s, ${mass} kg`).to.be.within(...(mass < 100 ? [20, 25.1] : [-0.01, 0.1]));
      expect(apart, `${type}s, ${mass} kg`).to.be.below(3.8);
    }
  });

  it('carry a body, which keeps up, does not block them, and stops them at a wall', async () => {
    const { stage, hero, load } = await sceneOf(
      FLOOR +
        person('id="hero" position="0 0.9 0" no-turn') +
        body('id="load" size="0.5" position="0.5 1.2 0"', joint('to="#hero"')) +
        body('type="fixed" size="1 4 4" position="10.5 2 0"'),
    );
    stage.step(60);
    hero.move([5, 0, 0]);
    stage.step(60);
    expectNear({ x: hero.position.x, y: load.position.x, z: load.velocity.x }, [5, 5.5, 5], 0.02);
    stage.step(120);
    for (let i = 0; i < 20; i++) {
      stage.step();
      expectNear({ x: hero.position.x, y: load.position.x }, [9.25, 9.75], 0.015);
    }
  });

  it('are leashed to a post, towed by a kinematic body, and swing on a rope', async () => {
    const { stage, dog, skier, climber } = await sceneOf(
      FLOOR +
        person('id="dog" position="1 0.9 0" velocity="5 0 0"', joint('type="rope" to-anchor="0 0.9 0" length="3"')) +
        person('id="skier" position="0 0.9 9"', joint('type="rope" to="#boat"')) +
        body('id="boat" type="kinematic" position="4 0.9 9" velocity="8 0 0"') +
        person('id="climber" position="3 6 20"', joint('type="rope" to-anchor="0 10 20"')),
    );
    let farthest = 0;
    for (let i = 0; i < 180; i++) {
      stage.step();
      const { x, y } = climber.position;
      expect(Math.hypot(x, y - 10)).to.be.closeTo(5, 0.01);
      farthest = Math.min(farthest, x);
    }
    expect(farthest).to.be.closeTo(-3, 0.15);
    expectNear(dog.position, [3, 0.9, 0], 0.01);
    expectNear(skier.position, [24, 0.9, 9], 0.01);
  });
});

describe('characters on one spot', () => {
  for (const [count, attributes, more] of [
    [2, '', ''],
    [6, '', ''],
    [20, '', ''],
    [6, 'gravity-scale="0"', ''],
    [6, 'size="0.6"', ''],
    [6, '', body('type="fixed" size="1 4 9" position="0.8 2 0"')],
  ])
    it(`part: ${count} ${attributes}${more && 'by a wall'}`, async () => {
      const { stage, all } = await sceneOf(
        FLOOR + more + times(count, () => person(`position="0 0.9 0" ${attributes}`)),
      );
      stage.step(120);
      const crowd = all('character-body');
      const gaps = crowd.flatMap((a, i) => crowd.slice(i + 1).map((b) => apart(a, b)));
      expect(Math.min(...gaps)).to.be.above(0.57);
      for (const { position } of crowd) {
        expect(Math.hypot(position.x, position.z)).to.be.below(0.7 * Math.sqrt(count));
        expect(position.y).to.be.below(0.91);
      }
    });
});

it('repeats all of these exactly from any snapshot, and closely from a save', async () => {
  const { stage, all, gun } = await sceneOf(
    FLOOR +
      body('position="0 5 -9" gravity-scale="0" velocity="0.05 0 0"') +
      ball('size="0.2" position="0 0.1 -6" velocity="10 0 0" spin="0 0 -5730"') +
      body('position="0 3 -3"', joint('type="hinge" limits="0..720" motor="500"')) +
      person('position="3 0.9 0" velocity="3 0 0"', joint('type="rope" to="#crate"')) +
      body('id="crate" position="0 0.5 0"') +
      times(4, () => person('position="0 0.9 6"')) +
      ball('id="gun" size="0.1" position="-20 1 12" gravity-scale="0"') +
      person('position="0 0.9 12"'),
  );
  stage.addEventListener('step', ({ detail }) => detail.tick === 50 && (gun.velocity = [500, 0, 0]));
  const [hashes, stops] = [[], []];
  while (stage.tick < 120) {
    if ([0, 1, 29, 30, 31, 32, 50, 51, 52, 80].includes(stage.tick)) stops.push([stage.snapshot(), await stage.save()]);
    stage.step();
    hashes[stage.tick] = stage.hash();
  }
  const ends = all('rigid-body, character-body').map((element) => [element, element.position, element.angle]);
  for (const [snapshot] of stops) {
    stage.restore(snapshot);
    while (stage.step() && stage.tick <= 120) expect(stage.hash(), `tick ${stage.tick}`).to.equal(hashes[stage.tick]);
  }
  for (const [, save] of stops) {
    await stage.load(save);
    stage.step(120 - stage.tick);
    for (const [element, { x, y, z }] of ends) expectNear(element.position, [x, y, z], 0.05);
    expect(ends[3][0].angle).to.be.closeTo(0, 0.5);
  }
});
