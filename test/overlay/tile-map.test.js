import { expect } from '@open-wc/testing';
import { byId, expectNear, expectWarnings, listen, nextTask, stageOf } from '../support/page.js';
import { pixelAt } from '../support/pixels.js';
import { ABOVE, BLACK, FRONT, TILESET, fileOf, imageOf, layerOf, lettersAt, mapOf } from './art.js';

const [ACROSS, DOWN, DIAGONAL] = [0x80000000, 0x40000000, 0x20000000];

const tileMap = (map, attributes = 'unlit') => `<tile-map id="map" src="${fileOf(map)}" ${attributes}></tile-map>`;
const shown = async (map, view = FRONT) => (await stageOf(view + tileMap(map), BLACK)).capture();
const rowOf = (image, count, row = 0) =>
  lettersAt(image, ...Array.from({ length: count }, (_, i) => [i + 0.5, row + 0.5]));
const quartersOf = (image, column) =>
  lettersAt(image, ...[0.25, 0.75].flatMap((y) => [0.25, 0.75].map((x) => [column + x, y])));

async function base64Of(numbers, format) {
  const raw = new Blob([Uint32Array.from(numbers)]).stream();
  const bytes = await new Response(format ? raw.pipeThrough(new CompressionStream(format)) : raw).arrayBuffer();
  return btoa(String.fromCharCode(...new Uint8Array(bytes)));
}

