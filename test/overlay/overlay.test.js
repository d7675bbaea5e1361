import { expect } from '@open-wc/testing';
import { byId, expectNear, listen, stageOf } from '../support/page.js';
import { isGreen, isRed, pixelAt, region } from '../support/pixels.js';
import { ABOVE, BLACK, FRONT, centroid, lettersAt } from './art.js';

const TILTED = '<ground-plane hidden></ground-plane><stage-camera position="2 5 7" look-at="0 0 0"></stage-camera>';

function onDraw(stage, draw) {
  stage.addEventListener('overlay-draw', ({ detail }) => {
    detail.context.fillStyle = detail.context.strokeStyle = 'red';
    draw(detail.context, detail);
  });
}

const canvasOf = (stage) => stage.shadowRoot.querySelector('canvas.overlay');

describe('overlay-draw', () => {
  for (const [plane, view] of Object.entries({ backdrop: FRONT, ground: ABOVE })) {
    it(`gives a context in the units of a ${plane}, over the 3D layer`, async () => {
      const stage = await stageOf(`${view}<mesh-shape size="8" color="blue"></mesh-shape>`, BLACK);
      onDraw(stage, (context, { pixel }) => context.fillRect(1, 2, 2, 10 * pixel));
      expect(region(stage.capture(), isRed)).to.include({ left: 180, top: 130, width: 40, height: 10 });
    });
  }

  it('follows a plane that is moved, rotated and scaled', async () => {
    const moved = FRONT.replace('hidden', 'hidden position="1 1 0" rotation="0 0 -90" scale="2"');
    const stage = await stageOf(moved, BLACK);
    onDraw(stage, (context) => context.fillRect(0, 0, 1, 0.5));
    expect(region(stage.capture(), isRed)).to.include({ left: 160, top: 70, width: 20, height: 40 });
  });

  it('puts paths, boxes and text where a tilted perspective camera shows them', async () => {
    const stage = await stageOf(TILTED, BLACK);
    let shape;
    onDraw(stage, (context) => shape(context));
    const corners = [-5, -3].flatMap((x) => [-4, -1].map((z) => stage.project([x, 0, z])));
    const edge = (pick, axis) => pick(...corners.map((corner) => corner[axis]));
    const shapes = [
      (context) => context.fillRect(-5, -4, 2, 3),
      (context) => {
        context.translate(-4, -2.5);
        context.rotate(Math.PI / 2);
        context.beginPath();
        context.roundRect(-1.5, -1, 3, 2, 0.01);
        context.fill();
      },
    ];
    for (shape of shapes) {
      const { left, right, top, bottom } = region(stage.capture(), isRed);
      expectNear({ x: left, y: top }, [edge(Math.min, 'x'), edge(Math.min, 'y')], 1.5);
      expectNear({ x: right, y: bottom }, [edge(Math.max, 'x'), edge(Math.max, 'y')], 1.5);
    }
    const { x, y } = stage.project([3, 0, 2]);
    shape = (context) => {
      context.arc(3, 2, 0.15, 0, 2 * Math.PI);
      context.fill();
    };
    expectNear(centroid(stage.capture(), 0), [x, y], 0.5);
    shape = (context) => {
      Object.assign(context, { font: '20px sans-serif', textAlign: 'center', textBaseline: 'middle' });
      context.scale(0.05, 0.05);
      context.fillText('+', 60, 40);
    };
    expectNear(centroid(stage.capture(), 0), [x, y], 4);
  });

  it('clips a line where it passes behind the camera', async () => {
    const stage = await stageOf(TILTED, BLACK);
    onDraw(stage, (context, { pixel }) => {
      context.lineWidth = 4 * pixel;
      context.moveTo(0, 500);
      context.lineTo(0, 0);
      context.stroke();
    });
    const image = stage.capture();
    expect(isRed(pixelAt(image, stage.project([0, 0, 3])))).to.equal(true);
    expect(region(image, isRed).top).to.be.closeTo(90, 3);
  });

  it('leaves the plane when the page sets a transform of its own', async () => {
    const stage = await stageOf(TILTED, BLACK);
    onDraw(stage, (context) => {
      context.resetTransform();
      context.fillRect(10, 20, 30, 40);
    });
    expect(region(stage.capture(), isRed)).to.include({ left: 10, top: 20, width: 30, height: 40 });
  });

  it('is drawn anew in every frame of a still scene, without the 3D layer, and cleared when the page stops', async () => {
    const stage = await stageOf(FRONT, BLACK);
    stage.draw();
    expect(canvasOf(stage)).to.equal(null);
    let x = 0;
    const draw = ({ detail }) => detail.context.fillRect(x, 0, 1, 1);
    const drawn = () => region(canvasOf(stage).getContext('2d').getImageData(0, 0, 320, 180), (pixel) => pixel[3]);
    const { frames } = stage.stats;
    const events = listen(stage, 'overlay-draw');
    stage.addEventListener('overlay-draw', draw);
    for (x of [1, 2]) stage.advance(1 / 60);
    expect(drawn()).to.include({ left: 200, width: 20 });
    stage.removeEventListener('overlay-draw', draw);
    stage.advance(1 / 60);
    expect(drawn().count).to.equal(0);
    expect(stage.stats.frames).to.equal(frames);
    expect(events).to.have.length(3);
  });

  it('fires once for each pane of a split screen, clipped to it', async () => {
    const half = (id, left, x) =>
      `<stage-camera id="${id}" viewport="${left} 0 0.5 1" projection="orthographic" view-height="9" position="${x} 0 20" rotation="0"></stage-camera>`;
    const stage = await stageOf(
      `<backdrop-plane hidden></backdrop-plane>${half('a', 0, 0)}${half('b', 0.5, 1)}`,
      BLACK,
    );
    onDraw(stage, (context, { camera }) => {
      context.fillStyle = camera.id === 'a' ? 'red' : 'lime';
      context.fillRect(0, 0, 100, 1);
    });
    const image = stage.capture();
    expect(region(image, isRed)).to.include({ left: 80, right: 160 });
    expect(region(image, isGreen)).to.include({ left: 220, right: 320 });
  });
});

