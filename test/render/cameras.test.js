import { expect } from '@open-wc/testing';
import { sendMouse } from '@web/test-runner-commands';
import { byId, expectNear, expectWarnings, frames, listen, stageOf, stepUntil } from '../support/page.js';
import { isBlue, isGreen, isRed, region } from '../support/pixels.js';

const CENTRE = [160, 90];
const ball = (color, position, more = '') =>
  `<mesh-shape id="${color}" shape="sphere" color="${color}" position="${position}" ${more}></mesh-shape>`;
const seen = (stage, test) => region(stage.capture(), test);

function onPage(stage, x, y) {
  const { left, top } = stage.getBoundingClientRect();
  return [Math.round(left + x), Math.round(top + y)];
}

async function drag(stage, from, to) {
  await sendMouse({ type: 'move', position: onPage(stage, ...from) });
  await sendMouse({ type: 'down' });
  await sendMouse({ type: 'move', position: onPage(stage, ...to) });
  await sendMouse({ type: 'up' });
}

async function until(done) {
  for (let i = 0; i < 300 && !done(); i++) await frames(1);
  expect(done(), String(done)).to.equal(true);
}

describe('the default camera', () => {
  for (const scale of [0.01, 1, 3000]) {
    it(`shows all of a scene ${10 * scale} m wide, and fills the stage with it`, async () => {
      const size = `size="${scale}"`;
      const stage = await stageOf(ball('red', `${95 * scale} 0 0`, size) + ball('blue', `${105 * scale} 0 0`, size));
      const [red, blue] = [seen(stage, isRed), seen(stage, isBlue)];
      expect(red.left).to.be.within(2, 60);
      expect(blue.right).to.be.within(260, 318);
    });
  }
});

describe('a fixed camera', () => {
  for (const lens of ['fov="40"', 'projection="orthographic" view-height="9"']) {
    it(`draws things where \`project\` says (${lens})`, async () => {
      const camera = `<stage-camera position="6 5 9" ${lens}></stage-camera>`;
      const stage = await stageOf(camera + ball('red', '2 1 -1', 'size="0.5"'));
      const { x, y } = stage.project([2, 1, -1]);
      expectNear(seen(stage, isRed), [x, y], 0.6);
      expectNear(stage.project([0, 0, 0]), CENTRE, 1e-3);
    });
  }

  it('shrinks far things only in perspective', async () => {
    const stage = await stageOf(
      `<stage-camera id="camera" position="0 0 10" view-height="9"></stage-camera>
      ${ball('red', '-1 0 0')}${ball('blue', '1 0 -10')}`,
      'background="black"',
    );
    expect(seen(stage, isRed).width / seen(stage, isBlue).width).to.be.closeTo(2, 0.3);
    byId(stage).camera.projection = 'orthographic';
    for (const test of [isRed, isBlue]) expect(seen(stage, test).width).to.be.closeTo(20, 2);
  });

  it('faces a point, an element, its target as that moves, or along its rotation', async () => {
    const stage = await stageOf(`<stage-camera id="camera" position="0 2 10" look-at="4 1 0"></stage-camera>
      ${ball('red', '-3 0 0')}`);
    const { camera, red } = byId(stage);
    expectNear(stage.project([4, 1, 0]), CENTRE, 1e-3);
    camera.setAttribute('look-at', '#red');
    expectNear(seen(stage, isRed), CENTRE, 1);
    camera.removeAttribute('look-at');
    camera.target = 'red';
    red.position = '5 5 0';
    expectNear(stage.project([5, 5, 0]), CENTRE, 1e-3);
    camera.target = null;
    camera.rotation = '0 90 0';
    expectNear(stage.project([-5, 2, 10]), CENTRE, 1e-3);
  });

  it('reports a missing target once, and still draws', async () => {
    const stage = await stageOf(`<stage-camera position="0 0 9" target="nobody"></stage-camera>${ball('red', '0')}`);
    expectNear(seen(stage, isRed), CENTRE, 1);
    expectWarnings('target="nobody"');
  });
});

