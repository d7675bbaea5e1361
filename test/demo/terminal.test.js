import { expect } from '@open-wc/testing';
import { demoStage, tap, walkTo } from '../support/demo.js';
import { byId, listen, stepUntil } from '../support/page.js';

const shownText = (stage) =>
  [...stage.querySelectorAll(':scope > hud-panel')].map((panel) => (panel.open ? panel.innerText : '')).join('\n');

async function play() {
  const stage = await demoStage('terminal');
  const parts = { ...byId(stage), stage, box: stage.querySelector('dialogue-box') };
  const walk = (...route) => route.forEach(([x, z]) => walkTo(stage, parts.hero, x, z, () => stage.paused));
  return { ...parts, walk };
}

function readToChoice({ stage, box }) {
  for (let taps = 0; taps < 5 && !box.line.choices.length; taps++) tap(stage, 'use');
  stage.step(180);
}

describe('The Terminal', () => {
  it('is won by way of the stairs, the generator, the terminal and the door', async () => {
    const game = await play();
    const { stage, hero, guard, gate, box, walk } = game;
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
    walk([7, -6.5], [7, -10]);
    expect(guard.position.x).to.be.closeTo(asleepAt.x, 0.05);
    expect(shownText(stage)).to.contain('You are out');
    expect(stage.paused).to.equal(true);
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

  it('goes back to its checkpoint at the generator when the guard has won', async () => {
    const { stage, hero, health, walk } = await play();
    walk([-8.8, 4], [-8.8, -4.5], [-6, -5]);
    tap(stage, 'use');
    expect(shownText(stage)).to.contain('Checkpoint');
    walk([-6, -2], [2, -1]);
    stepUntil(stage, () => stage.paused, 1200);
    expect(shownText(stage)).to.contain('Caught').and.to.contain('Back to the checkpoint');

    stage.querySelector('[command="--load-slot"]').click();
    expect(await stage.slots()).to.eql(['default']);
    stage.step();
    expect([stage.paused, health.value, hero.position.y > 3]).to.eql([false, 3, true]);
    expect(shownText(stage)).to.contain('Use the terminal').and.not.to.contain('Caught');
  });

  it('is lost to the guard, and starts afresh with the lamp off', async () => {
    const { stage, lamp, walk } = await play();
    walk([2.8, 5.5]);
    tap(stage, 'use');
    expect(lamp.intensity).to.equal(40);
    walk([2, 1]);
    stepUntil(stage, () => stage.paused, 1200);
    expect(shownText(stage)).to.contain('♡♡♡').and.to.contain('Caught');

    stage.querySelector('button[commandfor]').click();
    stage.step();
    expect(shownText(stage)).to.contain('♥♥♥').and.not.to.contain('Caught');
    expect(lamp.intensity).to.equal(0);
  });
});
