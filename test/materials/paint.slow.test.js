import { expect } from '@open-wc/testing';
import { addressOf, glb } from '../models/gltf-files.js';
import { brightnessAt, change, difference, linksDuring } from '../render/lighting.js';
import { fromAbove, frontOn, huesAt, imageOf, isLit } from '../render/scenes.js';
import { byId, expectWarnings, frames } from '../support/page.js';
import { colorAt, isRed, region } from '../support/pixels.js';
import { serve } from '../support/server.js';
import { BANDS, QUARTERS, STRIPES, material, picturesIn, redRuns } from './scenes.js';

const WALL = '<mesh-shape id="wall" material="#it" size="4 4 1"></mesh-shape>';
const HALVES = [
  [-1, 0, 0.5],
  [1, 0, 0.5],
];
const CORNERS = [0.3, -0.3].flatMap((y) => [-0.3, 0.3].map((x) => [x, y, 0]));

describe("a material's maps", () => {
  it('each change the half of a wall that they mark, and compile nothing when they arrive or change', async () => {
    const [black, half] = [imageOf(['black']), imageOf(['black', 'white'])];
    const maps = { texture: imageOf(['white']), normalMap: imageOf(['#8080ff']), emissiveMap: black };
    Object.assign(maps, { roughnessMap: maps.texture, metalnessMap: black, aoMap: maps.texture });
    const stage = await frontOn(
      `${material('color="silver"')}${WALL}<stage-light type="sun" position="-2 0 9" intensity="1.5"></stage-light>`,
    );
    const { it: paint } = byId(stage);
    Object.assign(paint, maps);
    stage.capture();
    await stage.settled;
    const marks = { texture: half, normalMap: imageOf(['#ff8080', '#8080ff']), emissiveMap: half };
    Object.assign(marks, { roughnessMap: imageOf(['#555', 'white']), metalnessMap: half, aoMap: half });
    for (const [name, marked] of Object.entries(marks)) {
      const gap = () => {
        let sides;
        expect(
          linksDuring(() => (sides = brightnessAt(stage, ...HALVES))),
          name,
        ).to.equal(0);
        return Math.abs(sides[0] - sides[1]);
      };
      expect(gap(), `without ${name}`).to.be.below(2);
      await change(paint, { [name]: marked });
      expect(gap(), name).to.be.above(8);
      await change(paint, { [name]: maps[name] });
    }
  });

  it('read a normal map as data with green up, or down with a negative scale', async () => {
    const stage = await frontOn(`${material(`normal-map="${imageOf(['#80d0d0', '#8080ff'])}"`)}${WALL}
      <mesh-shape color="white" position="4 0 0"></mesh-shape><stage-light type="sun" position="0 9 5" intensity="1"></stage-light>`);
    const sides = () => brightnessAt(stage, ...HALVES, [4, 0, 0.5]);
    const [tilted, flat, plain] = sides();
    expect(flat).to.be.closeTo(plain, 2);
    expect(tilted).to.be.above(flat + 10);
    byId(stage).it.normalScale = -1;
    expect(sides()[0]).to.be.below(flat - 10);
  });

  it('are a problem when missing, and the rest is drawn', async () => {
    const { folder } = serve({});
    const stage = await frontOn(
      `${material(`color="red" metalness-map="${folder}m.png" emissive-map="${folder}e.png"`)}${WALL}`,
    );
    expectWarnings('m.png": could not be loaded', 'e.png": could not be loaded');
    expect(huesAt(stage, [0, 0, 0])).to.equal('red');
  });

  it('scroll with game time, and are sharp when pixelated', async () => {
    const stage = await frontOn(`${material(`shading="unlit" texture="${STRIPES}" scroll="0.5 0"`)}${WALL}`);
    const { it: paint } = byId(stage);
    expect(huesAt(stage, [-1.5, 0, 0], [0.5, 0, 0])).to.equal('red blue');
    stage.step(30);
    expect(huesAt(stage, [-1.5, 0, 0], [0.5, 0, 0])).to.equal('blue red');
    expect(picturesIn(stage)).to.equal(5);
    paint.scrollSpeed = null;
    expect(picturesIn(stage)).to.equal(0);
    const mixed = () => region(stage.capture(), ([red, , blue]) => red > 20 && blue > 20).count;
    expect(mixed()).to.be.above(200);
    paint.pixelated = true;
    expect(mixed()).to.equal(0);
  });

  it("are upright on a model, where an element's own texture wins", async () => {
    const src = addressOf(glb([{}]));
    const stage = await frontOn(`${material(`shading="unlit" texture="${QUARTERS}"`)}
      <mesh-shape id="box" src="${src}" material="#it"></mesh-shape>`);
    expect(huesAt(stage, ...CORNERS)).to.equal('red green blue grey');
    await change(byId(stage).box, { texture: BANDS });
    expect(huesAt(stage, ...CORNERS)).to.equal('red red blue blue');
  });
});

