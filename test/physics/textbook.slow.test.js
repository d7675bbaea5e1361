// Results from a mechanics textbook. The periods of a plain pendulum and of a spring are in joints.test.js.
import { expect } from '@open-wc/testing';
import { SPACE } from '../support/bodies.js';
import { byId, expectNear, stageOf } from '../support/page.js';

const G = 9.81;
const RADIANS = Math.PI / 180;
const FLOOR = '<rigid-body type="fixed" size="400 1 60" position="0 -0.5 0"></rigid-body>';

const body = (attributes, inside = '') => `<rigid-body ${attributes}>${inside}</rigid-body>`;
const ball = (attributes, inside) => body(`shape="sphere" ${attributes}`, inside);
const lanes = (values, make) => values.map((value, i) => make(value, 3 * i - 9)).join('');
const size = ({ x, y, z }) => Math.hypot(x, y, z);
/** A slope is a level floor under tilted gravity. */
const slope = (degrees) => `gravity="${G * Math.sin(degrees * RADIANS)} ${-G * Math.cos(degrees * RADIANS)} 0"`;

function expectRatio(actual, expected, tolerance, what = '') {
  expect(actual / expected, `${what} ${actual} against ${expected}`).to.be.closeTo(1, tolerance);
}

async function sceneOf(markup, attributes = '') {
  const stage = await stageOf(markup, attributes);
  return { stage, bodies: [...stage.querySelectorAll('rigid-body:not([type=fixed])')], ...byId(stage) };
}

