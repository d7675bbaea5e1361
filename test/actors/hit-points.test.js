import { expect } from '@open-wc/testing';
import { byId, expectWarnings, listen, stageOf } from '../support/page.js';

const hero = (attributes) =>
  `<character-body id="hero" gravity-scale="0"><hit-points id="life" ${attributes}></hit-points></character-body>`;

describe('<hit-points>', () => {
  it('counts down to one defeat, and then ignores damage until it is healed', async () => {
    const stage = await stageOf(hero('max="3"'));
    const { hero: body, life } = byId(stage);
    const events = listen(body, 'damage', 'defeat');
    body.hurt(2, stage);
    expect([life.value, events.details]).to.eql([1, [{ amount: 2, other: stage }]]);
    body.hurt(5);
    body.hurt();
    expect([life.value, events.types]).to.eql([0, ['damage', 'damage', 'defeat']]);
    expect(body.matches(':state(defeated)')).to.equal(true);
    life.heal(1);
    expect([life.value, body.matches(':state(defeated)')]).to.eql([1, false]);
    life.heal();
    expect(life.value).to.equal(3);
  });

  it('is used up by fractional damage that adds up to it but for rounding', async () => {
    const { hero: body, life } = byId(await stageOf(hero('max="1"')));
    for (let i = 0; i < 10; i++) body.hurt(0.1);
    expect(life.defeated).to.equal(true);
  });

  it('is immune for exactly the given time', async () => {
    const stage = await stageOf(hero('immunity="0.5"'));
    const { hero: body, life } = byId(stage);
    body.hurt();
    stage.step(29);
    body.hurt();
    expect([life.value, body.matches(':state(immune)')]).to.eql([2, true]);
    stage.step();
    expect(body.matches(':state(immune)')).to.equal(false);
    body.hurt();
    expect(life.value).to.equal(1);
  });

  it('starts at its value, follows max, and goes back on a restore and a restart', async () => {
    const stage = await stageOf(hero('max="10" value="4" immunity="1"'));
    const { hero: body, life } = byId(stage);
    const start = stage.hash();
    body.hurt();
    const [snapshot, hash] = [stage.snapshot(), stage.hash()];
    expect(hash).not.to.equal(start);
    stage.step(70);
    life.value = 9;
    life.max = 5;
    expect(life.value).to.equal(5);
    stage.restore(snapshot);
    expect([life.value, life.matches(':state(immune)'), stage.hash()]).to.eql([3, true, hash]);
    stage.restart();
    expect([life.value, life.immune]).to.eql([4, false]);
  });

  it('lets a prop break on the last of them, and a repair gives them back', async () => {
    const stage = await stageOf();
    stage.innerHTML = '<destroyable-prop id="wall" pieces="2"><hit-points max="2"></hit-points></destroyable-prop>';
    await stage.settled;
    const { wall } = byId(stage);
    const events = listen(wall, 'damage', 'defeat', 'prop-break');
    wall.hurt();
    expect(wall.broken).to.equal(false);
    wall.hurt();
    expect(events.types).to.eql(['damage', 'damage', 'defeat', 'prop-break']);
    expect(events.details[3].cause).to.equal('damage');
    wall.repair();
    expect(wall.firstElementChild.value).to.equal(2);
  });

  it('reports a wrong parent and a bad max', async () => {
    const stage = await stageOf(`<hit-points></hit-points>${hero('max="0"')}`);
    expectWarnings('must be inside a <character-body>', 'max="0": expected a number above 0; using 3');
    expect(byId(stage).life.value).to.equal(3);
  });
});
