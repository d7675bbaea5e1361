import { expect } from '@open-wc/testing';
import { byId, expectNear, expectWarnings, listen, stageOf } from '../support/page.js';

const SPACE = 'gravity="0"';
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

async function jointed(body, joint, more = '', stageAttributes = '') {
  const stage = await stageOf(
    `<rigid-body id="body" ${body}><body-joint id="joint" ${joint}></body-joint></rigid-body>${more}`,
    stageAttributes,
  );
  return { stage, ...byId(stage) };
}

/** The mean seconds between upward crossings of zero. */
function periodOf(stage, value) {
  const times = [];
  for (let last = value(); times.length < 4 && stage.tick < 2000;) {
    stage.step();
    const now = value();
    if (last < 0 && now >= 0) times.push(stage.time - now / (now - last) / 60);
    last = now;
  }
  return (times[3] - times[0]) / 3;
}

describe('<body-joint>', () => {
  for (const type of ['hinge', 'ball', 'rope']) {
    it(`swings a pendulum on a ${type} with the textbook period`, async () => {
      const { stage, body } = await jointed(
        'shape="sphere" size="0.1" velocity="0.6 0 0"',
        `type="${type}" anchor="0 2 0" axis="0 0 1"`,
      );
      expect(periodOf(stage, () => body.position.x) / (2 * Math.PI * Math.sqrt(2 / 9.81))).to.be.closeTo(1, 0.005);
      expect(apart(body.position, { x: 0, y: 2, z: 0 })).to.be.closeTo(2, 0.01);
    });
  }

  it('bobs on a spring with the textbook period, about the textbook stretch', async () => {
    const { stage, body } = await jointed('mass="2"', 'type="spring" anchor="0 3 0" stiffness="40"');
    const stretch = (2 * 9.81) / 40;
    expect(periodOf(stage, () => body.position.y + stretch) / (2 * Math.PI * Math.sqrt(2 / 40))).to.be.closeTo(1, 0.01);
  });

  it('holds two rotated bodies together in their initial poses', async () => {
    const { stage, body, post } = await jointed(
      'position="2 3 0" rotation="10 40 0"',
      'to="post"',
      '<rigid-body id="post" type="kinematic" position="0 3 0" rotation="0 0 30" velocity="0 0 1"></rigid-body>',
    );
    stage.step(60);
    expectNear(body.position, [2, 3, post.position.z], 0.02);
    expectNear(body.rotation, [10, 40, 0], 1);
  });

  it("turns a hinge about its parent's axis by its motor, up to its limit, keeping its rest angle through an edit", async () => {
    const { stage, body, joint } = await jointed(
      'rotation="0 20 0"',
      'type="hinge" to="wall" anchor="-0.5 0 0" motor="60" limits="-10..45"',
      '<rigid-body id="wall" type="fixed" position="-1 0 0" rotation="90 0 30"></rigid-body>',
    );
    stage.step(30);
    expectNear(body.rotation, [0, 50, 0], 1);
    stage.step(60);
    expectNear(body.rotation, [0, 65, 0], 1);
    joint.motor = -60;
    stage.step(90);
    expectNear(body.rotation, [0, 10, 0], 1);
  });

  it('runs a slider along its axis, and a weak motor cannot lift it', async () => {
    const { stage, body, joint } = await jointed('mass="2"', 'type="slider" limits="0..3" motor="1" motor-force="15"');
    body.impulse('5 0 5');
    stage.step(60);
    expectNear(body.position, [0, 0, 0], 0.01);
    joint.motorForce = 200;
    stage.step(60);
    expectNear(body.position, [0, 1, 0], 0.02);
    stage.step(200);
    expectNear(body.position, [0, 3, 0], 0.01);
  });

  it('leaves a rope slack until its length', async () => {
    const { stage, body } = await jointed(
      'position="0 -1 0"',
      'type="rope" to="hook" length="3"',
      '<rigid-body id="hook" type="fixed" size="0.2"></rigid-body>',
    );
    stage.step(30);
    expect(body.velocity.y).to.be.closeTo(-9.81 / 2, 0.05);
    stage.step(120);
    expect(body.position.y).to.be.closeTo(-3, 0.02);
  });

  it('breaks once, wakes its body, and is intact again after a restore', async () => {
    const { stage, body, joint } = await jointed('', 'type="ball" anchor="0 1 0"');
    const events = listen(stage, 'joint-break');
    stage.step(120);
    const snapshot = stage.snapshot();
    const fall = () => {
      joint.break();
      joint.break();
      stage.step(60);
      return stage.hash();
    };
    const hash = fall();
    expect([events.targets, joint.matches(':state(broken)'), body.position.y < -4]).to.eql([[joint], true, true]);
    stage.restore(snapshot);
    expect(joint.broken).to.equal(false);
    expect(fall()).to.equal(hash);
    stage.restart();
    stage.step(60);
    expect(body.position.y).to.be.closeTo(0, 0.01);
  });

  for (const how of ['remove', 'disable', 'break']) {
    it(`is released after the other body's ${how}()`, async () => {
      const { stage, body, hook } = await jointed(
        'position="0 -2 0"',
        'type="ball" to="hook" anchor="0 2 0"',
        '<destroyable-prop id="hook" pieces="2"></destroyable-prop>',
      );
      stage.step(120);
      const snapshot = stage.snapshot();
      hook[how]();
      stage.step(60);
      expect(body.position.y).to.be.below(-6);
      stage.restore(snapshot);
      stage.step(60);
      expect(body.position.y > -2.1).to.equal(how !== 'remove');
    });
  }

  it('reports a motor between fixed bodies', async () => {
    const { stage } = await jointed('type="fixed"', 'type="hinge" motor="90"');
    stage.step();
    expectWarnings('motor="90": it joins fixed things');
  });

  it('reports a bad target and a bad range, and joins a target that is added later', async () => {
    const { stage, body } = await jointed(
      'velocity="1 0 0"',
      'to="late" limits="3..1"',
      '<mesh-shape id="a"></mesh-shape><rigid-body position="0 9 0"><body-joint to="a"></body-joint></rigid-body>',
      SPACE,
    );
    stage.step();
    expectWarnings('a range of them like "1..3"', 'to="late": no element', '<mesh-shape id="a"> is not a body');
    stage.insertAdjacentHTML(
      'beforeend',
      '<rigid-body id="late" position="0 2 0" mass="3" lock="rotation"></rigid-body>',
    );
    stage.step(30);
    expect(body.velocity.x).to.be.closeTo(0.25, 0.01);
  });
});
