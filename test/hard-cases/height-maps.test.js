import { expect } from '@open-wc/testing';
import { levelled } from '../../src/features/terrain/heights/levelling.js';
import { ONE, vec3 } from '../../src/math/vector.js';
import { byId, expectWarnings, listen, stageOf } from '../support/page.js';
import { serve } from '../support/server.js';
import { ascii, pngOf } from '../terrain/png.js';

const [width, height] = [11, 6];
/** From 0 to 1, in steps that every depth from 2 bits up can hold. */
const shade = (x, y) => ((x * x + 3 * y + (x >> 2)) % 4) / 3;
const grey = (depth) => (x, y) => shade(x, y) * (2 ** depth - 1);
const png = (options) => pngOf({ width, height, pixel: grey(options.depth ?? 8), ...options });

/** A pixel is a metre. */
async function fieldOf(file, beside = '') {
  const { folder } = serve({ 'map.png': file });
  const stage = await stageOf(`<height-field id="field" size="10 3 5" src="${folder}map.png"></height-field>${beside}`);
  return { stage, ...byId(stage) };
}

function expectShades({ field }, expected = shade, tolerance = 1e-6) {
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) expect(field.heightAt(x - 5, y - 2.5)).to.be.closeTo(3 * expected(x, y), tolerance);
}

describe('height maps as people save them', () => {
  const PALETTE = [255, 0, 170, 85];
  const indexed = (x, y) => PALETTE.indexOf(grey(8)(x, y));
  const palette = ['PLTE', PALETTE.flatMap((value) => [value, value, value])];
  const kinds = {
    '8-bit grey': {},
    '16-bit grey': { depth: 16 },
    '2-bit grey, from an optimiser': { depth: 2 },
    'grey with alpha': { type: 4, pixel: (x, y) => [grey(8)(x, y), 20 * x] },
    '16-bit RGB': { type: 2, depth: 16, pixel: (x, y) => Array(3).fill(grey(16)(x, y)) },
    'RGBA with clear pixels': { type: 6, pixel: (x, y) => [...Array(3).fill(grey(8)(x, y)), 0] },
    'a palette with transparency': { type: 3, pixel: indexed, extra: [palette, ['tRNS', [0, 9]]] },
    'a 4-bit palette': { type: 3, depth: 4, pixel: indexed, extra: [palette] },
    interlaced: { interlaced: true, depth: 16 },
    'gamma, a broken profile and a comment': {
      extra: [
        ['gAMA', [0, 1, 134, 160]],
        ['iCCP', ascii('grey\0\0??')],
        ['tEXt', ascii('Comment\0Made by hand')],
      ],
    },
  };
  for (const [name, options] of Object.entries(kinds))
    it(`reads ${name}`, async () => expectShades(await fieldOf(await png(options))));

  it('reads what a canvas writes, and a file with bytes after its end', async () => {
    const canvas = new OffscreenCanvas(width, height);
    const bytes = new Uint8ClampedArray(4 * width * height).map((_, i) =>
      i % 4 === 3 ? 255 : grey(8)((i >> 2) % width, Math.floor((i >> 2) / width)),
    );
    canvas.getContext('2d').putImageData(new ImageData(bytes, width), 0, 0);
    expectShades(await fieldOf(new Blob([await canvas.convertToBlob(), '\r\n'])));
  });

  it('keeps all 16 bits', async () => {
    const pixel = (x, y) => 30_000 + x + width * y;
    expectShades(await fieldOf(await png({ depth: 16, pixel })), (x, y) => pixel(x, y) / 65_535);
  });

  it('takes no step until the map is there, and hashes the map itself', async () => {
    const { stage, field, crate } = await fieldOf(
      await png({}),
      '<rigid-body id="crate" position="0 9 0"></rigid-body>',
    );
    const { folder, files } = serve({ 'next.png': await png({ pixel: () => 255 }) });
    const events = listen(field, 'load');
    field.src = `${folder}next.png`;
    expect(stage.step()).to.equal(0);
    await stage.settled;
    const hash = stage.hash();
    stage.step(120);
    expect([events.length, crate.position.y.toFixed(1)]).to.eql([1, '3.5']);
    files['next.png'] = await png({ pixel: () => 254 });
    field.src = null;
    await stage.settled;
    stage.restart();
    field.src = `${folder}next.png`;
    await stage.settled;
    expect(field.heightAt(0, 0)).to.be.below(3);
    expect(stage.hash()).not.to.equal(hash);
  });
});

describe('a bad height map', () => {
  const cases = {
    missing: [() => undefined, '404'],
    'a JPEG': [() => new Uint8Array([255, 216, 255, 224, 0, 16, ...ascii('JFIF\0')]), 'it is not a PNG'],
    empty: [() => '', 'the file is empty'],
    'a web page': [() => '<!doctype html><title>Not found</title>', 'it is an HTML page'],
    'cut short': [async () => (await png({})).slice(0, -20), 'damaged or incomplete'],
    'short of pixels': [() => png({ raw: new Uint8Array(30) }), 'damaged or incomplete'],
    'far more pixels than it declares': [() => png({ raw: new Uint8Array(1 << 22) }), 'damaged or incomplete'],
    'too large': [
      () => png({ width: 8193, height: 8193, raw: new Uint8Array(1) }),
      '8193 × 8193 pixels, and a height map has from 2 to 4097',
    ],
    'interlaced below 8 bits': [() => png({ depth: 2, interlaced: true }), 'save it with 8 or 16 bits'],
  };
  for (const [name, [fileOf, message]] of Object.entries(cases)) {
    it(`that is ${name} gives one problem, and flat land`, async () => {
      const { stage, crate } = await fieldOf(await fileOf(), '<rigid-body id="crate" position="0 1 0"></rigid-body>');
      stage.step(40);
      expectWarnings(message);
      expect(crate.position.y).to.be.closeTo(0.5, 0.01);
    });
  }
});

describe('heights in every browser', () => {
  it('have the same bits from noise, from resampling and under a road', async () => {
    const stage = await stageOf(`<height-field id="hills" noise="7" ruggedness="0.8" resolution="90"></height-field>
      <height-field id="curved" heights="0 0.3 1; 0.7 0.1 0.2; 0.9 1 0" resolution="50"></height-field>`);
    const [hills, curved] = [...stage.children].map(({ terrain }) => terrain.surface.grid);
    const points = Array.from({ length: 50 }, (_, i) => vec3(1.7 * i - 40, 4 + i / 9, (i * i) / 70));
    const paved = levelled(hills, ONE, [{ points, width: 7 }]).grid;
    expect([hills, curved, paved].map(({ checksum }) => checksum)).to.eql([2091572597, 3958132921, 950504215]);
  });
});
