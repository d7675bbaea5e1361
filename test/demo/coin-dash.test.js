import { expect } from '@open-wc/testing';
import { demoStage, walkTo } from '../support/demo.js';
import { stepUntil } from '../support/page.js';

const resultOf = (stage) => (stage.querySelector('hud-panel').open ? stage.querySelector('hud-panel').innerText : '');

describe('Coin Dash', () => {
  it('is lost when time runs out, and after a restart won by taking every coin', async () => {
    const stage = await demoStage('coin-dash');
    const hero = stage.querySelector('character-body');
    const line = stage.querySelector('h2');
    expect(line.innerText).to.equal('0 / 12 coins · 15.0 s');

    walkTo(stage, hero, 0, 1.5);
    stepUntil(stage, () => stage.paused, 1000);
    expect(line.innerText).to.equal('1 / 12 coins · 0.0 s');
    expect(resultOf(stage)).to.match(/^Out of time\s+Play again$/);

    stage.querySelector('button').click();
    expect([line.innerText, resultOf(stage), stage.paused]).to.eql(['0 / 12 coins · 15.0 s', '', false]);
    for (const x of [-4.5, 0, 4.5]) {
      for (const z of x ? [1.5, -12] : [-12, 1.5]) walkTo(stage, hero, x, z, () => stage.paused);
    }
    expect(line.innerText).to.match(/^12 \/ 12 coins/);
    expect(resultOf(stage)).to.match(/^You win!\s+Play again$/);
  });
});