describe('<tile-map> pictures', () => {
  for (const [plane, view] of Object.entries({ backdrop: FRONT, ground: ABOVE })) {
    it(`flips tiles in all eight ways on a drawn ${plane}`, async () => {
      const flips = [0, DIAGONAL].flatMap((turn) => [0, ACROSS, DOWN, ACROSS + DOWN].map((flip) => 4 + turn + flip));
      const image = await shown(mapOf([layerOf('a', [flips])]), view.replace('hidden', ''));
      expect(flips.map((_, i) => quartersOf(image, i)).join(' ')).to.equal('rgbw grwb bwrg wbgr rbgw brwg gwrb wgbr');
    });
  }

  it('skips margins and spacing, and clears the transparent colour', async () => {
    const image = imageOf('wwwwwwww', 'wrrwwmgw', 'wrrwwgmw', 'wwwwwwww');
    const spaced = { ...TILESET, firstgid: 5, image, margin: 1, spacing: 2, transparentcolor: '#ff00ff' };
    const picture = await shown(
      mapOf([layerOf('a', [[3, 3]]), layerOf('b', [[5, 6]])], { tilesets: [TILESET, spaced] }),
    );
    expect([0, 1].map((i) => quartersOf(picture, i))).to.eql(['rrrr', 'bggb']);
  });

  it('reads base64, zlib and gzip layers and infinite maps, after a byte-order mark', async () => {
    const packed = async (row, compression, format) => ({
      ...layerOf(compression, [[0, 0, 0]], { offsety: 2 * row, encoding: 'base64', compression }),
      data: await base64Of([1, 2 + ACROSS, 3], format),
    });
    const chunks = [{ x: -1, y: 3, width: 4, height: 1, data: [0, 1, 2, 3] }];
    const layers = [await packed(0, ''), await packed(1, 'zlib', 'deflate'), await packed(2, 'gzip', 'gzip')];
    const image = await shown(
      `\ufeff${JSON.stringify(mapOf([...layers, { type: 'tilelayer', name: 'far', chunks }]))}`,
    );
    expect([0, 1, 2, 3].map((row) => rowOf(image, 4, row))).to.eql(Array(4).fill('rgbk'));
  });

  it('passes a group’s offset, opacity, tint and visibility to its layers', async () => {
    const group = (layer, more) => ({
      type: 'group',
      name: 'g',
      layers: [{ type: 'group', layers: [layer] }],
      ...more,
    });
    const image = await shown(
      mapOf([
        layerOf('base', [[1, 0, 0, 0]]),
        group(layerOf('a', [[3, 3, 0, 0]]), { opacity: 0.5 }),
        group(layerOf('b', [[4, 0, 0, 0]]), { offsetx: 5, tintcolor: '#ff00ff' }),
        group(layerOf('c', [[2, 2, 2, 2]]), { visible: false }),
      ]),
    );
    const blend = (x) => pixelAt(image, { x, y: 100 });
    expectNear({ x: blend(170)[0], y: blend(170)[2], z: blend(190)[2] }, [128, 128, 128], 3);
    expect(quartersOf(image, 2.5)).to.equal('rkbm');
  });

  it('draws large tiles from a collection, tile objects and image layers', async () => {
    const tall = { firstgid: 9, name: 'trees', tiles: [{ id: 3, image: imageOf('gg', 'gg', 'ww', 'ww') }] };
    const layers = [
      layerOf('a', [[0], [12]]),
      { type: 'objectgroup', name: 'b', objects: [{ id: 1, gid: 3, x: 2, y: 4, width: 4, height: 2 }] },
      { type: 'imagelayer', name: 'c', image: imageOf('mm', 'mm'), offsetx: 4 },
    ];
    const image = await shown(mapOf(layers, { tilesets: [TILESET, tall] }));
    expect([rowOf(image, 4), rowOf(image, 4, 1)]).to.eql(['gkmk', 'wbbk']);
  });

  it('finds external tilesets, in JSON or XML, and their images beside them', async () => {
    const src = new URL('fixtures/outside.tmj', import.meta.url);
    const stage = await stageOf(`${FRONT}<tile-map id="map" src="${src}" unlit></tile-map>`, BLACK);
    const { map } = byId(stage);
    expect(rowOf(stage.capture(), 4)).to.equal('brrb');
    expect(map.size).to.eql({ x: 4, y: 1 });
    expect(map.tileAt('3.5 0.5')).to.deep.include({
      tileset: 'xml',
      id: 1,
      className: 'water',
      properties: { deep: true },
    });
    expect(map.tileAt('4.5 0.5')).to.equal(null);
  });

  it('overlaps large tiles in the map’s render order, also across chunks, and objects in their draw order', async () => {
    const wide = { ...TILESET, tilewidth: 4, image: imageOf('rrrrgggg', 'rrrrgggg') };
    const chunks = [1, 0].map((x) => ({ x, y: 0, width: 1, height: 1, data: [x + 1] }));
    const objects = [2, 1].map((gid) => ({ gid, x: 0, y: 4 + gid / 100 }));
    const drawn = async (renderorder, draworder) => {
      const layers = [
        { type: 'tilelayer', chunks },
        { type: 'objectgroup', objects, draworder },
      ];
      const image = await shown(mapOf(layers, { tilesets: [wide], renderorder, infinite: true, width: 0 }));
      return rowOf(image, 3) + rowOf(image, 1, 1);
    };
    expect([await drawn('right-down', 'topdown'), await drawn('left-up', 'index')]).to.eql(['rggg', 'rrgr']);
  });

  it('draws tiles at the size of a cell where their tileset says so, stretched or fitted', async () => {
    const set = {
      ...TILESET,
      tilewidth: 8,
      tileheight: 4,
      image: imageOf(...Array(4).fill('rrrrgggg')),
      tilerendersize: 'grid',
    };
    const tilesets = [set, { ...set, firstgid: 2, fillmode: 'preserve-aspect-fit' }];
    const image = await shown(mapOf([layerOf('a', [[1, 2, 0]])], { tilesets, tilewidth: 4, tileheight: 4 }));
    expect(lettersAt(image, [0.25, 0.1], [0.75, 0.9], [1.25, 0.1], [1.25, 0.5], [1.75, 0.5], [2.5, 0.5])).to.equal(
      'rgkrgk',
    );
  });

  it('frees what it drew', async () => {
    const stage = await stageOf(FRONT);
    stage.draw();
    const { textures, geometries } = stage.stats;
    stage.insertAdjacentHTML('beforeend', tileMap(mapOf([layerOf('a', [[1, 2]])]), ''));
    await stage.settled;
    stage.draw();
    expect(stage.stats.textures).to.be.above(textures);
    byId(stage).map.remove();
    await nextTask();
    expect(stage.stats).to.include({ geometries });
    // The first lit material also brings in three's one table of reflectances.
    expect(stage.stats.textures).to.be.within(textures, textures + 1);
  });
});

