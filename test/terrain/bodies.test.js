import { expect } from '@open-wc/testing';
import { FEET, drawnAt, heroAt } from '../models/animation/rigs.js';
import { byId, expectNear, listen, stageOf } from '../support/page.js';

async function sceneOf(attributes, things) {
  const stage = await stageOf(`<height-field id="field" ${attributes}></height-field>${things}`);
  const found = byId(stage);
  const above = ({ worldPosition: { x, y, z } }) => y - found.field.heightAt(x, z);
  return { stage, above, ...found };
}

function eyeOf(stage) {
  stage.draw();
  const { left, top, width, height } = stage.getBoundingClientRect();
  return stage.ray(left + width / 2, top + height / 2).origin;
}

const HILLS = 'size="60 6 60" noise="2"';

describe('bodies on a <height-field>', () => {
  it('slide and roll over its cells without a hop, and touch it once', async () => {
    const { stage, field, box, ball } = await sceneOf(
      'size="60 1 60" resolution="120"',
      `<rigid-body id="box" position="-10 0.5 -5" friction="0" velocity="9 0 4"></rigid-body>
      <rigid-body id="ball" shape="sphere" position="-10 0.5 0" velocity="9 0 3"></rigid-body>`,
    );
    const events = listen(field, 'collision-start', 'collision-end');
    for (let i = 0; i < 90; i++) {
      stage.step();
      for (const { position } of [box, ball]) expect(position.y).to.be.closeTo(0.5, 0.01);
    }
    expect(box.velocity.x).to.be.closeTo(9, 0.05);
    expect(events.types).to.eql(['collision-start', 'collision-start']);
  });

  it('come to rest on hills, and a fast one does not go through', async () => {
    const { stage, above, crate, shot } = await sceneOf(
      HILLS,
      `<rigid-body id="crate" position="3 8 2" friction="1"></rigid-body>
      <rigid-body id="shot" size="0.2" position="-8 30 2" velocity="0 -300 0" friction="1"></rigid-body>`,
    );
    let lowest = Infinity;
    for (let i = 0; i < 10; i++) lowest = (stage.step(), Math.min(lowest, above(shot)));
    expect(lowest).to.be.within(0, 1);
    shot.remove();
    stage.step(400);
    expect(above(crate)).to.be.within(0.45, 0.65);
    expect(stage.stats.awake).to.equal(0);
  });

  it('are stood on it if they start inside it or it rises, but are left in a cellar', async () => {
    const { stage, above, field, crate, walker, stored } = await sceneOf(
      'size="60 10 60" heights="0.4 0.5; 0.4 0.5"',
      `<rigid-body id="crate" position="3 0.5 2"></rigid-body><character-body id="walker" position="-3 1 0"></character-body>
      <ground-plane position="0 -4 0"></ground-plane><rigid-body id="stored" position="0 -3.5 0"></rigid-body>`,
    );
    const expectOnTop = () => {
      stage.step(15);
      expect(above(crate)).to.be.closeTo(0.5, 0.02);
      expect([walker.grounded, above(walker) > 0]).to.eql([true, true]);
      expect(stored.position.y).to.be.closeTo(-3.5, 0.02);
    };
    expectOnTop();
    stage.step(120);
    field.heights = '0.8 0.9; 0.8 0.9';
    expectOnTop();
    walker.position = [5, 1, 5];
    expectOnTop();
  });

  it('are on top before the first step, with a camera that was written beside them', async () => {
    const { stage, above, hero } = await sceneOf(
      'size="60 20 60" heights="1 1; 1 1"',
      `<character-body id="hero" position="0 1 0"></character-body>
      <stage-camera mode="follow" target="hero" position="0 5 10"></stage-camera>`,
    );
    const hashes = [0, 1].map(() => {
      expect(above(hero)).to.be.closeTo(0.9, 0.02);
      expectNear(eyeOf(stage), [0, 24.9, 10], 0.02);
      const snapshot = stage.snapshot();
      stage.step(30);
      const hash = stage.hash();
      stage.restore(snapshot);
      stage.step(30);
      expect(stage.hash()).to.equal(hash);
      expectNear(eyeOf(stage), [0, 24.9, 10], 0.02);
      stage.restart();
      return hash;
    });
    expect(hashes[1]).to.equal(hashes[0]);
  });

  it('leave a camera its distance if their origin is just under the land', async () => {
    const { stage } = await sceneOf(
      'size="60 2 60" heights="1 1; 1 1"',
      `<rigid-body id="car" type="kinematic" size="0.1" position="0 1.99 0"><mesh-shape position="0 1 0"></mesh-shape></rigid-body>
      <stage-camera mode="chase" target="car" offset="0 3 -8"></stage-camera>`,
    );
    expectNear(eyeOf(stage), [0, 4.99, -8], 0.001);
  });

  it('carry a character over hills at its speed, but not up a cliff', async () => {
    const { stage, above, walker } = await sceneOf(
      HILLS,
      '<character-body id="walker" position="-20 1 3"></character-body>',
    );
    stage.step(20);
    walker.move([5, 0, 0]);
    const standing = above(walker);
    for (let i = 0; i < 240; i++) {
      stage.step();
      expect(walker.grounded).to.equal(true);
      expect(above(walker)).to.be.closeTo(standing, 0.08);
    }
    expect(walker.position.x).to.be.above(-2);
    const cliff = await sceneOf(
      'size="8 6 8" heights="0 0 0 1 1; 0 0 0 1 1"',
      '<character-body id="walker" position="-2 1 0"></character-body>',
    );
    cliff.walker.move([5, 0, 0]);
    cliff.stage.step(90);
    expect(cliff.walker.position.x).to.be.within(-0.5, 0.3);
  });

  it('have their feet laid on its slope', async () => {
    const { stage, field, suit } = await sceneOf(
      'size="8 3 8" heights="0 1; 0 1"',
      heroAt('0 2.5 0', { inside: FEET }),
    );
    stage.step(60);
    const [left, right] = ['Toe.L', 'Toe.R'].map((bone) => drawnAt(suit, bone));
    for (const { x, y, z } of [left, right]) expect(y).to.be.closeTo(field.heightAt(x, z), 0.02);
    expect(Math.abs(left.y - right.y)).to.be.above(0.05);
  });

  it('are found by sweeps and overlaps, however far those reach', async () => {
    const { stage, field } = await sceneOf(HILLS, '<rigid-body position="0 30 0"></rigid-body>');
    const hit = stage.sweep([-25, 8, 1], [1, -0.3, 0], { radius: 0.5 });
    expect(hit.element.id).to.equal('field');
    expect(hit.point.y).to.be.closeTo(field.heightAt(hit.point.x, hit.point.z), 0.02);
    const y = field.heightAt(4, 4);
    expect([0.5, 3].map((up) => stage.overlap([4, y + up, 4], 1).includes(field))).to.eql([true, false]);
  });

  it('go the same way again after a restore, even past a change of the land', async () => {
    const { stage, field } = await sceneOf(
      HILLS,
      `<rigid-body shape="sphere" position="3 7 2" velocity="4 0 1"></rigid-body>
      <rigid-body position="-3 6 2" spin="90 0 0"></rigid-body>`,
    );
    stage.step(70);
    const snapshot = stage.snapshot();
    const onward = () => (stage.step(40), stage.hash());
    const hash = onward();
    field.noise = 9;
    stage.step(5);
    stage.restore(snapshot);
    expect(onward()).to.equal(hash);
  });

  it('keep a camera from going behind a hill', async () => {
    const { stage, field } = await sceneOf(
      'size="40 12 40" heights="0 0; 0 0; 0 0; 1 1; 1 1"',
      `<character-body id="hero" position="0 1 -2"></character-body>
      <stage-camera mode="follow" target="hero" offset="0 2 12"></stage-camera>`,
    );
    stage.step(5);
    const { x, y, z } = eyeOf(stage);
    expect(y - field.heightAt(x, z)).to.be.within(0.1, 2);
  });
});