describe('an orbit camera', () => {
  const orbit = (attributes) =>
    stageOf(`<stage-camera mode="orbit" position="0 0 10"></stage-camera>${ball('red', '0 0 2')}`, attributes);

  it('carries the near side of the scene along with a drag, until a restart', async () => {
    const stage = await orbit();
    await drag(stage, [100, 60], [200, 110]);
    const { x, y } = seen(stage, isRed);
    expect(x).to.be.above(175);
    expect(y).to.be.above(96);
    expectNear(stage.project([0, 0, 0]), CENTRE, 1e-3);
    stage.restart();
    expectNear(stage.project([0, 0, 2]), CENTRE, 1e-3);
  });

  it('zooms with the wheel, which then does not scroll the page', async () => {
    const stage = await orbit();
    const before = stage.project([1, 0, 0]).x - 160;
    const [clientX, clientY] = onPage(stage, ...CENTRE);
    const wheel = new WheelEvent('wheel', { deltaY: -500, clientX, clientY, bubbles: true, cancelable: true });
    stage.shadowRoot.elementFromPoint(clientX, clientY).dispatchEvent(wheel);
    expect(wheel.defaultPrevented).to.equal(true);
    expect(stage.project([1, 0, 0]).x - 160).to.be.closeTo(2 * before, 0.01);
  });

  it('ignores the pointer with no-input', async () => {
    const stage = await orbit('no-input');
    await drag(stage, [100, 60], [200, 110]);
    expectNear(stage.project([0, 0, 2]), CENTRE, 1e-3);
  });
});

describe('a first-person camera', () => {
  const room = () =>
    stageOf(
      `<ground-plane></ground-plane>${ball('blue', '0 1.62 -8')}${ball('green', '8 1.62 0')}
      <character-body id="hero" position="0 0.9 0" color="red"><player-control></player-control>
        <mesh-shape color="red" size="0.6 1.8 0.6"></mesh-shape>
        <mesh-shape color="red" position="0 0.7 -0.6" size="0.2"></mesh-shape>
        <stage-camera id="eyes" mode="first-person"></stage-camera>
      </character-body><stage-camera id="outside" position="0 3 8" blend="0"></stage-camera>`,
      'background="black"',
    );

  it("looks through its target's eyes, and hides the target", async () => {
    const stage = await room();
    expectNear(stage.project([0, 1.62, -8]), CENTRE, 1e-3);
    expect(seen(stage, isRed).count).to.equal(0);
    byId(stage).outside.activate();
    expect(seen(stage, isRed).count).to.be.above(100);
  });

  it('turns with the `look` action, and forward is then where it faces', async () => {
    const stage = await room();
    stage.input.set('look', [90 / 160, 0]);
    stage.step(60);
    stage.input.set('look', null);
    stage.input.set('move', [0, 1]);
    stage.step(30);
    expectNear(seen(stage, isGreen), CENTRE, 3);
    expectNear(byId(stage).hero.at, [2.5, 0], 0.3);
  });

  it('locks the pointer on a click, turns with the mouse, and releases the lock for another camera', async () => {
    const stage = await room();
    await sendMouse({ type: 'click', position: onPage(stage, ...CENTRE) });
    await until(() => document.pointerLockElement === stage);
    const move = new PointerEvent('pointermove', { movementX: 750, bubbles: true });
    stage.shadowRoot.pointerLockElement.dispatchEvent(move);
    expect(stage.project([8, 1.62, 0]).x).to.be.closeTo(160, 1);
    byId(stage).outside.activate();
    stage.draw();
    await until(() => document.pointerLockElement === null);
  });
});

describe('activate', () => {
  const pair = (second = '', more = '') =>
    stageOf(`<stage-camera id="a" position="0 0 10" rotation="0"></stage-camera>
      <stage-camera id="b" position="8 0 10" rotation="0" blend="1" ${second}></stage-camera>
      <stage-camera id="c" position="-8 0 10" rotation="0" blend="1"></stage-camera>${more}`);
  const centreX = (stage) =>
    (160 - stage.project([0, 0, 0]).x) / (stage.project([1, 0, 0]).x - stage.project([0, 0, 0]).x);

  it('eases over `blend` seconds, fires blend-end, and is undone by restore and restart', async () => {
    const stage = await pair();
    const { a, b } = byId(stage);
    const ends = listen(stage, 'blend-end');
    b.activate();
    expect([a.active, b.active]).to.eql([false, true]);
    expect(centreX(stage)).to.be.closeTo(0, 1e-3);
    stage.step(30);
    const [halfway, hash] = [stage.snapshot(), stage.hash()];
    expect(stepUntil(stage, () => ends.length)).to.equal(30);
    expect(centreX(stage)).to.be.closeTo(8, 1e-3);
    stage.restore(halfway);
    expect(stage.hash()).to.equal(hash);
    expect(centreX(stage)).to.be.closeTo(4, 1e-3);
    expect(stepUntil(stage, () => ends.length === 2)).to.equal(30);
    stage.restart();
    expect([a.active, b.active]).to.eql([true, false]);
  });

  it('goes on from the middle of another blend without a jump, and both end', async () => {
    const stage = await pair();
    const { b, c } = byId(stage);
    const ends = listen(stage, 'blend-end');
    b.activate();
    stage.step(30);
    c.activate();
    expect(centreX(stage)).to.be.closeTo(4, 1e-3);
    stage.step(60);
    expect(centreX(stage)).to.be.closeTo(-8, 1e-3);
    expect(ends.targets).to.eql([b, c]);
  });

  it('passes smoothly from perspective to orthographic', async () => {
    const stage = await pair('projection="orthographic" view-height="20"');
    byId(stage).b.activate();
    let last = stage.project([2, 1, 3]);
    for (let i = 0; i < 62; i++) {
      stage.step();
      const next = stage.project([2, 1, 3]);
      expectNear(next, [last.x, last.y], 6);
      last = next;
    }
    expectNear(last, [106, 81], 1e-3);
  });

  it('is waited for by a script, to the same step with or without frames', async () => {
    const script = `<flow-activator id="cue"><flow-do target="b" action="activate" wait></flow-do>
      <flow-do target="a" action="disable"></flow-do></flow-activator>`;
    const ticks = [];
    for (const run of [(stage) => stage.step(), (stage) => stage.advance(1 / 144)]) {
      const stage = await pair('', script);
      const { a, cue } = byId(stage);
      stage.hidden = true;
      cue.activate();
      for (let i = 0; i < 400 && !a.disabled; i++) run(stage);
      ticks.push(stage.tick);
    }
    expect(ticks[0]).to.be.within(60, 62).and.equal(ticks[1]);
  });
});

