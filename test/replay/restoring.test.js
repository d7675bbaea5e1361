import { expect } from '@open-wc/testing';
import { mount } from '../support/page.js';
import { gameOf } from './save-world.js';

// Minimal cases of faults that random games can hit.

const LEVELS = `
  <template id="a"><rigid-body id="crate"></rigid-body></template>
  <template id="b"><mesh-shape></mesh-shape></template>
  <prefab-copy id="level" template="a"></prefab-copy>`;

describe('a restore', () => {
  it('despawns an element that has been brought back and swapped out since', async () => {
    const { stage, level, crate } = await gameOf(LEVELS);
    const before = stage.snapshot();
    crate.despawn();
    const after = stage.snapshot();
    stage.restore(before);
    level.template = 'b';
    stage.step();
    stage.restore(after);
    expect([crate.isConnected, crate.gone]).to.eql([true, true]);
  });

  it('changes nothing in a disabled copy whose template was changed', async () => {
    const { stage, level } = await gameOf(LEVELS);
    level.disable();
    stage.step();
    level.template = 'b';
    const hash = stage.hash();
    stage.restore(stage.snapshot());
    expect([stage.hash(), level.firstElementChild.localName]).to.eql([hash, 'mesh-shape']);
  });

  it('keeps a re-instantiation that waits for its file', async () => {
    const { stage, level } = await gameOf('<prefab-copy id="level" src="/test/scene/levels/two.html"></prefab-copy>');
    const [first, old] = [stage.snapshot(), level.firstElementChild];
    level.src = null;
    stage.step();
    stage.restore(first);
    level.restamp();
    expect(stage.step()).to.equal(0);
    stage.restore(stage.snapshot());
    await stage.settled;
    expect([old.isConnected, level.childElementCount]).to.eql([false, 1]);
  });
});

describe('a load', () => {
  it('keeps an impulse that waits for a disabled body', async () => {
    const { stage, ball } = await gameOf('<rigid-body id="ball" gravity-scale="0"></rigid-body>');
    ball.disable();
    ball.impulse('2 0 0');
    await stage.load(stage.save());
    ball.enable();
    stage.step();
    expect(ball.velocity.x).to.be.closeTo(2, 1e-5);
  });
});

describe('a restart', () => {
  it('runs as the first start did, also when stage-start moves bodies', async () => {
    const stage =
      mount(`<hybrid-stage manual><rigid-body type="fixed" shape="cylinder" size="13 3 13" position="0 -1.5 0"></rigid-body>
      <rigid-body shape="sphere" size="1.7" bounce="0.9" position="-3 0.85 0"></rigid-body></hybrid-stage>`).firstElementChild;
    stage.addEventListener('stage-start', () => [...stage.children].forEach((body) => body.reset()));
    await stage.ready;
    const run = () =>
      Array.from({ length: 9 }, (_, i) => (i === 1 && stage.lastElementChild.reset(), stage.step(), stage.hash()));
    const first = run();
    stage.restart();
    expect(run()).to.eql(first);
  });
});
