import { expect } from '@open-wc/testing';
import { contentsOf, fileOf, gameOf, partsOf } from '../../replay/save-world.js';
import { expectNear, listen } from '../../support/page.js';
import { HERO, heroAt } from './rigs.js';

const GRIP =
  '<scene-group id="grip" bone="Hand.R" position="0 0 0.5"><scene-group id="tip" position="0 1 0"></scene-group></scene-group>';

async function reopened(game, markup) {
  const file = await game.stage.save();
  const fresh = await gameOf(markup);
  await fresh.stage.load(file);
  return fresh;
}

describe('clips in a save', () => {
  it('go on in a fresh page from the middle of a fade, with root motion and what the bones carry', async () => {
    const markup = `<ground-plane></ground-plane>${heroAt('0 0.9 0', { model: 'root-motion fade="1"', inside: GRIP })}`;
    const game = await gameOf(markup);
    game.hero.move('1 0 0');
    game.stage.step(70);
    game.hero.move('5 0 0');
    game.stage.step(20);
    game.suit.seek(0.1);
    const fresh = await reopened(game, markup);
    expect(partsOf(fresh.stage)).to.eql(partsOf(game.stage));
    for (const { stage } of [game, fresh]) stage.step(30);
    expect(game.hero.position.x).to.be.above(3);
    expect(fresh.tip.worldPosition).to.eql(game.tip.worldPosition);
  });

  it('keep a child on the bone of a model that never moved', async () => {
    const markup = `<gltf-model src="${HERO}" clip="Wave">${GRIP}</gltf-model>`;
    const game = await gameOf(markup);
    game.stage.step(40);
    const fresh = await reopened(game, markup);
    expect(fresh.tip.worldPosition).to.eql(game.tip.worldPosition);
    expectNear(fresh.grip.position, [0, 0, 0.5]);
  });

  it('end what play() had started, as they do after a despawn and a restore', async () => {
    const markup = `<gltf-model id="suit" src="${HERO}"></gltf-model>`;
    const game = await gameOf(markup);
    game.suit.play('Wave');
    await game.stage.settled;
    game.stage.step(30);
    const fresh = await reopened(game, markup);
    const snapshot = game.stage.snapshot();
    game.suit.despawn();
    game.stage.step();
    game.stage.restore(snapshot);
    for (const { stage, suit } of [game, fresh]) {
      const ends = listen(stage, 'clip-end');
      expect(suit.clipTime).to.be.closeTo(0.5, 1e-9);
      expect(suit.bounds.max.y).to.equal(game.suit.bounds.max.y);
      stage.step(120);
      expect(ends.details).to.eql([{ clip: 'Wave' }]);
      game.stage.restore(snapshot);
    }
  });

  it('are refused when damaged', async () => {
    const { stage } = await gameOf(`<gltf-model src="${HERO}" clip="Wave"></gltf-model>`);
    stage.step();
    const contents = await contentsOf(await stage.save());
    contents.systems.clips[0].playback.layers[0].share = 2;
    const error = await stage.load(await fileOf(contents)).catch((error) => error);
    expect(error.message).to.include('layers.0.share should be a number from 0 to 1');
  });
});
