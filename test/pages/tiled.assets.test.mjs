import assert from 'node:assert/strict';
import { execFile, spawnSync } from 'node:child_process';
import { cp, mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { promisify } from 'node:util';
import { PNG } from 'pngjs';
import { launchBrowser, makeSite, openPage, serve, thirdPartyFolder } from './support/index.mjs';
import { COLUMNS, ROWS, TILE, randomMap } from './support/tmx.mjs';

const skip = spawnSync('tmxrasterizer', ['--version']).error && 'Tiled is not installed';
/** Qt and a canvas round differently, a little for each layer that they blend. */
const ROUNDING = 6;

const PAGE = `<!doctype html><script type="module" src="hybrid-stage.module.js"></script>
  <template id="door"><p>{name} {next} {tint} {words} {to} {speed} {width} {height}</p></template><main></main>`;

/** In the page: a map's picture at one pixel for each of its own, and what else it gives. */
async function play({ src, columns, rows, tile, plane, steps, more }) {
  const [x, y] = [columns / 2, rows / 2];
  const aim =
    plane === 'ground' ? `position="${x} 20 ${y}" rotation="-90 0 0"` : `position="${x} ${-y} 20" rotation="0"`;
  await customElements.whenDefined('hybrid-stage');
  document.querySelector('main').innerHTML = `<hybrid-stage manual quality="low" background="black"
    style="width: ${columns * tile}px; height: ${rows * tile}px; min-height: 0"><${plane}-plane hidden ${plane === 'ground' ? 'no-collide' : ''}></${plane}-plane>
    <stage-camera projection="orthographic" view-height="${rows}" ${aim}></stage-camera>
    <tile-map src="${src}" unlit ${more}></tile-map></hybrid-stage>`;
  const [stage, map] = ['hybrid-stage', 'tile-map'].map((tag) => document.querySelector(tag));
  await stage.ready;
  await stage.settled;
  stage.step(steps);
  const { width, data } = stage.capture();
  const spots = Array.from({ length: 1600 }, (_, i) => [((i % 40) * columns) / 40.1, (i * rows) / 1600.1]);
  const rayAt = ([x, y]) => (plane === 'ground' ? [[x, 9, y], '0 -1 0'] : [[x, -y, 9], '0 0 -1']);
  return {
    width,
    pixels: btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join('')),
    solid: map.solid && spots.map((spot) => +(stage.raycast(...rayAt(spot)) !== null)).join(''),
    tiles: JSON.stringify(spots.map((spot) => map.tileAt(spot))),
    objects: [...map.children].map((copy) => `${copy.getAttribute('position')} ${copy.textContent}`),
  };
}

