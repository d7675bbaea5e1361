import { expect } from '@open-wc/testing';
import { byId, expectWarnings, stageOf } from '../support/page.js';

const PUFF = '<template id="puff"><mesh-shape size="0.2"></mesh-shape></template>';
const DECORATION = `
  <scene-group id="halo" cosmetic position="0 1 0">
    <mesh-shape id="gem" size="3"><pose-tween to-position="0 6 0" duration="1" autoplay></pose-tween></mesh-shape>
    <prefab-spawner template="puff" every="0.1" spread="2" life="0.5"></prefab-spawner>
    <prefab-copy template="puff" count="2"></prefab-copy>
  </scene-group>`;
const game = (decoration) => `${PUFF}<ground-plane></ground-plane>
  <rigid-body id="crate" position="0 2 0" spin="0 0 40">${decoration}</rigid-body>
  <prefab-spawner template="puff" every="0.2" spread="5"></prefab-spawner>`;

describe('cosmetic', () => {
  it('leaves the hash of every step as it is without the element, whatever the frames do to it', async () => {
    const [plain, decorated] = [await stageOf(game('')), await stageOf(game(DECORATION))];
    const { halo, gem } = byId(decorated);
    for (let step = 0; step < 60; step++) {
      halo.position = [Math.random(), 1, 0];
      gem.size = 1 + Math.random();
      if (step === 9) decorated.spawn('puff', { cosmetic: true, life: 0.2 });
      if (step === 20) decorated.insertAdjacentHTML('afterbegin', '<mesh-shape cosmetic></mesh-shape>');
      if (step === 40) gem.despawn();
      for (const stage of [plain, decorated]) stage.step();
      expect(decorated.hash(), `step ${step}`).to.equal(plain.hash());
    }
    expect(decorated.querySelectorAll(':scope > prefab-copy').length).to.be.above(plain.children.length - 4);
  });

  it('keeps its state through a restore, follows its restored parent, and starts again with a restart', async () => {
    const stage = await stageOf(game(DECORATION));
    const { crate, halo, gem } = byId(stage);
    const snapshot = stage.snapshot();
    stage.step(30);
    Object.assign(halo, { position: [1, 1, 0], hidden: true });
    stage.restore(snapshot);
    expect(crate.worldPosition.y).to.equal(2);
    expect([halo.worldPosition, halo.hidden]).to.eql([{ x: 1, y: 3, z: 0 }, true]);
    expect(gem.position.y).to.be.closeTo(3, 1e-9);
    stage.step(10);
    expect(gem.position.y).to.be.closeTo(4, 1e-9);
    stage.restart();
    expect([halo.position.x, halo.hidden, gem.position.y]).to.eql([0, false, 0]);
  });

  it('is not in a save, which loads into a page without it and back', async () => {
    const [plain, decorated] = [await stageOf(game('')), await stageOf(game(DECORATION))];
    decorated.step(30);
    const hash = decorated.hash();
    await plain.load(await decorated.save());
    await decorated.load(await plain.save());
    expect([plain.hash(), decorated.hash()]).to.eql([hash, hash]);
  });

  it('refuses bodies and scripts, until the attribute is taken away', async () => {
    const stage = await stageOf(`<scene-group id="group" cosmetic><rigid-body id="crate"></rigid-body>
      <flow-script><flow-start></flow-start></flow-script></scene-group>`);
    expectWarnings('<rigid-body id="crate">: is part of the game', '<flow-script>: is part of the game');
    const { group, crate } = byId(stage);
    stage.step(5);
    expect(crate.position.y).to.equal(0);
    group.cosmetic = false;
    stage.step();
    await stage.settled;
    stage.step(5);
    expect(crate.position.y).to.be.below(0);
  });

  it('lets only other cosmetic elements follow its events', async () => {
    const follower = '<pose-tween to-position="0 1 0" duration="0" event="tween-end" from="#first"></pose-tween>';
    const stage = await stageOf(`
      <scene-group cosmetic><pose-tween id="first" to-scale="2" duration="0" autoplay></pose-tween></scene-group>
      <scene-group id="look" cosmetic>${follower}</scene-group><scene-group id="door">${follower}</scene-group>`);
    stage.step(3);
    const { look, door } = byId(stage);
    expect([look.position.y, door.position.y]).to.eql([1, 0]);
    expectWarnings('nothing in the game can follow an event of a cosmetic element');
  });
});