describe('tile-size', () => {
  it('counts metres on every face, and moves with the shape', async () => {
    const stage = await frontOn(`<mesh-shape id="box" texture="${STRIPES}" tile-size="1" size="5 3 2"></mesh-shape>`);
    const { box } = byId(stage);
    const across = () => redRuns(stage, [-4, 0.2, 0], [4, 0.2, 0]);
    for (const [rotation, count] of [
      ['0', 5],
      ['0 90 0', 2],
      ['0 180 0', 5],
      ['0 -90 0', 2],
      ['90 0 0', 5],
      ['-90 0 0', 5],
    ]) {
      box.rotation = rotation;
      expect(across(), rotation).to.equal(count);
    }
    Object.assign(box, { rotation: '0', position: '0.5 0 0' });
    expect(huesAt(stage, [-1.75, 0, 0], [-1.25, 0, 0])).to.equal('red blue');
    box.tileSize = 2.5;
    expect(across()).to.equal(2);
    box.tileSize = null;
    expect(across()).to.equal(1);
  });

  it('measures along a slope, and goes round a cylinder with no seam', async () => {
    const stage = await frontOn(
      `<mesh-shape id="it" shape="ramp" texture="${BANDS}" tile-size="1" size="2 3 4"></mesh-shape>`,
    );
    expect(redRuns(stage, [0, -2, 0], [0, 2, 0])).to.equal(5);
    await change(byId(stage).it, { shape: 'cylinder', size: '4 3 4', texture: STRIPES, tileSize: 3 });
    // Four repeats are nearest to its circumference, so a quarter turn shows the same picture.
    const before = stage.capture();
    expect(redRuns(stage, [-1.9, 0, 0], [1.9, 0, 0])).to.equal(2);
    byId(stage).it.rotation = '0 180 0';
    expect(difference(stage.capture(), before)).to.be.below(8);
  });

  it('stays in place on debris, which keeps its material after that has been removed', async () => {
    const stage = await frontOn(
      `<prefab-copy template="thing"></prefab-copy><template id="thing">${material(`shading="unlit" texture="${QUARTERS}" tile-size="1.5"`)}
        <destroyable-prop material="#it" size="4 3 1" debris-speed="0"></destroyable-prop></template>`,
      'background="black" gravity="0 0 0"',
    );
    const places = [-1.6, -0.9, -0.1, 0.6].flatMap((x) => [-1.1, -0.4, 0.4].map((y) => [x, y, 0]));
    const whole = huesAt(stage, ...places);
    expect(new Set(whole.split(' ')).size).to.equal(4);
    stage.querySelector('destroyable-prop').break();
    stage.step();
    stage.querySelector('stage-material').remove();
    expect(huesAt(stage, ...places)).to.equal(whole);
    expect(stage.stats.debris).to.be.above(1);
    expectWarnings('material="#it": no element has that id');
  });

  it("comes from a plane's material, unless the plane has its own", async () => {
    const stage = await fromAbove(`${material(`texture="${STRIPES}" tile-size="2"`)}
      <ground-plane id="floor" material="#it" size="8 4"></ground-plane>`);
    expect(redRuns(stage, [-5, 0, 0], [5, 0, 0])).to.equal(4);
    byId(stage).floor.tileSize = 1;
    expect(redRuns(stage, [-5, 0, 0], [5, 0, 0])).to.equal(8);
  });
});