describe('textbook mechanics', () => {
  it('rolls a ball down a slope at 5/7 of g sin θ, and a cylinder at 2/3, whatever their sizes', async () => {
    const rollers = [
      ['shape="sphere"', 1, 5 / 7],
      ['shape="sphere"', 0.1, 5 / 7],
      ['shape="cylinder" rotation="90 0 0"', 1, 2 / 3],
      ['shape="cylinder" rotation="90 0 0"', 0.1, 2 / 3],
    ];
    const markup = lanes(rollers, ([shape, d], z) => body(`${shape} size="${d}" position="0 ${d / 2} ${z}"`));
    const { stage, bodies } = await sceneOf(FLOOR + markup, slope(20));
    stage.step(180);
    rollers.forEach(([shape, d, share], i) =>
      expectRatio(bodies[i].velocity.x, share * G * Math.sin(20 * RADIANS) * 3, 0.02, `${shape} ${d}`),
    );
  });

  it('turns a skid into a roll at 5/7 of the speed', async () => {
    const sizes = [1, 0.2];
    const markup = lanes(sizes, (d, z) => ball(`size="${d}" position="0 ${d / 2} ${z}" velocity="14 0 0"`));
    const { stage, bodies } = await sceneOf(FLOOR + markup);
    stage.step(120);
    sizes.forEach((d, i) => {
      expectRatio(bodies[i].velocity.x, 10, 0.015);
      expectRatio((-bodies[i].spin.z * RADIANS * d) / 2, 10, 0.03);
    });
  });

  it('slides a crate v²/2μg, whatever its mass and heading', async () => {
    const crates = [
      [0.5, 1, '6 0 0'],
      [0.5, 500, '6 0 0'],
      [0.1, 1, '6 0 0'],
      [0.5, 1, '3.6 0 4.8'],
    ];
    const markup = lanes(crates, ([friction, mass, velocity], z) =>
      body(`size="1 0.4 1" position="0 0.2 ${z}" friction="${friction}" mass="${mass}" velocity="${velocity}"`),
    );
    const { stage, bodies } = await sceneOf(FLOOR + markup);
    stage.step(420);
    crates.forEach(([friction], i) => {
      const { x, z } = bodies[i].position;
      expectRatio(Math.hypot(x, z - (3 * i - 9)), 36 / (2 * friction * G), 0.02, `crate ${i}`);
    });
  });

  it('holds a crate on a slope until tan θ passes μ, and then slides it at g (sin θ − μ cos θ)', async () => {
    const frictions = [0.38, 0.355, 0.2, 0];
    const markup = lanes(frictions, (mu, z) => body(`size="1 0.4 1" position="0 0.2 ${z}" friction="${mu}"`));
    const { stage, bodies } = await sceneOf(FLOOR + markup, slope(20));
    stage.step(240);
    expect(bodies[0].position.x).to.be.closeTo(0, 0.005);
    expect(bodies[0].sleeping).to.equal(true);
    for (const i of [1, 2, 3]) {
      const rate = G * (Math.sin(20 * RADIANS) - frictions[i] * Math.cos(20 * RADIANS));
      expect(bodies[i].velocity.x, `μ = ${frictions[i]}`).to.be.closeTo(4 * rate, 0.03);
    }
  });

  it('throws along a parabola, and damps by e^(−kt)', async () => {
    const { stage, bodies } = await sceneOf(
      ball('velocity="10 20 0"') + ball('position="0 0 5" velocity="10 0 0" gravity-scale="0" damping="0.5"'),
    );
    stage.step(240);
    expectNear(bodies[0].velocity, [10, 20 - 4 * G, 0], 0.005);
    expectNear(bodies[0].position, [40, 80 - 8 * G, 0], 0.09);
    expectRatio(bodies[1].velocity.x, 10 * Math.exp(-2), 0.01);
  });

  it('bounces to e² of the height', async () => {
    const bounces = [0.5, 0.8, 1];
    const { stage, bodies } = await sceneOf(
      FLOOR + lanes(bounces, (e, z) => ball(`bounce="${e}" position="0 5.5 ${z}"`)),
    );
    stage.step(70);
    const peaks = bounces.map(() => 0);
    for (let i = 0; i < 70; i++) {
      stage.step();
      bodies.forEach(({ position }, k) => (peaks[k] = Math.max(peaks[k], position.y - 0.5)));
    }
    bounces.forEach((e, i) => expect(peaks[i], `e = ${e}`).to.be.closeTo(5 * e * e, 0.2));
  });

  it('keeps momentum in a collision, and the share of energy that the bounce says, at any speed', async () => {
    const hits = [0.08, 5, 60, 900].flatMap((v) => [0, 0.5, 1].flatMap((e) => [1, 4].map((m) => ({ v, e, m }))));
    const markup = lanes(
      hits,
      ({ v, e, m }, z) =>
        ball(`position="${-0.5 - 0.71 * v} 0 ${z}" size="0.5" velocity="${v} 0 0" bounce="${e}"`) +
        ball(`position="0 0 ${z}" size="0.5" mass="${m}"`),
    );
    const { stage, bodies } = await sceneOf(markup, SPACE);
    stage.step(120);
    hits.forEach(({ v, e, m }, i) => {
      const [a, b] = [bodies[2 * i].velocity.x, bodies[2 * i + 1].velocity.x];
      expectRatio(a + m * b, v, 0.005, `momentum of ${JSON.stringify(hits[i])}`);
      expect((b - a) / v, `rebound of ${JSON.stringify(hits[i])}`).to.be.closeTo(e, 0.02);
    });
  });

  it('parts equal balls at a right angle after a glancing hit', async () => {
    const smooth = 'friction="0" bounce="1"';
    const { stage, bodies } = await sceneOf(
      ball(`${smooth} position="-2 0 0.5" velocity="3 0 0"`) + ball(smooth),
      SPACE,
    );
    stage.step(60);
    const [a, b] = bodies.map(({ velocity }) => velocity);
    expect((a.x * b.x + a.z * b.z) / (size(a) * size(b))).to.be.closeTo(0, 0.02);
    expectRatio(size(a) ** 2 + size(b) ** 2, 9, 0.01);
  });

  it('spins a body by r × J / I, and keeps the spin', async () => {
    const { stage, bodies } = await sceneOf(body('size="2 1 1" mass="3"'), SPACE);
    bodies[0].impulse([0, 2, 0], [1, 0, 0]);
    stage.step(300);
    expectNear(bodies[0].velocity, [0, 2 / 3, 0], 1e-4);
    expectRatio(bodies[0].spin.z * RADIANS, 2 / ((3 * 5) / 12), 0.001);
  });

  it('stands a tower and a heavy load, and topples an overhang past the centre of mass', async () => {
    const tower = Array.from({ length: 12 }, (_, i) => body(`position="0 ${i + 0.5} 0"`)).join('');
    const pair = (x, shift, mass) =>
      body(`position="${x} 0.5 0" mass="${mass}"`) + body(`position="${x + shift} 1.5 0" mass="100"`);
    const { stage, bodies } = await sceneOf(FLOOR + tower + pair(5, 0, 1) + pair(10, 0.45, 100) + pair(15, 0.55, 100));
    stage.step(240);
    expectNear(bodies[11].position, [0, 11.5, 0], 0.04);
    expectNear(bodies[13].position, [5, 1.5, 0], 0.04);
    expectNear(bodies[15].position, [10.45, 1.5, 0], 0.02);
    expect(bodies[17].position.y).to.be.below(0.8);
    expect(bodies.slice(0, 16).every(({ sleeping }) => sleeping)).to.equal(true);
  });

  it('swings a rod from the horizontal at √(3g/L), and a pendulum back to its height', async () => {
    const hinge = (anchor) => `<body-joint type="hinge" anchor="${anchor}" axis="0 0 1"></body-joint>`;
    const { stage, bodies } = await sceneOf(
      body('size="2 0.05 0.05"', hinge('-1 0 0')) + ball('size="0.2" position="2 0 5"', hinge('-2 0 0')),
    );
    let [fastest, highest] = [0, -Infinity];
    for (let i = 0; i < 220; i++) {
      stage.step();
      fastest = Math.max(fastest, size(bodies[0].spin));
      if (i > 150) highest = Math.max(highest, bodies[1].position.y);
    }
    expectRatio(fastest * RADIANS, Math.sqrt((3 * G) / 2), 0.01);
    expect(highest).to.be.closeTo(0, 0.1);
  });
});
