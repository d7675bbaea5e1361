import { expect } from '@open-wc/testing';
import { byId, expectNear, expectWarnings, listen, stageOf, stepUntil } from '../support/page.js';

const BALL =
  '<template id="ball" data-color="red"><rigid-body shape="sphere" size="0.4" color="{color}" title="{index}"></rigid-body></template>';
const ballsIn = (stage) => [...stage.querySelectorAll('rigid-body[shape=sphere]')];
const titlesIn = (stage) => ballsIn(stage).map(({ title }) => title);

describe('stage.spawn', () => {
  it('instantiates immediately, with attributes, parameters and a velocity', async () => {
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
    expectWarnings('"onclick" is not an option');
  });

  it('ends a copy after its life, also across a restore and a load', async () => {
    const stage = await stageOf(BALL, 'gravity="0"');
    stage.spawn('ball', { life: 0.5 });
    stage.step(10);
    const [snapshot, file] = [stage.snapshot(), await stage.save()];
    const stepsLeft = () => stepUntil(stage, () => !ballsIn(stage).some(({ elementRecord }) => elementRecord.wanted));
    const left = stepsLeft();
    expect(left).to.be.within(20, 21);
    stage.step(5);
    expect(ballsIn(stage)).to.eql([]);
    stage.restore(snapshot);
    expect(stepsLeft()).to.equal(left);
    await stage.load(file);
    expect(stepsLeft()).to.equal(left);
  });

  it('leaves life to a template that has a {life} of its own', async () => {
    const stage = await stageOf(
      '<template id="t"><rigid-body><hit-points max="{life}"></hit-points></rigid-body></template>',
    );
    const copy = stage.spawn('t', { life: 0.1 });
    stage.step(20);
    expect([copy.gone, copy.querySelector('hit-points').max]).to.eql([false, 0.1]);
  });

  it('sets the bodies of nested copies moving', async () => {
    const stage = await stageOf(
      `${BALL}<template id="t"><prefab-copy template="ball"></prefab-copy></template>`,
      'gravity="0"',
    );
    stage.spawn('t', { velocity: [6, 0, 0] });
    stage.step(10);
    expectNear(ballsIn(stage)[0].worldPosition, [1, 0, 0], 1e-4);
  });

  for (const [template, options, message] of [
    [
      'ball',
      { colour: 'red' },
      '"colour" is not an option, and the template has no such parameter (did you mean "color"?)',
    ],
    ['ball', { positon: [0, 1, 0] }, '(did you mean "position"?)'],
    ['ball', { mass: 5 }, 'Put {mass} in the template, or write "data-mass" for data of your own.'],
    ['ball', { life: 'long' }, 'life: expected a number of 0 or more; ignoring it.'],
    ['ball', [0, 5, 0], 'expected options like {position: [0, 1, 0]}, not "0 5 0"'],
    ['sign', { velocity: [1, 0, 0] }, 'velocity: the template has no body to set moving'],
  ]) {
    it(`has a problem for ${JSON.stringify(options)}, and still spawns`, async () => {
      const stage = await stageOf(`${BALL}<template id="sign"><mesh-shape></mesh-shape></template>`);
      expect(stage.spawn(template, options).children).to.have.length(1);
      expectWarnings(message);
    });
  }

  it('has no problem for data-* of any name, or for a parameter in either spelling', async () => {
    const stage = await stageOf(
      '<template id="t"><rigid-body speed="{max-speed}" mass="{ownMass}"></rigid-body></template>',
    );
    const body = stage.spawn('t', { maxSpeed: 3, 'own-mass': 4, 'data-team': 'red' }).firstElementChild;
    expect([body.speed, body.mass, stage.problems]).to.eql([3, 4, []]);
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

  it('does not react to its own spawn event', async () => {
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

  it('frees copies that have despawned', async () => {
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
