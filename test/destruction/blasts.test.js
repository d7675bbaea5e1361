import { expect } from '@open-wc/testing';
import { byId, expectNear, listen, stageOf } from '../support/page.js';
import { isRed, region } from '../support/pixels.js';

describe('<radial-blast>', () => {
  it('pushes less with distance, and damages all that it reaches with any part', async () => {
    const stage = await stageOf(
      `<radial-blast id="bomb" radius="4" strength="8" damage="3"></radial-blast>
      <rigid-body id="near" position="1 0 0"></rigid-body><rigid-body id="far" position="0 0 -3" mass="2"></rigid-body>
      <rigid-body id="wall" type="fixed" position="-6 0 0" size="5 1 1"></rigid-body><rigid-body id="safe" position="3.5 3.5 0"></rigid-body>`,
      'gravity="0"',
    );
    const { bomb, near, far, wall, safe } = byId(stage);
    const [blasts, damage] = [listen(stage, 'blast'), listen(stage, 'damage')];
    bomb.blast();
    expect([blasts.details[0].reached, damage.targets]).to.eql([
      [near, far, wall],
      [near, far, wall],
    ]);
    expect(damage.details[0]).to.eql({ amount: 3, other: bomb });
    expectNear(near.velocity, [6, 0, 0]);
    expectNear(far.velocity, [0, 0, -1]);
    expectNear(safe.velocity, [0, 0, 0]);
  });

  it('runs along a row of barrels, each after its delay, the same after a restore', async () => {
    const barrel = (x, delay = 0) =>
      `<destroyable-prop position="${x} 0 0" pieces="2"><radial-blast event="prop-break" radius="2" damage="1" delay="${delay}"></radial-blast></destroyable-prop>`;
    const stage = await stageOf(barrel(0) + barrel(2) + barrel(4, 0.1) + barrel(6) + barrel(10));
    const seen = [];
    stage.addEventListener('prop-break', ({ target }) => seen.push([target.position.x, stage.tick]));
    stage.firstElementChild.break();
    stage.step(3);
    const snapshot = stage.snapshot();
    stage.step(20);
    stage.restore(snapshot);
    stage.step(20);
    expect(seen.sort()).to.eql([
      [0, 0],
      [2, 0],
      [4, 1],
      [6, 7],
      [6, 7],
    ]);
  });

  it('is triggered only by events that pass its test', async () => {
    const mine = (height) =>
      `<rigid-body position="${height * 9} ${height} 0"><radial-blast event="collision-start" test="event.speed > 5"></radial-blast></rigid-body>`;
    const stage = await stageOf(`<ground-plane></ground-plane>${mine(1)}${mine(4)}`);
    const events = listen(stage, 'blast');
    stage.step(120);
    expect(events.targets).to.eql([stage.lastElementChild.firstElementChild]);
  });

  it('pulls debris no faster than it would throw it', async () => {
    const stage = await stageOf(
      `<destroyable-prop id="prop" pieces="4" debris-speed="0"></destroyable-prop>
      <radial-blast id="bomb" position="-1 0 0" strength="-1e9"></radial-blast>`,
      'fall-limit="10"',
    );
    byId(stage).prop.break();
    byId(stage).bomb.blast();
    stage.step(15);
    expect(stage.stats.debris).to.equal(4);
  });

  it('throws frozen debris about', async () => {
    const stage =
      await stageOf(`<stage-camera projection="orthographic" view-height="9" position="0 3 30" look-at="0 3 0"></stage-camera><ground-plane></ground-plane>
      <destroyable-prop id="prop" position="0 0.5 0" color="red" debris-speed="0"></destroyable-prop><radial-blast id="bomb" position="-1 0 0"></radial-blast>`);
    byId(stage).prop.break();
    stage.step(300);
    const before = region(stage.capture(), isRed).x;
    byId(stage).bomb.blast();
    stage.step(120);
    expect(region(stage.capture(), isRed).x).to.be.above(before + 20);
  });
});
