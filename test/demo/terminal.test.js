import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { demoStage, tap, walkTo } from '../support/demo.js';
import { byId, listen, stepUntil } from '../support/page.js';

const shownText = (stage) =>
  [...stage.querySelectorAll(':scope > hud-panel')].map((panel) => (panel.open ? panel.innerText : '')).join('\n');

async function play() {
  const stage = await demoStage('terminal');
  const parts = { ...byId(stage), stage, box: stage.querySelector('dialogue-box') };
  parts.title.close();
  const walk = (...route) => route.forEach(([x, z]) => walkTo(stage, parts.hero, x, z, () => stage.paused));
  const [guard, brain] = ['character-body', '#brain'].map((selector) => parts.watch.querySelector(selector));
  return { ...parts, guard, brain, walk };
}

function crossGantry({ stage, hero, walk }) {
  const [ferry, raft] = stage.querySelectorAll('.raft');
  // The two rafts meet in line with the gantry.
  const leap = (z) => {
    walk([hero.position.x, z + 3.2]);
    stepUntil(stage, () => raft.worldPosition.x < 6);
    stepUntil(stage, () => raft.worldPosition.x > 6.95);
    stage.input.set('move', { x: 0, y: 1 });
    tap(stage, 'jump');
    stepUntil(stage, () => hero.position.z < z + 0.3);
    stage.input.set('move', null);
    stepUntil(stage, () => hero.grounded);
  };
  walk([7, -23.4]);
  stepUntil(stage, () => ferry.worldPosition.z > -25.7, 900);
  walk([7, -25.6]);
  stepUntil(stage, () => ferry.worldPosition.z < -31.3, 900);
  for (const beam of stage.querySelectorAll('.beam')) {
    const { z } = beam.worldPosition;
    walk([7, z + 1]);
    stepUntil(stage, () => !beam.disabled);
    stepUntil(stage, () => beam.disabled);
    walk([7, z - 1]);
  }
  [-49.5, -53.5, -57.5].forEach(leap);
}

function readToChoice({ stage, box }) {
  for (let taps = 0; taps < 5 && !box.line.choices.length; taps++) tap(stage, 'use');
  stage.step(180);
}

describe('The Terminal', () => {
  it('is won by way of the generator, the terminal, the gantry and the locks, and keeps the best time', async () => {
    const game = await play();
    const { stage, hero, health, guard, gate, box, walk } = game;
    walk([-8.8, 4], [-8.8, -4.5], [-6, -5]);
    expect(hero.position.y).to.be.above(3);
    expect(shownText(stage)).to.contain('Start the generator');
    tap(stage, 'use');
    expect(shownText(stage)).to.contain('Use the terminal');

    walk([-3, -7.3], [0.9, -7], [1.4, -6], [2.6, -6]);
    stage.step(30);
    tap(stage, 'use');
    expect(box.line.speaker).to.equal('Terminal');
    readToChoice(game);
    const events = listen(stage, 'blend-end', 'feedback');
    tap(stage, 'use');
    stepUntil(stage, () => gate.position.x < 6);
    expect(events.targets.map(({ id }) => id)).to.eql(['door-view']);
    expect(shownText(stage)).not.to.contain('Get to the exit');
    stepUntil(stage, () => shownText(stage).includes('Get to the exit'));
    expect(gate.position.x).to.be.closeTo(4.65, 1e-3);

    const asleepAt = guard.position;
    stage.step(60);
    walk([7, -6.5]);
    walkTo(stage, hero, 7, -10, () => hero.position.z < -20);
    expect(guard.position.x).to.be.closeTo(asleepAt.x, 0.05);

    crossGantry(game);
    stage.step(2);
    expect([health.value, stage.vars.deck]).to.eql([3, 3]);
    walk([7, -61], [-3.2, -62], [-3.2, -72], [-2.2, -74]);
    tap(stage, 'use');
    walk([-2.2, -76.5], [13.8, -76.5], [14.5, -75.3]);
    tap(stage, 'use');
    expect(shownText(stage)).to.contain('Board the boat');
    walkTo(stage, hero, 7, -81, () => stage.vars.finish);
    stepUntil(stage, () => stage.paused);
    expect(shownText(stage)).to.contain('You are out');
    expect(stage.vars.best).to.equal(stage.vars.finish).and.be.above(30);
    expect(stage.problems).to.eql([]);
    stage.querySelector('[name=best]').forget();
  });

  it('has a terminal that is dead without power, a lift, and first aid that wakes the guard', async () => {
    const game = await play();
    const { stage, hero, health, brain, box, walk } = game;
    stage.step(280);
    walk([6, -5.5], [2.6, -6]);
    tap(stage, 'use');
    expect(box.open).to.equal(false);
    expect(shownText(stage)).to.contain('No power');

    walk([-0.85, -5.5]);
    stepUntil(stage, () => hero.position.y > 3.29);
    walk([-6, -5]);
    tap(stage, 'use');
    walk([-3, -7.3], [0.9, -7], [1.4, -6], [2.6, -6]);
    hero.hurt(1);
    stage.step(30);
    tap(stage, 'use');
    readToChoice(game);
    tap(stage, 'move', { x: 0, y: -1 });
    tap(stage, 'use');
    stepUntil(stage, () => shownText(stage).includes('Get to the exit'));
    stage.step();
    expect([health.value, brain.disabled]).to.eql([3, false]);
  });

  it('goes back to its checkpoint on Enter when the guard has won', async () => {
    const { stage, hero, health, walk } = await play();
    walk([-8.8, 4], [-8.8, -4.5], [-6, -5]);
    tap(stage, 'use');
    expect(shownText(stage)).to.contain('Checkpoint');
    walk([-6, -2], [2, -1]);
    stepUntil(stage, () => stage.paused, 1200);
    expect(shownText(stage)).to.contain('Caught').and.to.contain('Back to the checkpoint');

    await sendKeys({ press: 'Enter' });
    expect(await stage.slots()).to.eql(['default']);
    stage.step();
    expect([stage.paused, health.value, hero.position.y > 3]).to.eql([false, 3, true]);
    expect(shownText(stage)).to.contain('Use the terminal').and.not.to.contain('Caught');
  });

  it('is lost to the guard, and starts afresh with the lamp off', async () => {
    const { stage, glow: lamp, skin, walk } = await play();
    walk([2.8, 5.5]);
    tap(stage, 'use');
    expect(lamp.intensity).to.equal(40);
    walk([2, 1]);
    stepUntil(stage, () => stage.paused, 1200);
    expect(skin.dissolve).to.equal(1);
    expect(shownText(stage)).to.contain('♡♡♡').and.to.contain('Caught');

    stage.querySelector('hud-panel:state(open) [command="--restart"]').click();
    stage.step();
    expect(shownText(stage)).to.contain('♥♥♥').and.not.to.contain('Caught');
    expect([lamp.intensity, skin.dissolve]).to.eql([0, 0]);
  });
});
