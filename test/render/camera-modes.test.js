import { expect } from '@open-wc/testing';
import { mouse, onScreen, plugGamepad, touch, within } from '../support/devices.js';
import { byId, expectNear, frames, listen, stageOf } from '../support/page.js';
import { isRed, region } from '../support/pixels.js';

const CENTRE = [160, 90];
const GROUND = '<ground-plane id="ground" size="400"></ground-plane>';
const PLAYER =
  '<character-body id="hero" color="red" position="0 0.9 0"><player-control></player-control></character-body>';

async function scene(markup) {
  const stage = await stageOf(markup);
  return { stage, ...byId(stage) };
}

/** Where a perspective view is seen from. */
const eyeOf = (stage) => stage.ray(within(stage).x, within(stage).y).origin;

describe('a chase camera', () => {
  const CAR = '<mesh-shape id="car" rotation="0 90 0"></mesh-shape>';

  it('stays at its offset behind its target at any speed, and swings after a turn', async () => {
    const { stage, car } = await scene(`${CAR}<stage-camera mode="chase" target="car" offset="0 3 -8"></stage-camera>`);
    expectNear(eyeOf(stage), [-8, 3, 0], 1e-4);
    for (let x = 1; x <= 20; x++) ((car.position = [x, 0, 0]), stage.step(), eyeOf(stage));
    expectNear(eyeOf(stage), [12, 3, 0], 1e-4);
    // It takes neither roll nor pitch.
    car.rotation = [20, 180, 40];
    stage.step(9);
    const { x, z } = eyeOf(stage);
    expect((Math.atan2(z, 20 - x) * 180) / Math.PI).to.be.closeTo(55, 3);
    stage.step(200);
    expectNear(eyeOf(stage), [20, 3, 8], 1e-3);
    expectNear(stage.project(car.position), CENTRE, 1e-3);
  });

  it('takes its offset from its position, also inside its target', async () => {
    const camera = '<stage-camera mode="chase" position="0 2 -5" smoothing="0"></stage-camera>';
    const { stage, car } = await scene(CAR.replace('><', `>${camera}<`));
    stage.step();
    car.rotation = [0, 0, 0];
    stage.step();
    expectNear(eyeOf(stage), [0, 2, -5], 1e-4);
  });

  it('is towed by a player’s character, and goes on exactly from a snapshot or a save', async () => {
    const { stage, hero } = await scene(`${GROUND}${PLAYER}<stage-camera mode="chase"></stage-camera>`);
    stage.input.set('move', [0, -1]);
    stage.step(60);
    expectNear(hero.position, [0, 0.9, -5], 1e-3);
    stage.input.set('move', [1, 0]);
    stage.step(30);
    const [snapshot, save] = [stage.snapshot(), await stage.save()];
    stage.step(100);
    const { position } = hero;
    // It runs round the camera, which stays where it was.
    expectNear(eyeOf(stage), [0, 3.7, -12], 0.5);
    for (const back of [() => stage.restore(snapshot), () => stage.load(save)]) {
      await back();
      stage.step(100);
      expect(hero.position).to.eql(position);
    }
  });
});

describe('a camera whose target is teleported', () => {
  for (const mode of ['follow', 'chase', null]) {
    it(`cuts (${mode ?? 'the default camera'})`, async () => {
      const camera = mode ? `<stage-camera mode="${mode}" smoothing="1"></stage-camera>` : '';
      const { stage, hero } = await scene(GROUND + PLAYER + camera);
      const expectInView = () => {
        const { x, y } = stage.project(hero.position);
        expectNear({ x, y }, CENTRE, mode ? 0.5 : 89);
      };
      stage.advance(0.1);
      const start = stage.snapshot();
      stage.addEventListener('step', () => (hero.position = [80, 0.9, 30]), { once: true });
      stage.advance(1 / 60);
      expectInView();
      hero.position = [-80, 0.9, 0];
      expectInView();
      stage.advance(0.1);
      const later = stage.snapshot();
      for (const snapshot of [start, later]) {
        stage.restore(snapshot);
        expectInView();
      }
    });
  }

  it('cuts to one that replaces its target, and glides to a new target or over a short move', async () => {
    const { stage, camera, a } = await scene(`<stage-camera id="camera" mode="follow" target=".it"></stage-camera>
      <mesh-shape id="a" class="it"></mesh-shape><mesh-shape class="it" position="9 0 0"></mesh-shape>
      <mesh-shape id="c" position="14 0 0"></mesh-shape>`);
    stage.advance(0.1);
    a.position = [1, 0, 0];
    expectNear(stage.project([0, 0, 0]), CENTRE, 1e-3);
    a.remove();
    expectNear(stage.project([9, 0, 0]), CENTRE, 1e-3);
    camera.target = '#c';
    expectNear(stage.project([9, 0, 0]), CENTRE, 1e-3);
  });
});

