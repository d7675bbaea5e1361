import { expect } from '@open-wc/testing';
import { byId, frames, listen, mount, stageOf } from '../support/page.js';
import { isRed, region } from '../support/pixels.js';

const SIDE_VIEW = '<stage-camera projection="orthographic" view-height="9" position="0 0 10"></stage-camera>';

describe('the clock', () => {
  it('takes five steps a frame at most, and drops the rest', async () => {
    const stage = await stageOf('', 'hidden');
    stage.advance(60);
    expect(stage.tick).to.equal(5);
    stage.advance(1 / 60);
    expect(stage.tick).to.equal(6);
  });

  it('follows rate and time-scale', async () => {
    const stage = await stageOf('', 'hidden rate="120" time-scale="0.5"');
    const steps = listen(stage, 'step');
    for (let i = 0; i < 120; i++) stage.advance(1 / 60);
    expect([stage.tick, stage.time]).to.eql([120, 1]);
    expect(steps.details[0]).to.eql({ dt: 1 / 120, tick: 1 });
  });

  it('draws between the last two steps, and the last step itself after step()', async () => {
    const stage = await stageOf(
      `${SIDE_VIEW}<rigid-body color="red" gravity-scale="0" velocity="10 0 0"></rigid-body>`,
      'rate="10"',
    );
    const drawnAt = () => (region(stage.capture(), isRed).x - 160) / 20;
    stage.advance(0.125);
    expect(drawnAt()).to.be.closeTo(0.25, 0.05);
    stage.advance(0.05);
    expect(drawnAt()).to.be.closeTo(0.75, 0.05);
    stage.step();
    expect(drawnAt()).to.be.closeTo(2, 0.05);
  });

  it('does not interpolate a teleport', async () => {
    const stage = await stageOf(
      `${SIDE_VIEW}<rigid-body id="box" color="red" gravity-scale="0"></rigid-body>`,
      'rate="10"',
    );
    stage.addEventListener('step', () => (byId(stage).box.position = '1 0 0'));
    stage.advance(0.15);
    expect(region(stage.capture(), isRed).x).to.be.closeTo(180, 1);
  });

  it('while paused takes no steps, draws edits and answers ray casts', async () => {
    const stage = await stageOf(`${SIDE_VIEW}<rigid-body id="box"></rigid-body>`, 'paused');
    Object.assign(byId(stage).box, { color: 'red', position: '3 0 0' });
    stage.advance(1);
    expect([stage.tick, stage.matches(':state(paused)')]).to.eql([0, true]);
    expect(region(stage.capture(), isRed).x).to.be.closeTo(220, 1);
    expect(stage.raycast('3 5 0', '0 -1 0').distance).to.equal(4.5);
    stage.resume();
    stage.advance(1 / 60);
    expect(stage.tick).to.equal(1);
  });

  it('runs the phases in order', async () => {
    const stage = await stageOf(
      `<trigger-zone><flow-activator event="zone-enter"><flow-do target="other" action="hurt"></flow-do></flow-activator></trigger-zone><rigid-body></rigid-body>`,
    );
    const events = listen(stage, 'frame', 'damage', 'zone-enter', 'step', 'action-press');
    stage.input.set('jump', true);
    stage.advance(1 / 60);
    expect(events.types).to.eql(['action-press', 'step', 'zone-enter', 'damage', 'frame']);
  });

  it('applies what a step listener does in that same step, and refuses a step inside a step', async () => {
    const stage = await stageOf('<rigid-body gravity-scale="0"></rigid-body>');
    let nested;
    stage.addEventListener('step', () => {
      stage.firstElementChild.velocity = '6 0 0';
      nested = stage.step();
    });
    stage.step();
    expect(nested).to.equal(0);
    expect(stage.firstElementChild.position.x).to.be.closeTo(0.1, 1e-6);
  });

  it('runs by itself unless it is manual', async () => {
    const [own, manual] = mount(
      '<hybrid-stage hidden></hybrid-stage><hybrid-stage hidden manual></hybrid-stage>',
    ).children;
    await own.ready;
    while (own.tick < 3) await frames(1);
    expect(manual.tick).to.equal(0);
  });

  it('repeats its random numbers for a seed, and not for another', async () => {
    const draw = (stage) => [stage.random(), stage.random()];
    const [a, b, c] = [await stageOf('', 'seed="5"'), await stageOf('', 'seed="5"'), await stageOf('', 'seed="6"')];
    const first = draw(a);
    expect(draw(b)).to.eql(first);
    expect(draw(c)).to.not.eql(first);
    a.restart();
    expect(draw(a)).to.eql(first);
    c.seed = 5;
    expect(draw(c)).to.eql(first);
  });
});