describe('<tile-map solid>', () => {
  const ROOM = mapOf([layerOf('Floor', [[2, 2, 2, 2]]), layerOf('Stone walls', [[0, 1, 1, 0]])]);
  const topsOf = (stage, x = [0.5, 1.5, 2.5, 3.5]) =>
    x.map((x) => stage.raycast([x, 9, 0.5], '0 -1 0')?.point.y.toFixed(2));

  it('raises the named layers by height, in the picture and for rays', async () => {
    const stage = await stageOf(ABOVE + tileMap(ROOM, 'unlit solid="stone walls" height="2"'), BLACK);
    expect(topsOf(stage)).to.eql([undefined, '2.00', '2.00', undefined]);
    Object.assign(stage.querySelector('stage-camera'), { position: '0 0 20', rotation: '0' });
    expect(lettersAt(stage.capture(), [0.5, -1], [2, -1.9], [2, -2.1])).to.equal('krk');
    byId(stage).map.scale = 2;
    expect(topsOf(stage, [1.5, 5.5])).to.eql([undefined, '4.00']);
  });

  it('uses the tiles that the map marks, or else every tile', async () => {
    const tiles = [{ id: 0, properties: [{ name: 'collides', type: 'bool', value: true }] }];
    const stage = await stageOf(ABOVE + tileMap({ ...ROOM, tilesets: [{ ...TILESET, tiles }] }, 'solid'));
    expect(topsOf(stage)).to.eql([undefined, '1.00', '1.00', undefined]);
    byId(stage).map.src = fileOf(ROOM);
    expect(stage.step(), 'steps while it loads').to.equal(0);
    await stage.settled;
    expect(topsOf(stage)).to.eql(Array(4).fill('1.00'));
  });

  it('is one floor with no seams to a box that slides along it', async () => {
    const floor = mapOf([layerOf('a', [Array(30).fill(1), Array(30).fill(1)])]);
    const stage = await stageOf(`${FRONT}${tileMap(floor, 'solid friction="0"')}
      <rigid-body id="box" planar position="1 0.5 0" velocity="10 0 0"></rigid-body>`);
    const events = listen(byId(stage).box, 'collision-start', 'collision-end');
    stage.step(120);
    expectNear(byId(stage).box.position, [21, 0.5, 0], 0.02);
    expect(events.details.map(({ other }) => other.id)).to.eql(['map']);
  });

  it('reports a layer that does not exist', async () => {
    await stageOf(tileMap(ROOM, 'solid="Flor, Stone walls"'));
    expectWarnings('no tile or object layer named "Flor" (did you mean "Floor"?)');
  });
});

