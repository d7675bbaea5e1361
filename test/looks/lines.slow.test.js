import { expect } from '@open-wc/testing';
import { expectWarnings } from '../support/page.js';
import { colorAt, isRed } from '../support/pixels.js';
import { rollBack } from './roll-back.js';
import { found, sceneOf } from './scene.js';

const mover = (attributes = '') => `
  <rigid-body id="body" type="kinematic" position="-10 0 0" velocity="12 0 0" size="0.1" color="black">
    <mesh-trail id="trail" ${attributes} color="red" end-color="red" width="1" life="5"></mesh-trail>
  </rigid-body>`;
const redAt = (stage, ...xs) => xs.map((x) => isRed(colorAt(stage, [x, 0.3, 0])));

describe('<mesh-line>', () => {
  it('runs through its points in its own space, at its width', async () => {
    const { stage, line } = await sceneOf(
      '<mesh-line id="line" position="2 0 0" points="-5 0 0; 0 0 0; 0 0 0; 0 4 0" width="1" color="red"></mesh-line>',
    );
    const { left, right, height } = found(stage);
    expect([left, right, height]).to.eql([-3.5, 2.5, 5]);
    line.points = [
      [0, 0, 0],
      [1, 0, 0],
    ];
    expect(found(stage).width).to.equal(2);
  });

  it('draws a rope joint slack, then taut, and not once it has broken', async () => {
    const { stage, rope } = await sceneOf(`
      <rigid-body position="4 5 0" size="0.1" damping="3" color="black">
        <body-joint id="rope" type="rope" to-anchor="0 5 0" length="9"></body-joint>
      </rigid-body>
      <mesh-line joint="rope" color="red" width="0.3"></mesh-line>`);
    stage.step();
    expect(found(stage).height).to.be.within(3.5, 4.3);
    stage.step(900);
    expect(found(stage).height).to.be.closeTo(9.3, 0.3);
    rope.break();
    stage.step();
    expect(found(stage).count).to.equal(0);
  });

  it('reports an end that is missing, and not one that leaves', async () => {
    const { stage, line, end } = await sceneOf(
      '<scene-group id="end" position="5 0 0"></scene-group><mesh-line id="line" to="end" color="red" width="1"></mesh-line>',
    );
    expect(found(stage).count).to.be.above(0);
    end.remove();
    expect(found(stage).count).to.equal(0);
    line.to = 'nothing';
    stage.draw();
    expectWarnings('no element has that id');
  });
});

describe('<mesh-trail>', () => {
  it('is as long as its life, and outlasts its element', async () => {
    const { stage, body } = await sceneOf(mover('life="0.5"'));
    stage.step(60);
    expect(found(stage).width).to.be.closeTo(6, 0.15);
    body.remove();
    stage.step(15);
    expect(found(stage).width).to.be.closeTo(3, 0.25);
    stage.step(20);
    expect(found(stage).count).to.equal(0);
  });

  it('is switched by commands and by an expression, outside the hash', async () => {
    const { stage, trail } = await sceneOf(mover('test="time < 1.2"'));
    stage.step(20);
    trail.stop();
    stage.step(20);
    trail.play();
    stage.step(60);
    expect(redAt(stage, -8, -4, 0, 7)).to.eql([true, false, true, false]);
    const hash = stage.hash();
    trail.remove();
    stage.draw();
    expect(stage.hash()).to.equal(hash);
  });

  it('looks the same after a rollback, and starts afresh after a restore', async () => {
    const { stage } = await sceneOf(mover('opacity="0.5"'));
    stage.step(30);
    const snapshot = stage.snapshot();
    stage.step(20);
    const before = stage.capture().data.join();
    expect(redAt(stage, -8, -2)).to.eql([true, true]);
    rollBack(stage, snapshot, 20);
    expect(stage.capture().data.join() === before).to.equal(true);
    stage.restore(snapshot);
    stage.step(10);
    expect(redAt(stage, -8, -3, -1)).to.eql([false, true, false]);
  });
});