describe('a camera whose target backs against a wall', () => {
  const wall = (position, size) => `<rigid-body type="fixed" position="${position}" size="${size}"></rigid-body>`;

  it('rises without a jump and keeps it in view, or under a low ceiling sees past it', async () => {
    const { stage, hero, camera } = await scene(
      `${GROUND}${PLAYER}${wall('0 4 8', '20 8 1')}<stage-camera id="camera" mode="follow" offset="0 2 6"></stage-camera>`,
    );
    stage.input.set('move', [0, -0.6]);
    let last = eyeOf(stage);
    for (let i = 0; i < 200; i++) {
      stage.step();
      const eye = eyeOf(stage);
      expect(Math.hypot(eye.y - last.y, eye.z - last.z)).to.be.below(0.2);
      expect(eye.z).to.be.below(7.4);
      expect(stage.project(hero.position).y).to.be.within(45, 135);
      last = eye;
    }
    expect(hero.position.z).to.be.closeTo(7.2, 0.01);
    for (const mode of ['follow', 'chase']) {
      Object.assign(camera, { mode, offset: mode === 'chase' ? '0 2 -6' : '0 2 6' });
      hero.rotation = [0, 180, 0];
      expect(region(stage.capture(), isRed).count, mode).to.be.within(1000, 8000);
    }
    stage.insertAdjacentHTML('beforeend', wall('0 2.7 0', '20 1 20'));
    stage.input.set('move', null);
    stage.step(2);
    expect(eyeOf(stage).y).to.be.below(2);
    expect(region(stage.capture(), isRed).count).to.equal(0);
  });
});

describe('`min-aspect`', () => {
  it('keeps the width of the view on a narrower stage, in either projection', async () => {
    const { stage, camera } = await scene(
      '<stage-camera id="camera" position="0 0 9" fov="90" min-aspect="1"></stage-camera>',
    );
    expectNear(stage.project([0, 9, 0]), [160, 0], 1e-3);
    stage.style.cssText = 'width: 90px; height: 180px';
    for (const projection of ['perspective', 'orthographic']) {
      camera.projection = projection;
      expectNear(stage.project([9, 9, 0]), [90, 45], 1e-3);
    }
  });
});

describe('a pan camera', () => {
  const TOP_DOWN = 'position="0 9 0" projection="orthographic" view-height="18"';
  const panning = (attributes) => scene(`${GROUND}<stage-camera id="camera" mode="pan" ${attributes}></stage-camera>`);
  const fromCorner = (stage, point) => [point.x - within(stage, 0, 0).x, point.y - within(stage, 0, 0).y];

  it('keeps the ground under a dragging mouse, and lets a click through', async () => {
    const { stage, ground } = await panning('position="3 12 10"');
    const clicks = listen(ground, 'click');
    const [from, to] = [within(stage, 0.25, 0.5), within(stage, 0.75, 0.8)];
    const { point } = stage.pick(from.x, from.y);
    await mouse.move(from);
    await mouse.down();
    await mouse.move(to);
    await mouse.up();
    stage.step();
    expectNear(stage.project(point), fromCorner(stage, to), 1);
    expect(clicks).to.have.length(0);
    await mouse.click(to);
    stage.step();
    expect(clicks).to.have.length(1);
    expectNear(stage.project(point), fromCorner(stage, to), 1);
  });

  it('zooms about a pinch or the wheel, within `zoom-range`', async () => {
    const { stage } = await panning(`${TOP_DOWN} zoom-range="0.4..1"`);
    await touch.down(1, onScreen(stage, [2, 0, 0]));
    await touch.down(2, onScreen(stage, [6, 0, 0]));
    await touch.move(2, onScreen(stage, [10, 0, 0]));
    expectNear(stage.project([2, 0, 0]), [180, 90], 0.5);
    expectNear(stage.project([6, 0, 0]), [260, 90], 0.5);
    await touch.cancel();
    const { x: clientX, y: clientY } = onScreen(stage, [2, 0, 0]);
    const picture = stage.shadowRoot.querySelector('.orbit');
    picture.dispatchEvent(new WheelEvent('wheel', { clientX, clientY, deltaY: 5000 }));
    expectNear(stage.project([6, 0, 0]), [220, 90], 1);
  });

  it('moves by `move` within its bounds at any time-scale, and zooms by `look`', async () => {
    const { stage, camera } = await panning(`${TOP_DOWN} bounds="-30 -30 30 30"`);
    const pad = plugGamepad();
    await frames(2);
    pad.axes = [1, 0, 0, 0];
    stage.step(30);
    expectNear(stage.project([9, 0, 0]), CENTRE, 1e-3);
    stage.step(200);
    expectNear(stage.project([30, 0, 0]), [320, 90], 1e-3);
    pad.axes = [-1, 0, 0, 0];
    stage.timeScale = 3;
    stage.step(10);
    expectNear(stage.project([30, 0, 0]), [330, 90], 1e-3);
    pad.axes = [0, 0, 0, 0];
    stage.step();
    camera.lookAt([0, 0, -5]);
    expectNear(stage.project([0, 0, -5]), CENTRE, 1e-3);
    pad.axes = [0, 0, 0, -1];
    stage.step(90);
    expect(stage.project([1, 0, -5]).x).to.be.closeTo(178, 0.5);
    stage.restart();
    expectNear(stage.project([1, 0, 0]), [170, 90], 1e-3);
  });

  it('moves while the mouse rests at an edge, also when paused, and stops when it leaves', async () => {
    const { stage } = await panning(TOP_DOWN);
    stage.pause();
    await mouse.move(within(stage, 0.5, 0.03));
    while (stage.project([0, 0, 0]).y < 95) await frames(1);
    await mouse.move(within(stage, 0.5, 1.5));
    const { x, y } = stage.project([0, 0, 0]);
    await frames(3);
    expectNear(stage.project([0, 0, 0]), [160, y], 1e-3);
    expect(x).to.be.closeTo(160, 1e-3);
  });
});
