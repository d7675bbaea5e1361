import { expect } from '@open-wc/testing';
import { byId, expectNear, expectWarnings, listen, stageOf } from '../support/page.js';

const BALL =
  '<template id="ball" data-color="red"><rigid-body shape="sphere" size="0.4" color="{color}" title="{index}"></rigid-body></template>';
const ballsIn = (stage) => [...stage.querySelectorAll('rigid-body[shape=sphere]')];
const titlesIn = (stage) => ballsIn(stage).map(({ title }) => title);

describe('stage.spawn', () => {
  it('stamps at once, with attributes, parameters and a velocity', async () => {
    const stage = await stageOf(BALL, 'gravity="0"');
    const copy = stage.spawn('ball', {
      id: 'one',
      position: { z: 3, y: 2, x: 1 },
      'data-color': 'blue',
      velocity: [6, 0, 0],
    });
    const ball = copy.firstElementChild;
    expect([copy.localName, copy.id, ball.color]).to.eql(['prefab-copy', 'one', 'blue']);
    stage.step(10);
    expectNear(ball.worldPosition, [2, 2, 3], 1e-4);
    expect(stage.spawn(byId(stage).ball, { color: 'lime', onclick: 'x' }).firstElementChild.color).to.equal('lime');
    expect(stage.querySelector('[onclick]')).to.equal(null);
  });

  it('has one problem for a missing template', async () => {
    const stage = await stageOf(BALL);
    for (let i = 0; i < 3; i++) expect(stage.spawn('bal').isConnected).to.equal(false);
    expectWarnings('spawn(bal): no <template> has that id or matches that selector (did you mean "ball"?)');
  });

  it('drops a copy that has despawned, or whose content has; a restore undoes that, but not remove()', async () => {
    const stage = await stageOf(`<ground-plane></ground-plane>${BALL}`);
    const [a, b, c] = [1, 2, 3].map((x) => stage.spawn('ball', { position: [x, 1, 0], index: x }));
    const ball = b.firstElementChild;
    stage.step(10);
    const snapshot = stage.snapshot();
    const { position, velocity } = ball;
    stage.step(10);
    a.despawn();
    ball.despawn();
    c.remove();
    stage.spawn('ball', { index: 4 });
    stage.step();
    expect([titlesIn(stage), b.gone]).to.eql([['4'], true]);
    stage.restore(snapshot);
    expect(titlesIn(stage)).to.eql(['1', '2']);
    expect([ball.position, ball.velocity, ball.gone, b.gone]).to.eql([position, velocity, false, false]);
    expect(stage.stats.bodies).to.be.above(1);
    stage.restart();
    expect(stage.querySelector('prefab-copy')).to.equal(null);
  });

  it('leaves the debris of a copy that has gone', async () => {
    const stage = await stageOf('<template id="t"><destroyable-prop pieces="4"></destroyable-prop></template>');
    const copy = stage.spawn('t');
    copy.firstElementChild.break();
    copy.despawn();
    stage.step(2);
    expect([copy.isConnected, stage.stats.debris > 0]).to.eql([false, true]);
  });

  it("puts a copy back in its place among the page's own elements", async () => {
    const stage = await stageOf(BALL);
    const copy = stage.spawn('ball');
    stage.insertAdjacentHTML('beforeend', '<mesh-shape></mesh-shape>');
    const [snapshot, hash] = [stage.snapshot(), stage.hash()];
    copy.despawn();
    stage.step();
    stage.restore(snapshot);
    expect(stage.hash()).to.equal(hash);
  });
});

