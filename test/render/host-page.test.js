import { expect } from '@open-wc/testing';
import { pixelsFor } from '../../src/render/renderer/placement.js';
import { keyPress, mouse, within } from '../support/devices.js';
import { byId, expectNear, frames, listen, mount } from '../support/page.js';
import { isGreen, region } from '../support/pixels.js';

/** Ten pixels a metre in a stage of 160 × 90. */
const STAGE = `<hybrid-stage manual quality="low" background="black" style="width: 160px">
  <stage-camera mode="orbit" projection="orthographic" view-height="9" position="0 0 20"></stage-camera>
  <backdrop-plane id="wall" hidden></backdrop-plane>
  <mesh-shape id="box" position="4 2 0" color="red"></mesh-shape>
  <i id="mark" style="position: absolute"></i>
</hybrid-stage>`;

async function pageWith(attributes) {
  const holder = mount(
    `<div style="position: fixed; left: 240px; top: 200px; width: 160px"><div ${attributes}>${STAGE}</div></div>`,
  );
  const stage = holder.querySelector('hybrid-stage');
  await stage.ready;
  await stage.settled;
  stage.draw();
  const { mark, ...rest } = byId(stage);
  /** Converts a point in the stage's own pixels to client coordinates. */
  const inWindow = ({ x, y }) => {
    Object.assign(mark.style, { left: `${x}px`, top: `${y}px` });
    const box = mark.getBoundingClientRect();
    return { x: box.x, y: box.y };
  };
  return { stage, inWindow, ...rest };
}

function pixelsOf(stage) {
  const { width, height } = stage.shadowRoot.querySelector('canvas');
  return [width, height];
}

function expectPointing({ stage, box, wall, inWindow }) {
  const { x, y } = inWindow(stage.project([4, 2, 0]));
  expect(stage.pick(x, y)?.element).to.equal(box);
  expectNear(stage.ray(x, y).origin, [4, 2], 0.02);
  expectNear(wall.pointAt(x, y), [4, -2], 0.02);
}

/** Sends what a mouse would to whatever is at a point in the window. */
function point(stage, type, { x: clientX, y: clientY }) {
  const init = { clientX, clientY, pointerId: 7, bubbles: true, composed: true };
  stage.shadowRoot.elementFromPoint(clientX, clientY).dispatchEvent(new PointerEvent(type, init));
}

describe('a stage inside an element with', () => {
  for (const [attributes, pixels] of [
    ['dir="rtl"', [160, 90]],
    ['style="transform: translate(30px, -20px)"', [160, 90]],
    ['style="transform: scale(2)"', [320, 180]],
    ['style="scale: 0.5 2"', [80, 180]],
    ['style="transform: scaleX(-1)"', [160, 90]],
    ['style="transform: rotate(120deg) scale(1.5)"', [240, 135]],
    ['style="zoom: 2"', [320, 180]],
  ]) {
    it(`${attributes} is drawn as sharply as it is shown, and is pointed at, dragged and captured where it is`, async () => {
      const page = await pageWith(attributes);
      const { stage, box, inWindow } = page;
      expect(pixelsOf(stage)).to.eql(pixels);
      expectNear(stage.project([4, 2, 0]), [120, 25], 1e-3);
      expectPointing(page);

      const clicks = listen(stage, 'click');
      for (const type of ['pointerdown', 'pointerup']) point(stage, type, inWindow({ x: 120, y: 25 }));
      stage.step();
      expect(clicks.targets).to.eql([box]);
      expectNear(stage.input.pointer, [120, 25], 0.1);

      stage.addEventListener('overlay-draw', ({ detail: { context } }) => {
        context.fillStyle = 'lime';
        context.fillRect(-6, 1, 2, 2);
      });
      expect(region(stage.capture(), isGreen)).to.include({ left: 20, right: 40, top: 55, bottom: 75 });

      // 100 pixels to the stage's own right are 35°.
      point(stage, 'pointerdown', inWindow({ x: 20, y: 70 }));
      for (const type of ['pointermove', 'pointerup']) point(stage, type, inWindow({ x: 120, y: 70 }));
      expectNear(stage.project([0, 0, 4]), [80 + 40 * Math.sin((35 * Math.PI) / 180), 45], 0.1);
    });
  }
});

describe('a stage on a host page', () => {
  it('is drawn again, once, when a transform or the screen changes while it is still', async () => {
    const { stage } = await pageWith('');
    const framesDrawn = () => {
      const before = stage.stats.frames;
      for (let i = 0; i < 20; i++) stage.advance(0);
      return stage.stats.frames - before;
    };
    stage.quality = 'high';
    framesDrawn();
    stage.parentElement.style.scale = '0.5';
    expect([framesDrawn(), ...pixelsOf(stage)]).to.eql([1, 80, 45]);
    const own = Object.getOwnPropertyDescriptor(window, 'devicePixelRatio');
    Object.defineProperty(window, 'devicePixelRatio', { value: 2, configurable: true });
    try {
      expect([framesDrawn(), ...pixelsOf(stage)]).to.eql([1, 160, 90]);
    } finally {
      Object.defineProperty(window, 'devicePixelRatio', own);
    }
  });

  it('has no more pixels than a canvas may, however large it is shown', () => {
    expect(pixelsFor(160_000, 90_000, 16_384)).to.eql([5461, 3072]);
    expect(pixelsFor(40_000, 100, 4000)).to.eql([4000, 10]);
  });

  it('fills the screen, out of any transform around it, and comes back', async () => {
    const page = await pageWith('style="scale: 0.5"');
    const { stage } = page;
    await keyPress('KeyQ');
    await stage.requestFullscreen();
    try {
      await frames(2);
      expect(pixelsOf(stage)).to.eql([innerWidth, innerHeight]);
      expectPointing(page);
    } finally {
      await document.exitFullscreen();
    }
    await frames(2);
    expect(pixelsOf(stage)).to.eql([80, 45]);
  });

  it('ends an orbit drag when the pointerup is lost, or while another button is down', async () => {
    const { stage } = await pageWith('');
    await mouse.move(within(stage, 0.1, 0.8));
    await mouse.down();
    await mouse.down('middle');
    await mouse.up();
    await mouse.move(within(stage, 0.6, 0.8));
    expectNear(stage.project([0, 0, 4]), [80, 45], 1e-3);
  });
});
