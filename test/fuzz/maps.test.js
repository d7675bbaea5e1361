import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { TILESET, fileOf, imageOf, layerOf, mapOf } from '../overlay/art.js';
import { byteChanges, changeJson, changedBytes, expectSound, fuzz, jsonChanges } from '../replay/mutations.js';
import { byId, listen, stageOf } from '../support/page.js';
import { runs } from './runs.js';

const SOLID = [{ name: 'solid', type: 'bool', value: true }];
const NOTCHED = [[0, 0], [2, 0], [1, 1], [2, 2]].map(([x, y]) => ({ x, y })); // prettier-ignore
const TILES = new Uint8Array(Uint32Array.of(1, 0x80000002, 5, 6).buffer);
const bytesOf = (text) => new TextEncoder().encode(text);
const base64Of = (bytes) => btoa(String.fromCharCode(...bytes));
const deflated = async (bytes) =>
  new Uint8Array(
    await new Response(new Blob([bytes]).stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer(),
  );

/** A map's files, with an example of everything that they can contain. */
function filesOf(packed) {
  const properties = [
    { name: 'mass', type: 'float', value: 2 },
    { name: 'tint', type: 'color', value: '#ff00ff00' },
  ];
  const objects = [
    { id: 1, type: 'crate', name: 'a', x: 2, y: 2, width: 2, height: 2, rotation: 30, properties },
    { id: 2, gid: 3, x: 1, y: 3, width: 3, height: 2, rotation: 10, visible: true },
    {
      id: 3,
      class: 'crate',
      x: 0,
      y: 0,
      width: 1,
      height: 1,
      polygon: [
        { x: 0, y: 0 },
        { x: 2, y: 1 },
      ],
    },
    { id: 4, template: 'TEMPLATE', x: 4, y: 4 },
    { id: 5, x: 0, y: 4, rotation: 20, polygon: NOTCHED, properties: SOLID },
    { id: 6, x: 6, y: 0, width: 3, height: 2, ellipse: true, properties: SOLID },
  ];
  const layers = [
    layerOf(
      'a',
      [
        [1, 2],
        [9, 20],
      ],
      { properties: SOLID, offsetx: 1, offsety: 0, opacity: 0.5, tintcolor: '#ff8080' },
    ),
    layerOf(
      'b',
      [
        [0, 0],
        [0, 0],
      ],
      { compression: 'zlib', data: base64Of(packed) },
    ),
    {
      type: 'group',
      name: 'c',
      layers: [{ type: 'tilelayer', chunks: [{ x: -1, y: 3, width: 2, height: 1, data: [4, 1] }] }],
    },
    { type: 'objectgroup', name: 'd', draworder: 'index', objects },
    { type: 'imagelayer', name: 'e', image: imageOf('m'), transparentcolor: '#ff00ff' },
    { type: 'imagelayer', name: 'f', image: imageOf('g'), repeatx: true, parallaxx: 0.5, mode: 'normal' },
  ];
  const collection = {
    firstgid: 20,
    fillmode: 'preserve-aspect-fit',
    tiles: [{ id: 0, image: imageOf('gg', 'ww'), x: 0, width: 2 }],
  };
  const tilesets = [TILESET, { firstgid: 5, source: 'JSON' }, { firstgid: 9, source: 'XML' }, collection];
  const tiles = [
    { id: 0, type: 'crate', properties: SOLID, animation: [{ tileid: 1, duration: 10 }] },
    { id: 1, objectgroup: { objects: [{ x: 0, y: 0, polyline: NOTCHED }] } },
  ];
  return structuredClone({
    map: mapOf(layers, { tilesets, renderorder: 'left-up' }),
    json: { ...TILESET, margin: 0, spacing: 0, tileoffset: { x: 1, y: 0 }, objectalignment: 'top', tiles },
    template: { tileset: { firstgid: 1, source: 'JSON' }, object: { gid: 1, width: 2, height: 2, properties } },
    xml: `<?xml version="1.0" encoding="UTF-8"?><tileset name="x" tilewidth="2" tileheight="2" margin="0" spacing="0">
      <tileoffset x="0" y="1"/><image source="IMAGE" trans="ff00ff"/>
      <tile id="0" class="crate"><properties><property name="mass" type="int" value="3"/></properties></tile></tileset>`,
  });
}

/** Returns a function that loads a map, with each file's bytes passed through `alter`, and says whether it loaded. */
function mapLoader() {
  let stage, map, errors;
  return async (files, what, alter = (bytes) => bytes) => {
    // A stage stops reporting after 1,000 problems, which a long run reaches.
    if (!stage || stage.problems.length > 900) {
      stage?.remove();
      stage = await stageOf(`<tile-map id="map" solid height="1"></tile-map>
        <rigid-body id="ball" position="0.5 1.6 0.5"></rigid-body>
        <template id="crate" data-mass="1"><rigid-body size="{width} 1 {height}" mass="{mass}"></rigid-body></template>`);
      map = byId(stage).map;
      errors = listen(map, 'error');
    }
    const addresses = { IMAGE: TILESET.image };
    for (const key of ['xml', 'json', 'template', 'map']) {
      const text = typeof files[key] === 'string' ? files[key] : (JSON.stringify(files[key]) ?? 'null');
      const filled = text.replace(/"(IMAGE|XML|JSON|TEMPLATE)"/g, (_, name) => `"${addresses[name]}"`);
      addresses[key.toUpperCase()] = fileOf(alter(bytesOf(filled), key));
    }
    stage.restart();
    map.src = addresses.MAP;
    await stage.settled;
    expect(stage.step(2), String(what)).to.equal(2);
    stage.draw();
    map.tileAt('0.5 0.5');
    const warnings = expectSound(stage, what);
    const refused = errors.splice(0).length > 0;
    if (refused) expect([warnings.length, map.children.length, map.size.x], String(what)).to.eql([1, 0, 0]);
    for (const address of Object.values(addresses)) URL.revokeObjectURL(address);
    return !refused;
  };
}

const TMX = `<map orientation="orthogonal" width="2" height="1" tilewidth="2" tileheight="2" infinite="0">
  <tileset firstgid="1" source="XML"/><tileset firstgid="5" source="JSON"/>
  <group name="g" parallaxx="1"><layer name="a" width="2" height="1"><data encoding="csv">1,6</data></layer></group>
  <layer name="b" width="3" height="2"><data encoding="base64" compression="zstd">KLUv/SAYpQAAcAEAAAACAACAAwADAAAAAQAbQAI=</data></layer>
  <objectgroup name="c"><properties><property name="solid" type="bool" value="true"/></properties>
  <object id="1" x="1" y="2" rotation="30"><polygon points="0,0 4,0 2,1 4,4"/></object>
  <object id="2" template="TEMPLATE" x="4" y="4"/></objectgroup></map>`;

describe('a Tiled map with its tilesets and templates', () => {
  it('is refused or runs, whichever of its values are changed', async function () {
    const [loads, packed] = [mapLoader(), await deflated(TILES)];
    await fuzz(this, jsonChanges, runs(60), (changes) => {
      const files = filesOf(packed);
      return loads(files, changeJson(files, changes));
    });
  });

  it('is refused or runs, whichever bytes of a file, or of its tiles before or after packing, are changed', async function () {
    const loads = mapLoader();
    const part = fc.constantFrom('map', 'json', 'xml', 'template', 'tiles', 'packed');
    await fuzz(this, fc.tuple(part, byteChanges), runs(30), async ([which, changes]) => {
      const alter = (bytes, key) => (key === which ? changedBytes(bytes, changes) : bytes);
      const packed = alter(await deflated(alter(TILES, 'tiles')), 'packed');
      return loads(filesOf(packed), [which, changes], alter);
    });
  });

  it('is refused or runs, whichever bytes of a .tmx are changed', async function () {
    const [loads, packed] = [mapLoader(), await deflated(TILES)];
    expect(await loads({ ...filesOf(packed), map: TMX }, 'unchanged')).to.equal(true);
    await fuzz(this, byteChanges, runs(20), (changes) => {
      const alter = (bytes, key) => (key === 'map' ? changedBytes(bytes, changes) : bytes);
      return loads({ ...filesOf(packed), map: TMX }, changes, alter);
    });
  });
});
