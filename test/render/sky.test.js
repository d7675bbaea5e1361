import { expect } from '@open-wc/testing';
import { radianceFile } from '../../scripts/art/radiance.mjs';
import { addressOf } from '../models/gltf-files.js';
import { pngHeader } from '../models/packed-files.js';
import { byId, expectWarnings, listen, stageOf } from '../support/page.js';
import { colorAt, pixelAt } from '../support/pixels.js';
import { FLOOR, ROOF, along, change } from './lighting.js';
import { fromAbove, frontOn, hueOf, huesAt, imageOf } from './scenes.js';

const LEVEL = '<stage-camera position="0 0 10" look-at="0 0 0"></stage-camera>';
const top = (stage) => pixelAt(stage.capture(), { x: 160, y: 0 });
const expectColor = (pixel, wanted) =>
  wanted.forEach((value, i) => expect(pixel[i], `${pixel}`).to.be.closeTo(value, 2));

/** Red toward −Z, green toward +Z, blue toward +X, and dark toward −X. */
const COMPASS = radianceFile(64, (x, _y, z) => [z < -0.7, z > 0.7, x > 0.7].map((lit) => (lit ? 0.8 : 0.01)));
/** A grey sky with a sun 45° up toward −X. */
const SUNNY = radianceFile(128, (x, y) => Array(3).fill((y - x) * Math.SQRT1_2 > 0.997 ? 150 : 0.2));

describe('<stage-sky>', () => {
  it('is its colour, blends to its horizon, and gives way to the background when it goes', async () => {
    const stage = await stageOf(`${LEVEL}<stage-sky id="sky" color="#203060"></stage-sky>`, 'background="white"');
    expectColor(top(stage), [0x20, 0x30, 0x60]);
    expect(stage.matches(':state(dark)')).to.be.true;
    byId(stage).sky.horizon = 'red';
    expect(huesAt(stage, [0, 0, 0])).to.equal('red');
    expect(top(stage)[0]).to.be.below(100);
    byId(stage).sky.disabled = true;
    expectColor(top(stage), [255, 255, 255]);
    expect(stage.matches(':state(dark)')).to.be.false;
  });

  it('fades far things into the fog and leaves near ones', async () => {
    const boxes = [-2, -25, -60].map(
      (z, i) => `<mesh-shape position="${(i - 1) * 3} 0 ${z}" size="2" color="red"></mesh-shape>`,
    );
    const stage = await stageOf(`${LEVEL}${boxes.join('')}<stage-sky id="sky"></stage-sky>`, 'background="#0000ff"');
    const colors = () => [colorAt(stage, [-3, 0, -2]), colorAt(stage, [0, 0, -25]), colorAt(stage, [3.5, 0, -60])];
    const [clear, , farClear] = colors();
    expect(hueOf(farClear)).to.equal('red');
    byId(stage).sky.fog = '15..55';
    const [near, middle, far] = colors();
    expectColor(near, clear);
    expect(Math.min(middle[0], middle[2])).to.be.above(80);
    expectColor(far, [0, 0, 255]);
  });

  it('reads fog as people write it', async () => {
    const { sky } = byId(await stageOf('<stage-sky id="sky"></stage-sky>'));
    const read = (text) => (sky.setAttribute('fog', text), sky.fog && `${sky.fog.min}..${sky.fog.max}`);
    expect(['', '60', '20..60', '0.05', '0', 'false', 'thick'].map(read)).to.eql([
      '10..100',
      '0..60',
      '20..60',
      '0..40',
      null,
      null,
      null,
    ]);
    expectWarnings('fog="thick": expected the metres at which things vanish');
  });

  it('draws an HDR panorama, mirrors it, is lit by it and turns it', async () => {
    const stage = await frontOn(`<stage-sky id="sky" src="${addressOf(COMPASS)}"></stage-sky>
      <mesh-shape shape="sphere" size="3" position="-2 0 0" color="white" metalness="1" roughness="0"></mesh-shape>
      <mesh-shape size="2" position="2 0 0" color="white"></mesh-shape>`);
    const backMirrorPaint = () => huesAt(stage, [0, 2.5, 0], [-2, 0, 0], [2, 0, 0]);
    expect(backMirrorPaint()).to.equal('red green green');
    await change(byId(stage).sky, { angle: 90 });
    expect(huesAt(stage, [0, 2.5, 0], [-2, 0, 0])).to.equal('blue black');
    await change(byId(stage).sky, { angle: 0, lightOnly: true });
    expect(backMirrorPaint()).to.equal('black green green');
    await change(byId(stage).sky, { intensity: 0 });
    expect(backMirrorPaint()).to.equal('black black black');
  });

  it('casts shadows from the sun in its panorama, and aims a sun that the page has not aimed', async () => {
    const stage = await fromAbove(`${FLOOR}${ROOF}<stage-sky id="sky" src="${addressOf(SUNNY)}"></stage-sky>`);
    const [open, shaded] = along(stage, -2, 2);
    expect(shaded).to.be.below(open - 40);
    await change(byId(stage).sky, { angle: 90 });
    const inShade = () => colorAt(stage, [0, 0, -2])[0] < along(stage, 2)[0] - 40;
    expect(inShade()).to.be.true;
    await change(stage.appendChild(document.createElement('stage-light')), { shadows: true });
    expect(inShade()).to.be.true;
  });

  it('accepts an ordinary image, and reports why a file is not a panorama', async () => {
    const stage = await stageOf(
      `${LEVEL}<stage-sky id="sky" src="${imageOf(['#3060c0', '#3060c0'], ['red', 'red'])}"></stage-sky>`,
    );
    expectColor(top(stage), [0x30, 0x60, 0xc0]);
    const events = listen(byId(stage).sky, 'error');
    for (const [bytes, cause] of [
      [COMPASS.slice(0, 300), 'the .hdr file is damaged or cut off'],
      [`#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 64 +X 128\n${'flat'.repeat(99)}`, 'it has too few pixels'],
      ['#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 32767 +X 32767\n\x02\x02\x7f\x7f', 'the limit is 256 MB'],
      [pngHeader(20_000, 10_000), 'the limit is 256 MB'],
      ['v/1\x01....', 'it is an OpenEXR file; save it as Radiance .hdr'],
      ['<!doctype html>', 'it is an HTML page, not a panorama'],
    ]) {
      await change(byId(stage).sky, { src: addressOf(bytes) });
      expectWarnings(cause);
    }
    expect(events).to.have.length(6);
    expect(top(stage)[2], 'the default sky').to.be.above(200);
  });
});
