import { expect } from '@open-wc/testing';
import { stageOf } from '../support/page.js';
import { region } from '../support/pixels.js';
import { BLACK, FRONT, fileOf, layerOf, mapOf } from './art.js';

function painted(width, height, paint) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  paint(canvas.getContext('2d'));
  return canvas.toDataURL();
}

const DISC = painted(80, 80, (context) => {
  context.fillStyle = 'white';
  context.arc(40, 40, 28, 0, 7);
  context.fill();
});

/** A green frame with red ones all round it. The side is no power of two, so mipmaps of the sheet mix them. */
const SIDE = 100;
const SHEET = painted(3 * SIDE, 3 * SIDE, (context) => {
  context.fillStyle = '#f00';
  context.fillRect(0, 0, 3 * SIDE, 3 * SIDE);
  context.fillStyle = '#0f0';
  context.fillRect(SIDE, SIDE, SIDE, SIDE);
});

function mapFrom(image, side, rows) {
  const size = { tilewidth: side, tileheight: side };
  return fileOf(mapOf([layerOf('tiles', rows)], { ...size, tilesets: [{ firstgid: 1, name: 'set', image, ...size }] }));
}

describe('a white disc on clear pixels', () => {
  const things = {
    'an in-scene sprite': `<flat-sprite in-scene src="${DISC}" size="7"></flat-sprite>
      <flat-sprite in-scene src="${DISC}" size="0.5" at="6 0"></flat-sprite>`,
    'a 2D sprite': `<flat-sprite src="${DISC}" size="7"></flat-sprite>`,
    'a cut-out texture': `<stage-material id="flat" shading="unlit"></stage-material>
      <mesh-shape shape="plane" rotation="90 0 0" size="7" material="#flat" texture="${DISC}"></mesh-shape>`,
    'a tile': `<tile-map unlit at="-3.5 -3.5" tile-size="7" src="${mapFrom(DISC, 80, [[1]])}"></tile-map>`,
    'a particle': `<particle-emitter texture="${DISC}" color="white" end-color="white" end-opacity="1" size="6" speed="0" rate="30"></particle-emitter>`,
  };
  for (const [name, markup] of Object.entries(things)) {
    it(`has no rim as ${name}`, async () => {
      const stage = await stageOf(`${FRONT}${markup}<stage-effects tone-mapping="none"></stage-effects>`, BLACK);
      stage.step(10);
      expect(region(stage.capture(), ([red]) => red > 100).count, 'the disc').to.be.above(500);
      stage.background = 'white';
      expect(region(stage.capture(), ([red]) => red < 252).count, 'the rim').to.equal(0);
    });
  }
});

describe('a green frame between red ones', () => {
  const sprites = (more) =>
    [0.3, 1.13, 7.7]
      .map(
        (size, i) =>
          `<flat-sprite ${more} src="${SHEET}" frames="3 3" frame="4" size="${size}" at="${[-7, -5.01, 2.02][i]} 0.01"></flat-sprite>`,
      )
      .join('');
  const things = {
    'in-scene sprites': sprites('in-scene'),
    '2D sprites': sprites(''),
  };
  for (const [name, markup] of Object.entries(things)) {
    it(`has no red at the edges of ${name}, small or large`, async () => {
      const image = (await stageOf(FRONT + markup, BLACK)).capture();
      expect(region(image, ([, green]) => green > 200).count).to.be.above(20000);
      expect(region(image, ([red]) => red > 2).count).to.equal(0);
    });
  }

  it('has no red at the edges of small tiles', async () => {
    // The red tile is in the atlas, and far out of view.
    const rows = [[5, 5, 5, ...Array(60).fill(0), 1]];
    const map = `<tile-map unlit tile-size="0.3" src="${mapFrom(SHEET, SIDE, rows)}"></tile-map>`;
    const image = (await stageOf(FRONT + map, BLACK)).capture();
    expect(region(image, ([, green]) => green > 200).count).to.be.above(50);
    expect(region(image, ([red]) => red > 2).count).to.equal(0);
  });
});