describe('<prefab-spawner>', () => {
  const spawning = async (attributes) => {
    const stage = await stageOf(
      `${BALL}<prefab-spawner id="spawner" template="ball" ${attributes}></prefab-spawner>`,
      'gravity="0"',
    );
    return { stage, spawner: byId(stage).spawner };
  };

  it('spawns on time, and ends each copy after its life', async () => {
    const { stage } = await spawning('every="0.5" life="1" velocity="5 0 0" data-color="gold"');
    const seen = [29, 1, 30, 29, 2].map((steps) => (stage.step(steps), titlesIn(stage).join()));
    expect(seen).to.eql(['', '0', '0,1', '0,1', '1,2']);
    expect(ballsIn(stage)[0].color).to.equal('gold');
  });

  it('waits at max, or recycles the oldest', async () => {
    const { stage, spawner } = await spawning('every="0.1" max="2" velocity="9 0 0"');
    stage.step(60);
    expect([titlesIn(stage), spawner.spawn()]).to.eql([['0', '1'], null]);
    ballsIn(stage)[0].despawn();
    stage.step(6);
    expect(titlesIn(stage)).to.eql(['1', '2']);
    spawner.recycle = true;
    stage.step(13);
    expect(titlesIn(stage)).to.eql(['3', '4']);
  });

  it('fires along its own axes, and leaves its copies where they are', async () => {
    const { stage, spawner } = await spawning('position="1 2 3" rotation="0 90 0" velocity="0 0 6"');
    const ball = spawner.spawn().firstElementChild;
    spawner.position = '50 0 0';
    stage.step(10);
    expectNear(ball.worldPosition, [2, 2, 3], 1e-4);
  });

  it('scatters within spread and cone', async () => {
    const { spawner } = await spawning('spread="4 0 2" velocity="0 10 0" cone="30"');
    const balls = Array.from({ length: 100 }, () => spawner.spawn().firstElementChild);
    const most = (read) => Math.max(...balls.map((ball) => Math.abs(read(ball))));
    expect(most(({ worldPosition }) => worldPosition.x)).to.be.within(1.8, 2);
    expect(most(({ worldPosition }) => worldPosition.y)).to.equal(0);
    expect(most(({ velocity }) => Math.hypot(velocity.x, velocity.z))).to.be.within(4.5, 5);
    for (const { velocity } of balls) expect(velocity.y).to.be.within(8.66, 10);
  });

  it('drops loot from its own template on the event that despawns its parent', async () => {
    const stage = await stageOf(`
      <rigid-body id="chest" type="fixed" position="4 0 0">
        <prefab-spawner event="damage"><template><mesh-shape id="loot"></mesh-shape></template></prefab-spawner>
      </rigid-body>`);
    const { chest } = byId(stage);
    const spawns = listen(stage, 'spawn');
    chest.addEventListener('damage', () => chest.despawn());
    chest.hurt();
    stage.step();
    expectNear(byId(stage).loot.worldPosition, [4, 0, 0]);
    expect(spawns.details).to.eql([{ other: byId(stage).loot.parentElement }]);
  });

  it('fires on the one action that its test picks', async () => {
    const { stage } = await spawning(`event="action-press" from="hybrid-stage" test="event.action == 'use'"`);
    const counts = ['jump', 'use'].map(
      (action) => (stage.input.set(action, true), stage.step(2), ballsIn(stage).length),
    );
    expect(counts).to.eql([0, 1]);
  });

  it('does not answer its own spawn event', async () => {
    const { spawner } = await spawning('event="spawn" from="hybrid-stage"');
    spawner.spawn();
    expect(spawner.copies).to.have.length(2);
  });

  it('names a missing template at the start, once', async () => {
    const stage = await stageOf('<prefab-spawner template="nothing" every="0.1"></prefab-spawner>');
    expectWarnings('template="nothing": no <template>');
    stage.step(30);
  });

  const RAIN = `
    <ground-plane></ground-plane><trigger-zone size="2"></trigger-zone>
    <template id="drop">
      <rigid-body shape="ramp" size="0.5"><pose-tween to-color="red" autoplay></pose-tween>
        <flow-activator event="collision-start" match="rigid-body"><flow-do action="despawn"></flow-do></flow-activator>
      </rigid-body>
    </template>
    <prefab-spawner template="drop" every="0.05" life="1" spread="2" position="0 2 0"></prefab-spawner>`;

  it('runs the same after a restore to any step, and after a restart', async () => {
    const stage = await stageOf(RAIN);
    const marks = Array.from({ length: 8 }, () => (stage.step(23), { snapshot: stage.snapshot(), hash: stage.hash() }));
    for (const at of [2, 6, 0, 5, 2]) {
      stage.restore(marks[at].snapshot);
      expect(stage.hash(), `at ${at}`).to.equal(marks[at].hash);
      stage.step(23);
      expect(stage.hash(), `after ${at}`).to.equal(marks[at + 1].hash);
    }
    stage.restart();
    stage.step(8 * 23);
    expect(stage.hash()).to.equal(marks[7].hash);
  });

  it('lets go of copies that have come and gone', async () => {
    const stage = await stageOf(RAIN);
    const made = [];
    stage.addEventListener('spawn', ({ detail }) => made.push(new WeakRef(detail.other)));
    stage.step(1500);
    stage.draw();
    await stage.settled;
    await window.gc({ type: 'major', execution: 'async' });
    expect(made).to.have.length(500);
    expect(made.filter((copy) => copy.deref()).length).to.be.below(40);
  });
});
