// Needs a page of its own: each test here is the only one to use some code, and watches it arrive.
import { expect } from '@open-wc/testing';
import { listen, mount, stageOf } from '../support/page.js';

const FALLING = '<ground-plane></ground-plane><rigid-body position="0 4 0"></rigid-body>';

describe('a stage that waits for the physics engine', () => {
  it('is harmless before it is ready, and shows that it is loading', async () => {
    const stage = document.createElement('hybrid-stage');
    stage.manual = true;
    stage.innerHTML = FALLING;
    const events = listen(stage, 'stage-start', 'stage-progress');
    for (const place of [() => {}, () => mount('').append(stage)]) {
      place();
      stage.advance(1);
      stage.draw();
      stage.restart();
      expect([stage.step(5), stage.tick, stage.raycast('0 9 0', '0 1 0')]).to.eql([0, 0, null]);
    }
    await Promise.resolve();
    expect(stage.matches(':state(loading)')).to.equal(true);
    expect(stage.shadowRoot.querySelector('[part=loading]').textContent).to.contain('Loading');
    await stage.ready;
    expect(events.types).to.eql(['stage-progress', 'stage-start']);
    expect(events.details[0]).to.eql({ loaded: 1, total: 1 });
    expect(stage.matches(':state(ready):not(:state(loading))')).to.equal(true);
    expect(stage.shadowRoot.querySelector('[part=loading]')).to.equal(null);
    expect(stage.step(5)).to.equal(5);
  });
});

describe('expressions on a page that has had none', () => {
  it('hold the steps until their code has come, and lose no event meanwhile', async () => {
    const stage = await stageOf('<flow-var name="score" value="2"></flow-var>');
    stage.insertAdjacentHTML(
      'beforeend',
      `<hud-value value="score * 2"></hud-value>
      <scene-group><flow-activator event="ping" test="score > 1"><flow-set name="score" value="score + 1"></flow-set></flow-activator></scene-group>`,
    );
    expect(stage.step()).to.equal(0);
    stage.querySelector('scene-group').dispatchEvent(new Event('ping'));
    await stage.settled;
    expect(stage.step()).to.equal(1);
    expect([stage.vars.score, stage.querySelector('hud-value').textContent]).to.eql([3, '6']);
  });
});

describe('<detail-levels> on a page that has had none', () => {
  it('draws only its first level until its code has come', async () => {
    const stage = await stageOf('<stage-camera position="0 0 6" look-at="0 0 0"></stage-camera>');
    const seen = () => {
      const { data, width, height } = stage.capture();
      const [red, , blue] = data.subarray(4 * (width * (height / 2) + width / 2));
      return red > blue ? 'red' : 'blue';
    };
    const levels = '<mesh-shape color="red"></mesh-shape><mesh-shape color="blue" position="0 0 1"></mesh-shape>';
    stage.insertAdjacentHTML('beforeend', `<detail-levels sizes="0.9">${levels}</detail-levels>`);
    expect(seen()).to.equal('red');
    await stage.settled;
    expect(seen()).to.equal('blue');
  });
});
