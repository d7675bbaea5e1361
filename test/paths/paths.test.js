import { expect } from '@open-wc/testing';
import { byId, expectNear, expectWarnings, listen, stageOf } from '../support/page.js';
import { colorAt, isRed } from '../support/pixels.js';

async function sceneOf(markup) {
  const stage = await stageOf(markup);
  return { stage, ...byId(stage) };
}

const CIRCLE = 'points="10 0 0; 0 0 10; -10 0 0; 0 0 -10" closed smooth';
const DOWN = [0, -1, 0];

describe('<scene-path>', () => {
  it('measures a line in the world, and stops at its ends', async () => {
    const { path } = await sceneOf(
      '<scene-path id="path" points="0 0 0; 0 0 2; 0 0 2; 3 0 2;" position="1 5 0" scale="2"></scene-path>',
    );
    expect(path.length).to.equal(10);
    expectNear(path.positionAt(2), [1, 5, 2]);
    expectNear(path.positionAt(2, 1), [0, 5, 2]);
    expectNear(path.positionAt(99), [7, 5, 4]);
    expectNear(path.positionAt(-1), [1, 5, 0]);
    expectNear(path.directionAt(7), [1, 0, 0]);
    expect(path.distanceOf([4, 0, 9])).to.be.closeTo(7, 1e-9);
    path.rotation = [0, 90, 0];
    expectNear(path.positionAt(2), [3, 5, 0]);
  });

  it('makes a circle of four points, and goes round it', async () => {
    const { path } = await sceneOf(`<scene-path id="path" ${CIRCLE}></scene-path>`);
    expect(path.length).to.be.closeTo(20 * Math.PI, 0.03);
    for (const metres of [-5, 3, 20, 70]) {
      expectNear(path.positionAt(metres), [10 * Math.cos(metres / 10), 0, 10 * Math.sin(metres / 10)], 0.03);
      expect(path.curvatureAt(metres)).to.be.closeTo(0.1, 0.003);
    }
  });

  it('keeps a follower to its own stretch where the path passes near itself', async () => {
    const { path } = await sceneOf('<scene-path id="path" points="0 0 0; 50 0 0; 50 0 2; 0 0 2"></scene-path>');
    expect(path.distanceOf([10, 0, 1.5])).to.equal(92);
    expect(path.distanceOf([10, 0, 1.5], 12)).to.equal(10);
  });

  it('gives one problem for too few points, and the rest runs', async () => {
    for (const points of ['1 2 3', '1 2 3; 1 2 3']) {
      const { stage, path, box } = await sceneOf(`<scene-path id="path" width="4" points="${points}"></scene-path>
        <rigid-body id="box"><path-progress path="#path"></path-progress></rigid-body>
        <mesh-shape><pose-tween path="#path" autoplay></pose-tween></mesh-shape>`);
      stage.step(10);
      expectWarnings(/<scene-path id="path".*points.*two/);
      expect(path.length).to.equal(0);
      expect(box.position.y).to.be.below(0);
    }
  });
});

describe('a road', () => {
  it('is drawn and solid over its width, also round a corner and on a floor of its own height', async () => {
    const { stage, road } = await sceneOf(`<stage-camera position="10 30 12" look-at="10 0 10"></stage-camera>
      <ground-plane color="green"></ground-plane>
      <scene-path id="road" points="0 0 0; 20 0 0; 20 4 20" width="4" color="red"></scene-path>`);
    expect(isRed(colorAt(stage, [8, 0, 1.5]))).to.equal(true);
    expect(isRed(colorAt(stage, [8, 0, 3]))).to.equal(false);
    for (const metres of [18, 20, 22, 30])
      for (const offset of [-1.9, 0, 1.9]) {
        const { x, y, z } = road.positionAt(metres, offset);
        const hit = stage.raycast([x, 9, z], DOWN);
        expect(hit.element).to.equal(road);
        expect(hit.point.y).to.be.closeTo(y, 0.02);
      }
    expect(stage.raycast([22.5, 9, 12], DOWN).element.localName).to.equal('ground-plane');
  });

  it('follows edits and a new scale, and a restore takes them back', async () => {
    const { stage, road } = await sceneOf(`<scene-path id="road" ${CIRCLE} width="2"></scene-path>
      <rigid-body shape="sphere" position="10 1 0" velocity="0 0 1"></rigid-body>`);
    const isSolidAt = (x) => stage.raycast([-x, 9, 0], DOWN)?.element === road;
    stage.step(20);
    const snapshot = stage.snapshot();
    stage.step(30);
    const hash = stage.hash();
    road.width = 6;
    expect([12.5, 22.5].map(isSolidAt)).to.eql([true, false]);
    road.scale = 2;
    expect([12.5, 22.5, 23.5].map(isSolidAt)).to.eql([false, true, false]);
    road.noCollide = true;
    expect(isSolidAt(20)).to.equal(false);
    stage.restore(snapshot);
    stage.step(30);
    expect([10, 12.5].map(isSolidAt)).to.eql([true, false]);
    expect(stage.hash()).to.equal(hash);
  });
});