describe('<tile-map> objects', () => {
  const objects = (...list) => mapOf([{ type: 'objectgroup', name: 'Things', objects: list }]);
  const CRATE =
    '<template id="crate"><rigid-body class="{name}" planar size="{width} {height} 1"></rigid-body></template>';
  const crate = (name, x) => ({ id: 1, type: 'crate', name, x, y: 0, width: 2, height: 2 });

  it('instantiate their class’s template at their centre, with their properties', async () => {
    const properties = [
      { name: 'Hit Points', type: 'int', value: 3 },
      { name: 'tint', type: 'color', value: '#80ff0000' },
    ];
    const map = objects(
      { id: 1, type: 'thing', x: 2, y: 4, width: 4, height: 2, properties },
      { id: 2, class: 'thing', x: 2, y: 4, width: 4, height: 2, rotation: 90 },
      { id: 3, type: 'thing', gid: 1, x: 2, y: 4, width: 2, height: 2 },
      {
        id: 4,
        type: 'thing',
        x: 2,
        y: 2,
        polyline: [
          { x: 0, y: 0 },
          { x: 4, y: 2 },
        ],
      },
      { id: 5, name: 'a note', x: 0, y: 0 },
    );
    for (const view of [FRONT, ABOVE]) {
      const stage = await stageOf(`${tileMap(map, 'at="10 0"')}${view}
        <template id="thing"><scene-group title="{width} {hit-points} {tint}" lang="{points}"></scene-group></template>`);
      const things = [...stage.querySelectorAll('tile-map scene-group')];
      expect(things.map(({ at, angle }) => [at.x, at.y, angle].map((n) => +n.toFixed(3)).join(' '))).to.eql([
        '12 2.5 0',
        '10.5 3 90',
        '11.5 1.5 0',
        '11 1 0',
      ]);
      expect([things[0].title, things[3].lang]).to.eql(['2 3 #ff000080', '1 1; 3 2']);
      stage.remove();
    }
  });

  it('keep their flips, in the picture and in their colliders', async () => {
    const flipped = [0, ACROSS, DOWN, ACROSS + DOWN].map((flip, i) => ({
      type: 'sign',
      gid: 1 + flip,
      x: 2 * i,
      y: 2,
    }));
    const template = `<template id="sign"><flat-sprite src="${imageOf('rg', 'bw')}" size="1"></flat-sprite>
      <rigid-body fixed size="0.2" position="0.3 0 0" opacity="0"></rigid-body></template>`;
    for (const view of [FRONT, ABOVE]) {
      const stage = await stageOf(view + tileMap(objects(...flipped)) + template, BLACK);
      expect([0, 1, 2, 3].map((i) => quartersOf(stage.capture(), i))).to.eql(['rgbw', 'grwb', 'bwrg', 'wbgr']);
      expect([...stage.querySelectorAll('rigid-body')].map(({ at }) => +at.x.toFixed(3))).to.eql([0.8, 1.2, 2.8, 3.2]);
      stage.remove();
    }
  });

  it('start a flipped character facing left, and still have it walk forward', async () => {
    const stage = await stageOf(
      `${FRONT}${tileMap(objects({ type: 'slime', gid: 1 + ACROSS, x: 0, y: 2 }))}<template id="slime"><character-body planar size="0.5 1 0.5">
      <flat-sprite src="${imageOf('rg')}" size="1"></flat-sprite></character-body></template>`,
      `${BLACK} gravity="0 0 0"`,
    );
    const slime = stage.querySelector('character-body');
    const sidesAfter = (speed) => {
      slime.move([speed, 0, 0]);
      stage.step(10);
      return lettersAt(stage.capture(), ...[-0.25, 0.25].map((x) => [slime.at.x + x, slime.at.y]));
    };
    expect([0, 2, -2].map(sidesAfter)).to.eql(['gr', 'rg', 'gr']);
  });

  it('come back with a restore and a restart, after the level has changed', async () => {
    const stage = await stageOf(FRONT + CRATE + tileMap(objects(crate('first', 0))));
    const names = () => [...stage.querySelectorAll('rigid-body')].map(({ className }) => className).join();
    const start = stage.hash();
    stage.step(10);
    const snapshot = stage.snapshot();
    stage.step(10);
    const later = stage.hash();
    byId(stage).map.src = fileOf(objects(crate('second', 4), crate('third', 8)));
    await stage.settled;
    stage.step(5);
    expect(names()).to.equal('second,third');
    const [second, secondHash] = [stage.snapshot(), stage.hash()];
    stage.restore(snapshot);
    expect(stage.step(10)).to.equal(10);
    expect([names(), stage.hash()]).to.eql(['first', later]);
    stage.restore(second);
    expect(stage.hash()).to.equal(secondHash);
    stage.restart();
    expect([names(), stage.hash()]).to.eql(['first', start]);
  });

  it('become no script, handler or javascript: address, whatever their properties hold', async () => {
    const values = { onclick: 'ran()', link: 'javascript:ran()', words: '<img src=x onerror=ran()>' };
    const properties = Object.entries(values).map(([name, value]) => ({ name, value }));
    const stage = await stageOf(`${tileMap(objects({ ...crate('', 0), properties }))}<template id="crate">
      <a href="{link}" onclick="{onclick}">{words}</a><script type="text/plain">{onclick}</script></template>`);
    const [link, script] = stage.querySelector('prefab-copy').children;
    expect([link.parentNode.onclick, link.attributes.length, link.text, script.text]).to.eql([
      null,
      0,
      values.words,
      '{onclick}',
    ]);
    expectWarnings('javascript: address', 'event handler');
  });

  it('give one problem for a class that has no template', async () => {
    const typo = { ...crate('', 0), type: 'crat' };
    const stage = await stageOf(FRONT + CRATE + tileMap(objects(typo, typo, crate('kept', 0))));
    expectWarnings('need a <template id="crat"> (did you mean "crate"?)');
    expect(stage.querySelectorAll('rigid-body')).to.have.length(1);
  });
});