describe('<tile-map> against Tiled itself', { skip }, () => {
  let browser, site, server, tab;
  const run = (program, ...args) =>
    promisify(execFile)(program, args, {
      cwd: site.folder,
      env: { PATH: process.env.PATH, HOME: site.folder, XDG_RUNTIME_DIR: site.folder, QT_QPA_PLATFORM: 'offscreen' },
    });
  const exported = (from, to, ...options) =>
    run(
      'tiled',
      ...options,
      '--export-map',
      to.endsWith('.tmx') ? 'tmx' : 'json',
      join(site.folder, from),
      join(site.folder, to),
    );

  before(async () => {
    site = await makeSite({ 'index.html': PAGE });
    server = await serve({ '/': site.folder });
    browser = await launchBrowser();
    tab = await openPage(browser, `${server.origin}/index.html`);
  });

  after(async () => {
    await browser?.close();
    await server?.close();
    await site?.remove();
  });

  async function save(folder, files) {
    for (const [name, content] of Object.entries(files)) {
      await mkdir(dirname(join(site.folder, folder, name)), { recursive: true });
      await writeFile(join(site.folder, folder, name), content);
    }
    return `${folder}/levels/map.tmx`;
  }

  async function shown(src, options) {
    const size = { columns: COLUMNS, rows: ROWS, tile: TILE };
    const level = await tab.page.evaluate(play, { src, ...size, plane: 'backdrop', steps: 0, more: '', ...options });
    assert.deepEqual([...tab.warnings.splice(0), ...tab.errors.splice(0)], []);
    return level;
  }

  async function assertDrawnAs({ width, pixels }, map, milliseconds = 0) {
    await run('tmxrasterizer', '--no-smoothing', '--advance-animations', String(milliseconds), map, 'expected.png');
    const expected = PNG.sync.read(await readFile(join(site.folder, 'expected.png')));
    const actual = Buffer.from(pixels, 'base64');
    const wrong = [];
    for (let i = 0; i < actual.length / 4; i++) {
      const [x, y] = [i % width, Math.floor(i / width)];
      const at = (y * expected.width + x) * 4;
      const overBlack = (channel) => (expected.data[at + channel] * expected.data[at + 3]) / 255;
      if (![0, 1, 2].every((channel) => Math.abs(actual[i * 4 + channel] - overBlack(channel)) <= ROUNDING))
        wrong.push(`${x},${y}`);
    }
    assert.equal(wrong.length, 0, `${wrong.length} pixels of ${map} differ, such as ${wrong.slice(0, 9).join(' ')}`);
  }

  ['csv', 'xml', 'base64', 'zlib', 'gzip'].forEach((format, seed) => {
    it(`draws a random map in ${format} as tmxrasterizer does, and plays it as Tiled's exports of it`, async () => {
      const map = await save(format, randomMap(seed, { format, infinite: seed % 2 === 1 }));
      const options = { plane: seed < 3 ? 'backdrop' : 'ground', steps: 21 * seed, more: 'solid' };
      const level = await shown(map, options);
      // tmxrasterizer reads no templates.
      await exported(map, `${map}.detached.tmx`, '--detach-templates');
      await assertDrawnAs(level, `${map}.detached.tmx`, 350 * seed);
      assert.match(level.solid, /1.*0/);
      assert.match(level.objects[0], new RegExp(`Door 1 http.*/${format}/levels/cave.tmx #ff000080 two\nlines & more`));
      const json = map.replace('.tmx', '.tmj');
      await exported(map, json, ...(seed % 2 ? ['--embed-tilesets', '--detach-templates'] : []));
      assert.deepEqual(await shown(json, options), level);
    });
  });

  it('scrolls and repeats layers to where the editor puts them', async () => {
    const parallax = (x, y, left, top) => `parallaxx="${x}" parallaxy="${y}" offsetx="${left}" offsety="${top}"`;
    // tmxrasterizer has no view, so it gets the offsets that the editor adds with the map's middle in view.
    const shifted = (x, y, left, top) =>
      `offsetx="${left + (1 - x) * ((COLUMNS * TILE) / 2 - 16)}" offsety="${top + (1 - y) * ((ROWS * TILE) / 2 - 32)}"`;
    const map = await save('scrolling', randomMap(9, { format: 'csv', scroll: parallax }));
    const still = await save('shifted', randomMap(9, { format: 'csv', scroll: shifted }));
    await exported(map, 'scrolling/levels/map.tmj');
    for (const plane of ['backdrop', 'ground']) {
      const level = await shown(map, { plane, steps: 33 });
      await assertDrawnAs(level, still, 550);
      assert.deepEqual(await shown('scrolling/levels/map.tmj', { plane, steps: 33 }), level);
    }
  });

  it('draws Kenney’s Tiny Battle map as tmxrasterizer does, also from the .tmx that Tiled saves of it', async () => {
    await cp(join(thirdPartyFolder(), 'maps/tiny-battle'), join(site.folder, 'battle'), { recursive: true });
    const json = JSON.parse(await readFile(join(site.folder, 'battle/sampleMap.tmj'), 'utf8'));
    const size = { columns: json.width, rows: json.height, tile: json.tilewidth };
    const level = await shown('battle/sampleMap.tmj', size);
    await exported('battle/sampleMap.tmj', 'battle/map.tmx');
    await assertDrawnAs(level, 'battle/map.tmx');
    assert.deepEqual(await shown('battle/map.tmx', size), level);
  });
});