describe('<pose-tween path>', () => {
  it('goes round a closed path at an even pace, facing its way, and plays again', async () => {
    const { stage, bird, tween } = await sceneOf(`<scene-group position="5 1 0" rotation="0 40 0">
        <mesh-shape id="bird"><pose-tween id="tween" path="#path" face-heading autoplay></pose-tween></mesh-shape>
      </scene-group><scene-path id="path" ${CIRCLE}></scene-path>`);
    for (let round = 0; round < 2; round++) {
      stage.step(15);
      expectNear(bird.worldPosition, [0, 0, 10], 0.001);
      expectNear(bird.forward, [-1, 0, 0], 0.001);
      stage.step(45);
      expect(tween.playing).to.equal(false);
      tween.play();
    }
  });

  it('carries a rider, starts where the parent is if relative, and reports what is no path', async () => {
    const { stage, lift, rider } = await sceneOf(`<scene-path id="path" points="9 9 9; 9 11 9; 11 11 9"></scene-path>
      <rigid-body id="lift" type="kinematic" size="4 1 4" friction="1">
        <pose-tween path="#path" relative duration="4" autoplay></pose-tween>
      </rigid-body>
      <character-body id="rider" position="0 1.5 0"></character-body>
      <mesh-shape position="9 0 0"><pose-tween path="#lift" autoplay></pose-tween></mesh-shape>`);
    stage.step(241);
    expectNear(lift.position, [2, 2, 0]);
    expect(rider.position.x).to.be.closeTo(2, 0.1);
    expectWarnings('expected a <scene-path>');
  });
});

describe('<path-progress>', () => {
  const runner = (id, seconds) => `<mesh-shape position="10 0 0">
    <pose-tween path="#path" duration="${seconds}" loop autoplay></pose-tween>
    <path-progress id="${id}" path="#path" laps="2"></path-progress></mesh-shape>`;

  it('counts laps, times them within a step, and gives places, also after a load', async () => {
    const markup = `<scene-path id="path" ${CIRCLE}></scene-path>${runner('slow', 1.006)}${runner('quick', 1.004)}`;
    const { stage, slow, quick } = await sceneOf(markup);
    const events = listen(stage, 'lap-end');
    stage.step(90);
    expect([quick.lap, quick.place, slow.place, quick.finished]).to.eql([2, 1, 2, false]);
    const file = await stage.save();
    stage.step(200);
    expect(events.details.map(({ lap, finished }) => `${lap} ${finished}`)).to.eql([
      '1 false',
      '1 false',
      '2 true',
      '2 true',
    ]);
    expect([quick.lap, quick.place, slow.place]).to.eql([2, 1, 2]);
    expect(quick.seconds).to.be.closeTo(2.008, 1e-6);
    expect(slow.bestLap).to.be.closeTo(1.006, 1e-6);

    const other = await sceneOf(markup);
    await other.stage.load(file);
    other.stage.step(200);
    expect(other.stage.hash()).to.equal(stage.hash());
    stage.restart();
    expect([quick.lap, quick.finished, quick.bestLap]).to.eql([1, false, 0]);
  });

  it('gives nothing for a short cut, or for crossing the line back and forth', async () => {
    const { stage, path, car, score } = await sceneOf(`<scene-path id="path" ${CIRCLE}></scene-path>
      <mesh-shape id="car" position="11 0 -1"><path-progress id="score" path="#path" reach="3"></path-progress></mesh-shape>`);
    expect(score.distance).to.be.closeTo(-0.9, 0.05);
    expect(score.offset).to.be.closeTo(-1.05, 0.02);
    const visit = (...places) => places.forEach((metres) => ((car.position = path.positionAt(metres)), stage.step()));
    visit(1, -1, 1, -1, 1, 30, 32);
    expect([score.lap, score.lost]).to.eql([1, true]);
    expect(score.distance).to.be.closeTo(1, 0.01);
    visit(3);
    expect(score.lost).to.equal(false);
    expect(score.distance).to.be.closeTo(3, 0.01);
  });
});
