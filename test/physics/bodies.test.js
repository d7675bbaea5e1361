import { expect } from '@open-wc/testing';
import { bodyWith, GROUND, SPACE, topAt } from '../support/bodies.js';
import { byId, expectNear, expectWarnings, stageOf, stepUntil } from '../support/page.js';
import { isRed, region } from '../support/pixels.js';

describe('<rigid-body>', () => {
  for (const engine of ['simd', 'plain']) {
    it(`falls, rests and sleeps with the ${engine} engine`, async () => {
      const { stage, body } = await bodyWith('position="0 10 0"', `engine="${engine}"`);
      stage.step(60);
      expect(body.position.y).to.be.closeTo(10 - 9.81 / 2, 0.05);
      expect(stage.stats).to.include({ bodies: 1, awake: 1 });
      stepUntil(stage, () => body.sleeping);
      expect(body.position.y).to.be.closeTo(0.5, 0.01);
      expect([body.matches(':state(sleeping)'), stage.stats.awake]).to.eql([true, 0]);
    });
  }

  const shapes = ['box', 'sphere', 'cylinder', 'cone', 'capsule', 'torus', 'ramp', 'lathe', 'extrude'];
  for (const size of ['1 2 1', '2 1 3']) {
    it(`rests every shape of size ${size} on the bottom of its box`, async () => {
      const stage = await stageOf(
        GROUND +
          shapes
            .map(
              (shape, i) =>
                `<rigid-body shape="${shape}" size="${size}" position="${i * 4} 2 0" lock="rotation"></rigid-body>`,
            )
            .join(''),
      );
      stage.step(150);
      for (const body of stage.querySelectorAll('rigid-body'))
        expect(body.position.y, body.shape).to.be.closeTo(body.size.y / 2, 0.02);
    });
  }

  it('responds to impulses, forces and torques according to its mass', async () => {
    const { stage, body } = await bodyWith('mass="4"', SPACE, '');
    body.impulse('8 0 0');
    expectNear(body.velocity, [2, 0, 0]);
    for (let i = 0; i < 60; i++) {
      body.force('0 4 0');
      body.torque([0, 0, 4 / 6]);
      stage.step();
    }
    stage.step(30);
    expectNear(body.velocity, [2, 1, 0], 1e-3);
    expectNear(body.spin, [0, 0, 180 / Math.PI], 0.1);
    body.reset();
    body.impulse('0 0 4', '0.5 0 0');
    expect(body.spin.y).to.be.closeTo((-3 * 180) / Math.PI, 0.1);
  });

  it('starts with its velocity and its spin in degrees, and slows by damping', async () => {
    const { stage, body } = await bodyWith('velocity="2 0 0" spin="0 45 0"', SPACE, '');
    stage.step(60);
    expectNear(body.position, [2, 0, 0], 1e-3);
    expectNear(body.rotation, [0, 45, 0], 0.1);
    body.damping = 1;
    stage.step(60);
    expect(body.velocity.x).to.be.closeTo(2 / Math.E, 0.02);
  });

  it('bounces and slides by its own bounce and friction on a default ground', async () => {
    const stage =
      await stageOf(`${GROUND}<rigid-body id="ball" shape="sphere" position="0 5.5 9" bounce="0.8"></rigid-body>
      <rigid-body id="ice" position="0 0.5 0" velocity="3 0 0" friction="0"></rigid-body><rigid-body id="wood" position="0 0.5 3" velocity="3 0 0"></rigid-body>`);
    const { ball, ice, wood } = byId(stage);
    stepUntil(stage, () => ball.velocity.y > 0);
    stepUntil(stage, () => ball.velocity.y < 0);
    expect(ball.position.y - 0.5).to.be.closeTo(5 * 0.8 * 0.8, 0.25);
    expect(ice.velocity.x).to.be.closeTo(3, 0.01);
    expect(wood.position.x).to.be.closeTo(9 / (2 * 0.5 * 9.81), 0.1);
  });

  it('obeys its axis locks and stays in its plane', async () => {
    const stage = await stageOf(
      '<rigid-body id="locked" lock="y rx" velocity="0 3 0"></rigid-body><rigid-body id="flat" position="9 0 0" planar></rigid-body>',
    );
    for (const body of stage.children) {
      body.impulse('1 1 1');
      body.torque('5 5 5');
    }
    stage.step(30);
    const { locked, flat } = byId(stage);
    expectNear(locked.velocity, [1, 0, 1]);
    expect([locked.spin.x, flat.spin.x, flat.spin.z, flat.position.y]).to.eql([0, 0, 0, 0]);
    expect(Math.min(locked.spin.z, flat.spin.y)).to.be.above(10);
  });

  it('passes through layers that it does not collide with', async () => {
    const { stage, body } = await bodyWith(
      'position="0 4 0" collides-with="default"',
      '',
      `${GROUND}<rigid-body type="fixed" layer="Glass" position="0 2 0"></rigid-body>`,
    );
    stage.step(120);
    expect(body.position.y).to.be.closeTo(0.5, 0.02);
    Object.assign(body, { collidesWith: 'default glass', position: '0 4 0' });
    stage.step(120);
    expect(body.position.y).to.be.closeTo(3, 0.02);
  });

  it('reports a seventeenth layer', async () => {
    await stageOf(Array.from({ length: 16 }, (_, i) => `<rigid-body layer="l${i}"></rigid-body>`).join(''));
    expectWarnings('layer="l15": a stage has at most 16 layers');
  });

  it('as a kinematic body, carries what is on it when it is moved or has a velocity', async () => {
    const { stage, body, lift } = await bodyWith(
      'position="0 1 0"',
      '',
      '<rigid-body id="lift" type="kinematic" size="6 1 6"></rigid-body>',
    );
    for (let i = 1; i <= 120; i++) {
      lift.position = [i / 120, 0, 0];
      stage.step();
    }
    expect(body.position.x).to.be.closeTo(1, 0.06);
    lift.velocity = '0 0.5 0';
    stage.step(120);
    expectNear(lift.position, [1, 1, 0], 1e-6);
    expect(body.position.y).to.be.closeTo(2, 0.03);
  });

  it('changes its type, keeping its place', async () => {
    const { stage, body } = await bodyWith('type="fixed" position="0 5 0"');
    stage.step(20);
    body.type = 'dynamic';
    stage.step(20);
    const { y } = body.position;
    body.type = 'fixed';
    stage.step(20);
    expect(body.position.y).to.equal(y).and.be.within(4, 4.6);
  });

  it('leaves the simulation while disabled, and then resumes its motion', async () => {
    const { stage, body } = await bodyWith('velocity="3 0 0" color="red"', SPACE, '');
    stage.step(10);
    body.disable();
    stage.step(30);
    expect([stage.stats.bodies, topAt(stage, 0.5), region(stage.capture(), isRed).count]).to.eql([0, null, 0]);
    body.enable();
    stage.step(10);
    expect(body.position.x).to.be.closeTo(1, 1e-4);
  });

  it('is driven by move() along the ground, facing its heading', async () => {
    const { stage, body } = await bodyWith('position="0 3 0" friction="0" face-heading');
    body.move('2 0 0');
    stage.step(120);
    expectNear(body.position, [4, 0.5, 0], 0.05);
    expect(body.rotation.y).to.be.closeTo(90, 0.5);
  });
});