describe('a split screen', () => {
  const player = (number, color, x, offset, viewport) => `
    <character-body id="${color}" position="${x} 0.9 0" color="${color}">
      <player-control player="${number}"></player-control></character-body>
    <stage-camera id="of-${color}" mode="follow" target="${color}" offset="${offset}" viewport="${viewport}"></stage-camera>`;
  const split = (more = '') =>
    stageOf(
      `<ground-plane size="400"></ground-plane>
      ${player(2, 'red', -80, '0 3 6', '0 0 0.5 1')}${player(1, 'blue', 80, '6 3 0', '0.5 0 0.5 1')}${more}`,
      'background="black"',
    );

  it('shows each camera in its own pane, and draws no more once still', async () => {
    const stage = await split();
    const [red, blue] = [seen(stage, isRed), seen(stage, isBlue)];
    expectNear(red, [80, 90], 4);
    expectNear(blue, [240, 90], 4);
    expect(blue.height).to.be.closeTo(red.height, 3);
    expectNear(stage.project([80, 0.9, 0], byId(stage)['of-blue']), [240, 90], 1e-3);
    expectNear(stage.querySelector('ground-plane').pointAt(...onPage(stage, 240, 90)), [78.2, 0], 0.1);
    const { frames: drawn } = stage.stats;
    stage.advance(0);
    expect(stage.stats.frames).to.equal(drawn);
  });

  it('picks and positions labels in the pane that shows the element', async () => {
    const stage = await split('<world-label id="name" position="80 0.9 0">Blue</world-label>');
    const { red, blue, name } = byId(stage);
    expect([80, 240].map((x) => stage.pick(...onPage(stage, x, 90)).element)).to.eql([red, blue]);
    stage.draw();
    const { left, width } = name.getBoundingClientRect();
    expect(left + width / 2).to.be.closeTo(onPage(stage, 240, 90)[0], 1);
  });

  it('moves each player by their own view', async () => {
    const stage = await split();
    for (const number of [1, 2]) stage.input.set('move', [0, 1], number);
    stage.step(60);
    expectNear(byId(stage).red.at, [-80, -5], 0.5);
    expectNear(byId(stage).blue.at, [75, 0], 0.5);
  });

  it('gives way to a whole-stage camera that is activated, and comes back', async () => {
    const stage = await split('<stage-camera id="whole" blend="0"></stage-camera>');
    const cameras = [...stage.querySelectorAll('stage-camera')];
    const active = () => cameras.map((camera) => camera.active);
    expect(active()).to.eql([true, true, false]);
    cameras[2].activate();
    expect(active()).to.eql([false, false, true]);
    cameras[0].activate(0);
    expect(active()).to.eql([true, true, false]);
  });

  it('draws a small viewport as an inset, measured from the top left', async () => {
    const stage = await stageOf(
      `${ball('red', '0')}${ball('blue', '50 0 0')}<stage-camera position="0 0 5"></stage-camera>
      <stage-camera position="50 0 3" target="blue" viewport="0.75 0 0.25 0.25"></stage-camera>`,
      'background="black"',
    );
    expectNear(seen(stage, isRed), CENTRE, 1.5);
    expectNear(seen(stage, isBlue), [280, 22.5], 1.5);
  });

  it('reports a viewport in pixels', async () => {
    await stageOf('<stage-camera viewport="0 0 160 180"></stage-camera>');
    expectWarnings('as shares of the stage from 0 to 1');
  });
});