describe('a malformed map', () => {
  const good = (layer = {}, more = {}) => mapOf([layerOf('Ground', [[1, 2]], layer)], more);
  const cases = [
    ['{"layers": [', 'it is not JSON'],
    ['<?xml version="1.0"?><map/>', 'the map has no "tilewidth"'],
    ['<map><layer></map>', 'it is not valid XML'],
    ['<tileset/>', 'it is a tileset, not a map'],
    [{ type: 'world', maps: [] }, 'it is a world, not a map'],
    ['<!doctype html><p>Not found', 'it is an HTML page'],
    ['null', 'the map is not a JSON object'],
    [{ name: 'something else' }, 'not a Tiled map'],
    [{ ...TILESET, type: 'tileset' }, 'it is a tileset, not a map'],
    [good({}, { orientation: 'isometric' }), 'it is isometric'],
    [good({}, { tilewidth: 0 }), '"tilewidth" of the map is 0'],
    [good({ data: [1] }), 'layer "Ground" has 1 tiles, and its size of 2 × 1 needs 2'],
    [good({ data: [1, 'x'] }), 'layer "Ground" has "x"'],
    [good({ data: '@@' }), 'is not valid base64'],
    [good({ data: 'AAAA', compression: 'zlib' }), 'is not valid zlib base64'],
    [good({ data: 'AAAA', compression: 'zstd' }), 'is not valid zstd base64'],
    [good({ data: 'AAAA', compression: 'lzma' }), 'has the unknown compression "lzma"'],
    [good({ width: 1e6, height: 1e6 }), 'more than 8388608 tiles in all its layers'],
    [good({ offsetx: 1e9 }), 'tiles from its origin'],
    [good({ data: [1, 99] }), 'has tile 99 at column 1, row 0, which is in none of its tilesets'],
    [good({}, { tilesets: [{ firstgid: 1, source: 'gone.tsj' }] }), 'its tileset "gone.tsj" could not be loaded'],
    [good({}, { tilesets: [{ ...TILESET, image: 'gone.png' }] }), 'the image "gone.png" of tileset "paint"'],
  ];

  it('gives one problem that names the cause, and the rest runs', async () => {
    const stage = await stageOf('<tile-map id="map" solid></tile-map>');
    for (const [content, cause] of cases) {
      byId(stage).map.src = fileOf(content);
      await stage.settled;
      expect(stage.step()).to.equal(1);
      expectWarnings(cause);
    }
  });
});