describe('colliders', () => {
  it('come from the shapes inside a body, which replace its own shape', async () => {
    const stage =
      await stageOf(`<rigid-body type="fixed" color="red"><mesh-shape position="-2 0 0" color="blue"></mesh-shape>
      <scene-group position="2 1 0"><mesh-shape id="ball" shape="sphere" size="2" color="blue"></mesh-shape></scene-group></rigid-body>`);
    expect([-2, 0, 2].map((x) => topAt(stage, x))).to.eql([0.5, null, 2]);
    expect(region(stage.capture(), isRed).count).to.equal(0);
    byId(stage).ball.position = '0 1 0';
    expect(topAt(stage, 2)).to.equal(3);
    for (const shape of stage.querySelectorAll('mesh-shape')) shape.remove();
    expect([-2, 0, 2].map((x) => topAt(stage, x))).to.eql([null, 0.5, null]);
    expect(region(stage.capture(), isRed).count).to.be.above(50);
  });

  it('are replaced by any <body-collider>, which is invisible', async () => {
    const stage = await stageOf(
      '<rigid-body type="fixed" color="red"><body-collider position="3 0 0" shape="cylinder" size="1 4 1"></body-collider></rigid-body>',
    );
    expect([0, 3].map((x) => topAt(stage, x))).to.eql([null, 2]);
    expect(region(stage.capture(), isRed).x).to.be.closeTo(stage.project('0 0 0').x, 1);
  });

  it('share the mass by volume', async () => {
    const stage = await stageOf(
      '<rigid-body mass="9"><mesh-shape position="-1 0 0"></mesh-shape><mesh-shape position="3.5 0 0" size="2"></mesh-shape></rigid-body>',
      SPACE,
    );
    const body = stage.firstElementChild;
    body.impulse('0 9 0', '3 0 0');
    expectNear(body.velocity, [0, 1, 0], 1e-5);
    expectNear(body.spin, [0, 0, 0], 1e-3);
  });

  for (const [kind, holeIsOpen] of [
    ['auto', true],
    ['mesh', true],
    ['convex-parts', true],
    ['hull', false],
    ['box', false],
  ]) {
    it(`leave a fixed ring's hole ${holeIsOpen ? 'open' : 'shut'} with collider="${kind}"`, async () => {
      const stage = await stageOf(
        `<rigid-body type="fixed" shape="torus" size="6 1 6" collider="${kind}"></rigid-body>`,
      );
      expect(topAt(stage, 0) === null).to.equal(holeIsOpen);
      expect(topAt(stage, 2.5, 0.01)).to.be.closeTo(0.5, 0.1);
      expect(topAt(stage, 2.9, 2.9) !== null).to.equal(kind === 'box');
    });
  }

  it('are drawn as lines with debug', async () => {
    const stage = await stageOf('<rigid-body type="fixed" color="gray"></rigid-body>', 'background="black"');
    const lines = () => region(stage.capture(), ([red, green, blue]) => red > green + 60 && blue > green + 60).count;
    expect(lines()).to.equal(0);
    stage.debug = true;
    await stage.settled;
    expect(lines()).to.be.above(100);
  });
});

