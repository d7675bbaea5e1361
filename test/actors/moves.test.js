import { expect } from '@open-wc/testing';
import { byId, expectNear, expectWarnings, listen, stageOf, stepUntil } from '../support/page.js';
import { GROUND, block, course, trace } from './course.js';

async function player(attributes, inside = '', markup = GROUND) {
  const stage = await stageOf(
    `${markup}<character-body id="hero" position="0 0.9 0" ${attributes}><player-control></player-control>${inside}</character-body>`,
  );
  stage.step(2);
  return { stage, ...byId(stage) };
}

/** How high the feet get, with `jump` down in the steps for which `held` is true. */
function heightOf({ stage, hero }, held, steps = 170) {
  let step = 0;
  stage.input.set('jump', held(step));
  return Math.max(...trace(stage, steps, () => (stage.input.set('jump', held(++step)), hero.position.y - 0.9)));
}

describe('a character’s moves', () => {
  it('jumps in the air as often as `air-jumps` says, and again after landing', async () => {
    const game = await player('air-jumps="1"');
    const jumps = listen(game.hero, 'jump');
    for (let i = 0; i < 2; i++) expect(heightOf(game, (step) => [0, 30, 60].includes(step))).to.be.closeTo(2.4, 0.01);
    expect(jumps.details.map(({ air }) => air)).to.eql([false, true, false, true]);
    game.hero.airJumps = 0;
    expect(heightOf(game, (step) => [0, 30].includes(step))).to.be.closeTo(1.2, 0.01);
  });

  it('gets its air jumps back from a throw, and spends none on slowing it', async () => {
    const { stage, hero } = await player('air-jumps="1"');
    const jumps = listen(hero, 'jump');
    for (let i = 0; i < 2; i++) (hero.jump(), stage.step(20));
    hero.velocity = [0, 12, 0];
    hero.jump();
    stage.step(60);
    expect(jumps).to.have.length(2);
    hero.jump();
    stage.step();
    expect(jumps).to.have.length(3);
  });

  it('cuts a jump when `jump` is let go, also one that was asked for before landing', async () => {
    const game = await player('jump-cut="0.5"');
    expect(heightOf(game, (step) => step < 40, 70)).to.be.closeTo(1.2, 0.01);
    const tapped = heightOf(game, (step) => step === 0, 70);
    expect(tapped).to.be.closeTo(0.36, 0.01);
    game.hero.position = [0, 0.93, 0];
    game.hero.velocity = [0, 0.3, 0];
    expect(heightOf(game, (step) => step === 2, 70)).to.be.closeTo(tapped, 0.01);
  });

  it('cuts neither a throw nor a jump that the player did not ask for', async () => {
    const game = await player('jump-cut="0"');
    game.hero.jump();
    expect(heightOf(game, () => false, 70)).to.be.closeTo(1.2, 0.01);
    heightOf(game, () => true, 1);
    const { y } = game.hero.position;
    game.hero.velocity = [0, Math.sqrt(2 * 9.81 * 2), 0];
    expect(heightOf(game, () => false)).to.be.closeTo(y - 0.9 + 2, 0.01);
  });

  it('steers in the air at `air-acceleration`', async () => {
    const { stage, hero } = await course(GROUND, 'position="0 0.9 0" air-acceleration="2"');
    hero.move([4, 0, 0]);
    stage.step();
    hero.jump();
    stage.step();
    hero.move([0, 0, 0]);
    stage.step(30);
    expect(hero.velocity.x).to.be.closeTo(3, 1e-6);
    stepUntil(stage, () => hero.grounded);
    stage.step();
    expect(hero.velocity.x).to.equal(0);
  });

  it('dashes the way that it faces from markup, level in the air, and comes out at running speed', async () => {
    const dash = `<flow-activator event="action-press" from="hybrid-stage" test="event.action == 'use'">
      <flow-do action="dash" args="15, 0.2"></flow-do></flow-activator>`;
    const { stage, hero } = await player('rotation="0 90 0" acceleration="30"', dash);
    hero.position = [0, 9, 0];
    stage.input.set('use', true);
    stage.step();
    const { y } = hero.position;
    stage.input.set('move', [-1, 0]);
    stage.step(12);
    expectNear(hero.position, [3, y, 0]);
    expect([hero.dashing, hero.matches(':state(dashing)'), Math.round(hero.rotation.y)]).to.eql([true, true, 90]);
    stage.step();
    expect([hero.dashing, hero.matches(':state(dashing)')]).to.eql([false, false]);
    expect(hero.velocity.x).to.be.closeTo(4.5, 1e-6);
    expect(hero.position.y).to.be.below(y);
  });

  it('dashes the way that a side view’s sprite faces, also after a load', async () => {
    const level = `<backdrop-plane></backdrop-plane>${block('0 -0.5 0', '40 1 2')}`;
    const { stage, hero } = await player('planar', '<flat-sprite></flat-sprite>', level);
    hero.dash(10, 0.1);
    stage.step(10);
    expect(hero.position.x).to.be.closeTo(1, 1e-6);
    for (const move of [[-1, 0], null]) (stage.input.set('move', move), stage.step(12));
    await stage.load(await stage.save());
    hero.dash(10, 0.1);
    stage.step(10);
    expect(hero.position.x).to.be.closeTo(-1, 1e-6);
  });

  it('stops a dash at a thin wall, and can jump out of one', async () => {
    const { stage, hero } = await player('', '', GROUND + block('0 1 5', '4 2 0.05'));
    hero.dash(90, 1);
    stage.step(10);
    expect(hero.position.z).to.be.closeTo(4.675, 0.01);
    hero.jump();
    stage.step();
    expect([hero.dashing, hero.grounded]).to.eql([false, false]);
  });

  it('dashes through a prop that it already leans on', async () => {
    const prop =
      '<destroyable-prop id="wall" position="0 1 1" size="2 2 0.4" break-on=":state(dashing)"></destroyable-prop>';
    const { stage, hero, wall } = await player('', '', GROUND + prop);
    stage.input.set('move', [0, -1]);
    stage.step(20);
    expect(wall.broken).to.equal(false);
    hero.dash(15);
    stage.step(12);
    expect([wall.broken, hero.position.z > 2.5]).to.eql([true, true]);
  });

  it('is knocked back from an element or by a velocity, and meanwhile neither turns nor jumps', async () => {
    const { stage, hero, foe } = await player('', '', `${GROUND}<mesh-shape id="foe" position="-3 0 -4"></mesh-shape>`);
    hero.dash(10, 0.5, foe);
    stage.input.set('move', [-1, 0]);
    stage.input.set('jump', true);
    stage.step(30);
    expectNear(hero.position, [3, 0.9, 4]);
    expect([hero.rotation.y, hero.dashing]).to.eql([0, false]);
    hero.dash(5, 0.2, [4, 0, 4]);
    stage.step(12);
    hero.dash([6, 3, 0], 0.5);
    stage.step(30);
    expectNear(hero.position, [5, 0.9 + 1.5 - 9.81 / 8, 4], 1e-4);
  });

  it('reports a bad dash, and makes none', async () => {
    const { hero } = await player('');
    hero.dash('fast');
    hero.dash(5, -1);
    expectWarnings('expected a speed like 15, or a velocity', 'dash(-1)');
    expect(hero.dashing).to.equal(false);
  });

  it('goes on exactly from a snapshot or a save that is taken in any move', async () => {
    const { stage, hero } = await player('air-jumps="1" jump-cut="0.4" acceleration="40" air-acceleration="9"');
    stage.addEventListener('step', () => {
      if (stage.tick === 30) hero.dash(12, 0.2);
      if (stage.tick === 50) hero.dash(-6, 0.3);
    });
    const playTo = (end) => {
      while (stage.tick < end) {
        stage.input.set('move', [1, 0.5]);
        stage.input.set('jump', stage.tick % 14 < 9);
        stage.step();
      }
      return stage.hash();
    };
    const stops = [];
    for (const tick of [5, 18, 35, 55]) {
      playTo(tick);
      stops.push([stage.snapshot(), await stage.save()]);
    }
    const end = playTo(90);
    const { position } = hero;
    for (const [snapshot, save] of stops) {
      stage.restore(snapshot);
      expect(playTo(90)).to.equal(end);
      await stage.load(save);
      playTo(90);
      expect(hero.position).to.eql(position);
    }
  });
});
