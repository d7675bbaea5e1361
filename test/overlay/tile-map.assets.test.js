import { expect } from '@open-wc/testing';
import { stageOf } from '../support/page.js';
import { pixelAt } from '../support/pixels.js';

const FOLDER = '/third-party/maps/tiny-battle/';
const [TILE, PITCH, COLUMNS] = [16, 17, 18];

/** The colour that Tiled shows at a pixel of the map, or null where layers blend. */
function colorIn(map, sheet, x, y) {
  for (const { data } of [...map.layers].reverse()) {
    const number = data[Math.floor(y / TILE) * map.width + Math.floor(x / TILE)];
    if (!number) continue;
    let [u, v] = [x % TILE, y % TILE];
    if (number & 0x80000000) u = TILE - 1 - u;
    if (number & 0x40000000) v = TILE - 1 - v;
    if (number & 0x20000000) [u, v] = [v, u];
    const id = (number & 0x0fffffff) - 1;
    const color = pixelAt(sheet, { x: (id % COLUMNS) * PITCH + u, y: Math.floor(id / COLUMNS) * PITCH + v });
    if (!color[3] || color.slice(0, 3).join() === '254,174,52') continue;
    return color[3] === 255 ? color : null;
  }
  return null;
}

describe('Kenney’s Tiny Battle map', () => {
  it('is drawn pixel for pixel, in one call', async () => {
    const stage = await stageOf(
      `<tile-map src="${FOLDER}sampleMap.tmj" unlit></tile-map>
      <stage-camera projection="orthographic" view-height="17" position="15 20 8.5" rotation="-90 0 0"></stage-camera>`,
      'background="black" style="width: 480px; height: 272px"',
    );
    const map = await (await fetch(`${FOLDER}sampleMap.tmj`)).json();
    const bitmap = await createImageBitmap(await (await fetch(`${FOLDER}tilemap.png`)).blob());
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
    context.drawImage(bitmap, 0, 0);
    const sheet = context.getImageData(0, 0, bitmap.width, bitmap.height);
    const image = stage.capture();
    let [compared, wrong] = [0, 0];
    for (let y = 0; y < image.height; y++) {
      for (let x = 0; x < image.width; x++) {
        const expected = colorIn(map, sheet, x, y);
        if (expected) compared++;
        if (expected?.some((channel, i) => Math.abs(channel - pixelAt(image, { x, y })[i]) > 2)) wrong++;
      }
    }
    expect(compared).to.be.above(0.95 * 480 * 272);
    expect(wrong).to.equal(0);
    // The other draw call is the sun's shadow pass.
    expect(stage.stats.drawCalls).to.be.at.most(2);
  });
});