describe('raycast', () => {
  it('gives the nearest element, the point, the normal and the distance, before and after a step', async () => {
    const { stage, body } = await bodyWith(
      'type="fixed" position="0 2 0"',
      '',
      `${GROUND}<trigger-zone id="zone" position="0 5 0"></trigger-zone>`,
    );
    for (let i = 0; i < 2; i++, stage.step()) {
      expect(stage.raycast('0 10 0', '0 -7 0')).to.eql({
        element: body,
        point: { x: 0, y: 2.5, z: 0 },
        normal: { x: 0, y: 1, z: 0 },
        distance: 7.5,
      });
      const hit = (options) => stage.raycast('0 10 0', '0 -1 0', options)?.element.localName;
      expect([{ maxDistance: 7 }, { ignore: body }, { match: 'ground-plane' }, { zones: true }].map(hit)).to.eql([
        undefined,
        'ground-plane',
        'ground-plane',
        'trigger-zone',
      ]);
    }
    body.position = '4 2 0';
    expect([topAt(stage, 0), topAt(stage, 4)]).to.eql([0, 2.5]);
  });

  it('hits a lone ground plane without loading Rapier', async () => {
    const stage = await stageOf('<ground-plane size="4 4" position="0 1 0" rotation="0 0 45"></ground-plane>');
    const { point, normal } = stage.raycast('1 9 0', '0 -1 0');
    expectNear(point, [1, 2, 0]);
    expectNear(normal, [-Math.SQRT1_2, Math.SQRT1_2, 0]);
    expect(topAt(stage, 3)).to.equal(null);
    stage.firstElementChild.noCollide = true;
    expect(topAt(stage, 1)).to.equal(null);
  });
});