describe('the 2D canvas', () => {
  it('is within half a pixel of the 3D layer between two steps, under a moving camera', async () => {
    const stage = await stageOf(
      `<backdrop-plane hidden></backdrop-plane>
      <stage-camera mode="follow" target="ball" offset="1 2 9" smoothing="0.4"></stage-camera>
      <rigid-body id="ball" velocity="9 6 0">
        <flat-sprite id="over" color="red" size="0.7"></flat-sprite>
        <flat-sprite id="within" color="lime" size="0.7" in-scene></flat-sprite>
      </rigid-body>`,
      BLACK,
    );
    const { over } = byId(stage);
    for (let frame = 0; frame < 3; frame++) {
      stage.advance(0.059);
      over.hidden = true;
      const { x, y } = centroid(stage.capture(), 1);
      over.hidden = false;
      expectNear(centroid(stage.capture(), 0), [x, y], 0.5);
    }
  });

  it('has device resolution, whatever the quality', async () => {
    const stage = await stageOf(`${FRONT}<flat-sprite color="red" at="1 1"></flat-sprite>`, BLACK);
    const own = Object.getOwnPropertyDescriptor(window, 'devicePixelRatio');
    try {
      for (const value of [1.5, 3]) {
        Object.defineProperty(window, 'devicePixelRatio', { get: () => value, configurable: true });
        stage.advance(0);
        const canvas = canvasOf(stage);
        const pixels = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        const side = 20 * value;
        expect(canvas.width).to.equal(320 * value);
        expect(region(pixels, (pixel) => pixel[3])).to.include({ left: 170 * value, width: side, count: side * side });
        expect(lettersAt(stage.capture(), [0.55, 0.55], [0.45, 0.55])).to.equal('rk');
      }
    } finally {
      Object.defineProperty(window, 'devicePixelRatio', own);
    }
  });
});