describe('shading and blending', () => {
  const BALL = '<mesh-shape material="#it" shape="sphere" size="5"></mesh-shape>';

  it('has exact unlit colours, bands for toon, and facets for flat', async () => {
    const stage = await frontOn(`${material('color="#ff8000" roughness="1"')}${BALL}`);
    const { it: paint } = byId(stage);
    const line = Array.from({ length: 120 }, (_, i) => [-2 + i / 30, 0.2, 0]);
    const shades = (shading) => {
      paint.shading = shading;
      return new Set(brightnessAt(stage, ...line)).size;
    };
    const smooth = shades('standard');
    expect(smooth).to.be.above(35);
    expect(shades('flat')).to.be.within(7, 25);
    expect(shades('toon')).to.be.within(2, 7);
    expect(shades('unlit')).to.equal(1);
    expect(colorAt(stage, [1, 1, 0])).to.eql([255, 128, 0, 255]);
  });

  it('blends by opacity and by alpha, and adds light in one batch', async () => {
    const stage = await frontOn(
      `${material(`shading="unlit" texture="${imageOf(['red', '#f004'])}"`)}${WALL}
      <mesh-shape id="other" material="#it" position="4 0 0"></mesh-shape>`,
      'background="blue"',
    );
    const { it: paint, other } = byId(stage);
    const expectHalves = (...wanted) =>
      HALVES.forEach((at, i) => wanted[i].forEach((byte, c) => expect(colorAt(stage, at)[c]).to.be.closeTo(byte, 2)));
    expectHalves([255, 0, 0], [0, 0, 255]);
    paint.opacity = 0.5;
    expectHalves([128, 0, 128], [0, 0, 255]);
    Object.assign(paint, { opacity: 1, blend: 'alpha' });
    expectHalves([255, 0, 0], [68, 0, 187]);
    Object.assign(paint, { opacity: 0.5, blend: 'add' });
    expectHalves([128, 0, 255], [34, 0, 255]);
    const { drawCalls } = stage.stats;
    other.remove();
    stage.capture();
    expect(stage.stats.drawCalls).to.equal(drawCalls);
  });

  it('dissolves about the given share, with a glowing edge, and shows the inside when double-sided', async () => {
    const stage = await frontOn(`${material('shading="unlit" color="blue"')}${WALL}`);
    const { it: paint } = byId(stage);
    const left = () => region(stage.capture(), isLit).count / (120 * 120);
    for (paint.dissolve of [0, 0.25, 0.75, 1, 0.5]) expect(left()).to.be.closeTo(1 - paint.dissolve, 0.1);
    expect(region(stage.capture(), isRed).count).to.equal(0);
    paint.dissolveColor = 'red';
    expect(region(stage.capture(), isRed).count).to.be.above(200);
    paint.doubleSided = true;
    expect(left()).to.be.above(0.65);
  });

  it("lays a material with no paint over a model's own", async () => {
    const stage = await frontOn(`${material('shading="unlit"')}
      <gltf-model src="${addressOf(glb([{ color: [0, 1, 0, 1] }]))}" material="#it"></gltf-model>`);
    expect(colorAt(stage, [0, 0, 0])).to.eql([0, 255, 0, 255]);
  });
});

describe('texture="#id"', () => {
  const fill = (canvas, color) => Object.assign(canvas.getContext('2d'), { fillStyle: color }).fillRect(0, 0, 999, 999);

  it('follows a canvas on shapes, planes, models and materials, also when it is resized or replaced', async () => {
    const stage = await frontOn(`${material('texture="#sheet" pixelated')}
      <mesh-shape texture="#sheet" position="-3 0 0"></mesh-shape>
      <backdrop-plane texture="#sheet" size="1" position="-1 0 0"></backdrop-plane>
      <mesh-shape src="${addressOf(glb([{ color: [1, 1, 1, 1] }]))}" texture="#sheet" position="1 0 0"></mesh-shape>
      <mesh-shape material="#it" position="3 0 0"></mesh-shape><canvas id="sheet" width="8" height="8" hidden></canvas>`);
    const { sheet } = byId(stage);
    const hues = () => huesAt(stage, ...[-3, -1, 1, 3].map((x) => [x, 0, 0]));
    fill(sheet, 'red');
    expect(hues()).to.equal('red red red red');
    sheet.width = 32;
    fill(sheet, 'lime');
    expect(hues()).to.equal('green green green green');
    const next = sheet.cloneNode();
    fill(next, 'blue');
    sheet.replaceWith(next);
    expect(hues()).to.equal('blue blue blue blue');
    expect(picturesIn(stage)).to.equal(5);
    for (const drawn of stage.querySelectorAll('mesh-shape, backdrop-plane')) drawn.hidden = true;
    expect(picturesIn(stage)).to.equal(0);
  });

  it('follows a video, and draws nothing while that is paused', async () => {
    const stage = await frontOn('<mesh-shape texture="#film"></mesh-shape><video id="film" muted></video>');
    const { film } = byId(stage);
    const canvas = document.createElement('canvas');
    film.muted = true;
    film.srcObject = canvas.captureStream();
    fill(canvas, 'red');
    await film.play();
    for (const [color, hue] of [
      ['red', 'red'],
      ['lime', 'green'],
    ]) {
      for (let i = 0; i < 200 && huesAt(stage, [0, 0, 0]) !== hue; i++) {
        fill(canvas, color);
        await frames(1);
      }
      expect(huesAt(stage, [0, 0, 0])).to.equal(hue);
    }
    film.pause();
    await frames(3);
    expect(picturesIn(stage)).to.equal(0);
  });

  it('is a problem when it names nothing, or something else', async () => {
    await frontOn(
      '<mesh-shape texture="#none"></mesh-shape><mesh-shape id="box" texture="#box"></mesh-shape><mesh-shape texture="#["></mesh-shape>',
    );
    expectWarnings(
      'expected a <canvas> or a <video>, but that is a <mesh-shape>',
      'or the #id of a canvas',
      'texture="#none": no element has',
    );
  });
});
