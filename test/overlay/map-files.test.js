import { expect, fixture } from '@open-wc/testing';
import { Budget } from '../../src/features/tilemaps/tiled/budget.js';
import { readMap } from '../../src/features/tilemaps/tiled/map-file.js';
import { addressesOf } from '../../src/features/tilemaps/tiled/paths.js';
import { refusal } from '../replay/envelope.js';
import { byId, expectWarnings, nextTask, stageOf } from '../support/page.js';
import { BLACK, FRONT, TILESET, fileOf, imageOf, layerOf, lettersAt, mapOf } from './art.js';

const FOLDER = new URL('/levels/', location.href);
const utf16 = (text) => Uint16Array.from(`\ufeff${text}`, (letter) => letter.charCodeAt(0));
const xmlSet = (inside, declaration = '') =>
  `${declaration}<tileset name="forêt" tilewidth="2" tileheight="2">\n<image source="${TILESET.image}"/>\n${inside}</tileset>`;

const realFetch = window.fetch;
/** Mocks a server that has these files in `FOLDER`. */
function serve(files) {
  window.fetch = async (url) => {
    if (!String(url).startsWith(FOLDER)) return realFetch(url);
    const file = files[decodeURIComponent(url.pathname.slice(FOLDER.pathname.length))];
    return file ? realFetch(fileOf(file)) : new Response('', { status: 404 });
  };
}

const mapStage = (map, more = '') => stageOf(`<tile-map id="map" solid src="${fileOf(map)}"></tile-map>${more}`);

describe('a map as people save it', () => {
  afterEach(() => (window.fetch = realFetch));

  const [SET, TEMPLATE] = ['sets/forêt #1 100%?.TSX', 'things/ящик.tx'];
  const FILES = {
    'map.tmj': JSON.stringify(
      mapOf(
        [
          layerOf('Entrée', [[3, 4]]),
          {
            type: 'objectgroup',
            objects: [{ id: 1, template: TEMPLATE, x: 0, y: 2, properties: [{ name: 'Durée', value: 3 }] }],
          },
        ],
        { tilesets: [{ firstgid: 3, source: SET }] },
      ),
      null,
      1,
    ),
    [SET]:
      xmlSet(`<tile id="1" type="clé"><properties><property name="code" value="007"/><property name="note" value=""/>
      <property name="solid" type="bool" value="true"/></properties></tile>`),
    [TEMPLATE]: `<template>\n<tileset firstgid="1" source="../${SET}"/>\n<object gid="2" width="2" height="2"><properties>
      <property name="Hit Points" type="int" value="5"/><property name="Durée" value="1"/></properties></object></template>`,
  };
  const words = /"(orthogonal|tilelayer|objectgroup|Entrée|Durée|Hit Points|clé|solid|bool|true|int)"/g;
  const FORMS = {
    plain: (text) => text,
    'with a byte order mark and CRLF': (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
    'in UTF-16': utf16,
    'with accents as separate marks': (text) => text.normalize('NFD'),
    'in capitals': (text) => text.replace(words, (word) => word.toUpperCase()),
    'with stray spaces': (text) => `\n ${text.replace(words, '" $1 "').replace(TEMPLATE, ' $& ')}`,
    'with backslashes': (text) => text.replace(/(sets|things|\.\.)\//g, text.startsWith('{') ? '$1\\\\' : '$1\\'),
  };

  for (const [form, save] of Object.entries(FORMS)) {
    it(`is the same ${form}`, async () => {
      serve(Object.fromEntries(Object.entries(FILES).map(([name, text]) => [name, save(text)])));
      const stage = await stageOf(`<tile-map id="map" solid src="${FOLDER}map.tmj"></tile-map>
        <template id="clé"><p>{hit-points} {durée} {code} [{note}] {width}</p></template>`);
      expect(stage.querySelector('p').textContent).to.equal('5 3 007 [] 1');
      expect(byId(stage).map.tileAt('1.5 0.5', 'entrée')).to.include({ id: 1, tileset: 'forêt' });
      expect([0.5, 1.5].map((x) => stage.raycast([x, 9, 0.5], '0 -1 0') !== null)).to.eql([false, true]);
    });
  }

  it('treats a path as a file name first, and never as a script or another host', () => {
    const paths = (path) => addressesOf(path, FOLDER).map(({ href }) => href.slice(FOLDER.href.length));
    expect(paths('a%20b.png')).to.eql(['a%2520b.png', 'a%20b.png']);
    expect(paths('javascript:ran()')).to.eql(['javascript%3Aran()']);
    for (const path of ['C:/art/a.png', '\\\\desk\\a.png'])
      expect(() => paths(path)).to.throw('a path on one computer');
  });

  it('reports a tileset whose characters could not be decoded', async () => {
    const withSet = (declaration) => {
      const source = fileOf(Uint8Array.from(xmlSet('', declaration), (letter) => letter.charCodeAt(0)));
      return mapStage(mapOf([layerOf('a', [[1]])], { tilesets: [{ firstgid: 1, source }] }));
    };
    for (const declaration of ['', '<?xml version="1.0" encoding="ISO-8859-1"?>']) {
      await withSet(declaration);
      expectWarnings(/the tileset "blob:.*" has letters that cannot be read/);
    }
  });

  it('has the tiles’ properties and classes that Tiled saved before 1.2', async () => {
    const old = { ...TILESET, tiles: { 1: { type: 'wall' } }, tileproperties: { 1: { solid: true } } };
    const stage = await mapStage(mapOf([layerOf('a', [[1, 2]])], { tilesets: [old] }));
    expect(byId(stage).map.tileAt('1.5 0.5')).to.deep.include({ className: 'wall', properties: { solid: true } });
  });

  it('reports a class that matches two templates, a missing template file and a layer of an unknown type', async () => {
    serve({});
    const objects = [
      { type: 'CRATE', x: 0, y: 0 },
      { template: `${FOLDER}gone.tx`, x: 0, y: 0 },
    ];
    const layers = [{ type: 'objectgroup', objects }, layerOf('a', [[1]], { type: 'tiles' })];
    await mapStage(mapOf(layers), '<template id="crate"></template><template id="Crate"></template>');
    expectWarnings(
      'unknown type "tiles"',
      'gone.tx" could not be loaded',
      'could mean the template "crate" or "Crate"',
    );
  });
});

describe('a map whose files did not all arrive', () => {
  afterEach(() => (window.fetch = realFetch));

  it('retries them on a restart or on returning to the map, and never delays a restore', async () => {
    const layers = [layerOf('a', [[1]]), { type: 'objectgroup', objects: [{ template: 'chest.tj', x: 0, y: 0 }] }];
    const all = {
      'map.tmj': JSON.stringify(mapOf(layers, { tilesets: [{ ...TILESET, image: 'paint.png' }] })),
      'paint.png': await (await fetch(TILESET.image)).bytes(),
      'chest.tj': JSON.stringify({ object: { type: 'chest' } }),
    };
    const restart = (stage) => stage.restart();
    const comeBack = async (stage) => {
      const [{ map }, snapshot] = [byId(stage), stage.snapshot()];
      const leave = () => Object.assign(map, { src: fileOf(mapOf([layerOf('a', [[2]])])) }) && stage.settled;
      await leave();
      stage.restore(snapshot);
      expect(stage.step()).to.equal(1);
      await leave();
      map.src = `${FOLDER}map.tmj`;
    };
    for (const [missing, again] of [...Object.keys(all).map((name) => [name, restart]), ['paint.png', comeBack]]) {
      serve({ ...all, [missing]: null });
      const stage = await stageOf(
        `${FRONT}<tile-map id="map" unlit src="${FOLDER}map.tmj"></tile-map><template id="chest"><p></p></template>`,
        BLACK,
      );
      expectWarnings('could not be loaded');
      serve(all);
      await again(stage);
      await stage.settled;
      const seen = () => [lettersAt(stage.capture(), [0.5, 0.5]), stage.querySelectorAll('p').length];
      expect(seen(), missing).to.eql(['r', 1]);
      stage.restart();
      expect(seen(), missing).to.eql(['r', 1]);
      stage.remove();
      await nextTask();
    }
  });
});

describe('a .tmx map', () => {
  afterEach(() => (window.fetch = realFetch));

  const NUMBERS = [1, 2 + 2 ** 31, 3, 0, 0, 3];
  const base64Of = (bytes) => btoa(String.fromCharCode(...new Uint8Array(bytes)));
  const packed = async (format) => {
    const stream = new Blob([Uint32Array.from(NUMBERS)]).stream().pipeThrough(new CompressionStream(format));
    return base64Of(await new Response(stream).arrayBuffer());
  };
  const DATA = {
    '': () => NUMBERS.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join('\n'),
    'encoding="csv"': () => `\r\n${NUMBERS.slice(0, 3)},\r\n${NUMBERS.slice(3)}\r\n`,
    'encoding="base64"': () => `\n   ${base64Of(Uint32Array.from(NUMBERS).buffer)}\n  `,
    'encoding="base64" compression="zlib"': () => packed('deflate'),
    'encoding="base64" compression="gzip"': () => packed('gzip'),
    // As the zstd command packs those numbers.
    'encoding="base64" compression="zstd"': () => 'KLUv/SAYpQAAcAEAAAACAACAAwADAAAAAQAbQAI=',
  };
  const tmx = (data, infinite) => `<?xml version="1.0" encoding="UTF-8"?>
    <map orientation="orthogonal" width="3" height="2" tilewidth="2" tileheight="2" infinite="${+infinite}">
     <editorsettings><export format="json"/></editorsettings>
     <tileset firstgid="1" name="paint" tilewidth="2" tileheight="2">
      <image format="png"><data encoding="base64">${TILESET.image.split(',')[1]}</data></image>
      <tile id="0"><animation><frame tileid="3" duration="100"/></animation></tile>
      <tile id="1"><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 2,2 0,2"/></object></objectgroup></tile>
     </tileset>
     <imagelayer name="Sky" repeatx="1" parallaxx="0.5" offsety="-2"><image source="${imageOf('mw')}"/></imagelayer>
     <group name="World" offsetx="2" tintcolor="#ffff00"><layer name="1" width="3" height="2">${data}</layer></group>
     <layer name="Empty" width="3" height="2"><data encoding="csv">${infinite ? '' : '0,0,0,0,0,0'}</data></layer>
     <objectgroup name="Walls" visible="0"><properties><property name="collides" type="bool" value="true"/></properties>
      <object id="1" x="0" y="2" width="2" height="2"><ellipse/></object>
      <object id="2" type="chest" x="4" y="4"><point/><properties>
       <property name="words">1 &lt; 2</property>
       <property name="stats" type="class"><properties><property name="hp" type="int" value="3"/></properties></property>
       <property name="loot" type="list"><item type="file" value="a.glb"/><item type="bool" value="false"/></property>
      </properties></object>
     </objectgroup>
    </map>`;
  const points = [[0, 0], [2, 2], [0, 2]].map(([x, y]) => ({ x, y })); // prettier-ignore
  const tiles = [
    { id: 0, animation: [{ tileid: 3, duration: 100 }] },
    { id: 1, objectgroup: { objects: [{ x: 0, y: 0, polygon: points }] } },
  ];
  const loot = [
    { type: 'file', value: 'a.glb' },
    { type: 'bool', value: false },
  ];
  const properties = [
    { name: 'words', value: '1 < 2' },
    { name: 'stats', type: 'class', value: { hp: 3 } },
    { name: 'loot', type: 'list', value: loot },
  ];
  const objects = [
    { id: 1, x: 0, y: 2, width: 2, height: 2, ellipse: true },
    { id: 2, type: 'chest', x: 4, y: 4, point: true, properties },
  ];
  const ground = layerOf('1', [NUMBERS.slice(0, 3), NUMBERS.slice(3)]);
  const TMJ = mapOf(
    [
      { type: 'imagelayer', image: imageOf('mw'), repeatx: true, parallaxx: 0.5, offsety: -2 },
      { type: 'group', name: 'World', offsetx: 2, tintcolor: '#ffff00', layers: [ground] },
      { type: 'objectgroup', visible: false, objects, properties: [{ name: 'collides', value: true }] },
    ],
    { width: 3, height: 2, tilesets: [{ ...TILESET, tiles }] },
  );

  it('is the same level as its .tmj, in every encoding, finite or infinite', async () => {
    const files = { 'map.tmj': JSON.stringify(TMJ) };
    for (const [i, [attributes, encode]] of Object.entries(DATA).entries()) {
      const chunk = `<chunk x="0" y="0" width="3" height="2">${await encode()}</chunk>`;
      files[`${i}.tmx`] = tmx(`<data ${attributes}>${await encode()}</data>`, false);
      files[`${i}-infinite.tmx`] = utf16(tmx(`<data ${attributes}>${chunk}</data>`, true));
    }
    serve(files);
    const chest = '<template id="chest"><p>{words} {stats-hp} {loot-0} {loot-1}</p></template>';
    const stage = await stageOf(`${FRONT}<tile-map id="map" solid unlit></tile-map>${chest}`, BLACK);
    const spots = Array.from({ length: 60 }, (_, i) => [0.2 + (i % 10) / 2, Math.floor(i / 10) / 2 - 0.7]);
    const levels = [];
    for (const name of Object.keys(files)) {
      byId(stage).map.src = FOLDER + name;
      await stage.settled;
      levels.push({
        picture: lettersAt(stage.capture(), ...spots),
        solid: spots.filter(([x, y]) => stage.raycast([x, -y, 3], '0 0 -1')).length,
        layer: byId(stage).map.tileAt('1.5 0.5').layer,
        text: stage.querySelector('p').textContent,
      });
    }
    expect(levels[0]).to.include({ solid: 7, layer: '1', text: `1 < 2 3 ${FOLDER}a.glb false` });
    expect(levels[0].picture).to.match(/^mwmw.*rggg/);
    expect(levels).to.eql(levels.map(() => levels[0]));
  });

  it('has each file property resolved against the map, the tileset or the template that holds it', async () => {
    const file = (name, value) => `<properties><property name="${name}" type="file" value="${value}"/></properties>`;
    const properties = [
      { name: 'next', type: 'file', value: 'b #2.tmj' },
      { name: 'none', type: 'file', value: '' },
    ];
    const layers = [
      layerOf('a', [[1]]),
      { type: 'objectgroup', objects: [{ template: '../door.tx', x: 0, y: 0, properties }] },
    ];
    serve({
      'one/a.tmj': JSON.stringify(mapOf(layers, { tilesets: [{ firstgid: 1, source: '../sets/a.tsx' }] })),
      'sets/a.tsx': xmlSet(`<tile id="0" type="door">${file('sound', 'creak.ogg')}</tile>`),
      'door.tx': `<template><tileset firstgid="1" source="sets/a.tsx"/><object gid="1">${file('model', 'art/door.glb')}</object></template>`,
    });
    const stage = await stageOf(`<tile-map id="map" src="${FOLDER}one/a.tmj"></tile-map>
      <template id="door"><p>{next} {sound} {model} [{none}]</p></template>`);
    expect(stage.querySelector('p').textContent.replaceAll(FOLDER, '/')).to.equal(
      '/one/b%20%232.tmj /sets/creak.ogg /art/door.glb []',
    );
    expect(byId(stage).map.tileAt('0.5 0.5').properties).to.eql({ sound: `${FOLDER}sets/creak.ogg` });
  });
});

describe('a map in a page that requires Trusted Types', () => {
  it('has its XML tileset read', async () => {
    const policy = "require-trusted-types-for 'script'; trusted-types hybrid-stage";
    const frame = await fixture('<iframe></iframe>');
    frame.srcdoc = `<meta http-equiv="content-security-policy" content="${policy}">
      <script type="module">import { readXml } from '/src/features/tilemaps/tiled/xml.ts'; window.readXml = readXml;</script>`;
    await new Promise((resolve) => (frame.onload = () => frame.contentWindow.readXml && resolve()));
    const { readXml, DOMParser } = frame.contentWindow;
    if (window.trustedTypes) expect(() => new DOMParser().parseFromString('<a/>', 'text/xml')).to.throw();
    expect(readXml(xmlSet(''), 'tileset', new Budget())).to.include({ name: 'forêt', tilewidth: 2 });
  });
});

describe('a map that Tiled would not write', () => {
  it('loads with any id, a deep pile of objects, and faults in what it does not use', async () => {
    const objects = [{ id: 1.7e12, type: 'crate', x: 0, y: 0 }, ...Array(300).fill({ gid: 1, x: 0, y: 2 })];
    const tilesets = [{ ...TILESET, margin: -0.5, tiles: [{ id: 3, type: 7 }] }];
    const map = mapOf([{ type: 'objectgroup', draworder: 0, objects }], { tilesets });
    const stage = await mapStage(map, '<template id="crate"><p>{id}</p></template>');
    expect(stage.querySelector('p').textContent).to.equal('1700000000000');
  });
});

describe('a map past a limit', () => {
  const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
  const objectsOf = (...objects) => mapOf([{ type: 'objectgroup', objects }]);
  const solidObject = (shape) => objectsOf({ x: 0, y: 0, properties: { solid: true }, ...shape });
  const withTile = (layer, tile) => mapOf([layer], { tilesets: [{ ...TILESET, tiles: [{ id: 0, ...tile }] }] });
  const ellipse = { x: 0, y: 0, width: 2, height: 2, ellipse: true };
  const withSets = (...tilesets) => mapOf([layerOf('a', [[1]])], { tilesets });
  async function filled(width, height, numberAt) {
    const numbers = new Uint32Array(width * height).map((_, i) => numberAt(i));
    const packed = await new Response(new Blob([numbers]).stream().pipeThrough(new CompressionStream('gzip'))).bytes();
    return {
      width,
      height,
      compression: 'gzip',
      data: btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join('')),
    };
  }
  const large = (side) => ({ firstgid: 1, tiles: [{ id: 0, image: imageOf('r'), width: side, height: side }] });
  const svg = (side) => `data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}"/>`;

  it('is refused with one problem, and the rest runs', async () => {
    const wide = await filled(1025, 1024, () => 1);
    const tile = { id: 0, properties: many(1024, (name) => ({ name: `${name}`, value: 1 })) };
    const cases = [
      [mapOf(many(65_537, () => ({ type: 'group' }))), '65536 layers and groups'],
      [withSets(...many(4097, () => ({ firstgid: 1 }))), '4096 tilesets'],
      [
        withSets({ ...TILESET, image: svg(24_000), transparentcolor: '#ff00ff' }),
        'pixels in images with a transparent',
      ],
      [
        withSets({
          firstgid: 1,
          source: fileOf('<?xml version="1.0"?><!DOCTYPE a [<!ENTITY b "c"><!ENTITY d "&b;&b;">]><a/>'),
        }),
        'entities',
      ],
      [
        mapOf([{ type: 'objectgroup', objects: many(65_537, (i) => ({ template: `C:/${i}` })) }]),
        '65536 images, tileset files',
      ],
      [
        { ...objectsOf(...many(4096, () => ({ gid: 1, x: 0, y: 0 }))), tilesets: [{ ...TILESET, tiles: [tile] }] },
        '4194304 objects, points',
      ],
      [mapOf([{ ...wide, width: 1, height: 1 }]), 'has too many tiles'],
      [mapOf([{ compression: 'zstd', data: 'KLUv/WBABZ0AAGABAAAAAgAAAAMAAAABADH+L0k=' }]), 'has too many tiles'],
      [`<map>${'<a/>'.repeat(2 ** 22)}</map>`, '4194304 XML tags'],
      [mapOf(many(257, (i) => layerOf('a', [[1]], { parallaxx: 2 + i }))), '256 layers that scroll or repeat'],
      [solidObject({ polygon: many(4097, (x) => ({ x, y: x % 2 })) }), '4096 points in one solid polygon'],
      [
        solidObject({ polyline: many(2 ** 17 + 1, () => ({ x: 0, y: 0 })) }),
        '131072 points in its different collision',
      ],
      [solidObject({ width: 1e9, height: 1 }), 'tiles from its origin'],
      [withTile(await filled(200, 200, () => 1), { objectgroup: { objects: [ellipse] } }), '1048576 corners in all'],
      [withTile(layerOf('a', [[1]]), { animation: Array(2 ** 18 + 1).fill({ tileid: 1 }) }), 'in all the frames of'],
      [mapOf([await filled(513, 512, (i) => i)]), '262144 different tiles'],
      [mapOf([wide]), '1048576 cells that show something'],
      [mapOf([{ ...(await filled(1025, 1024, (i) => i % 2)), visible: false }]), '524288 separate solid blocks'],
      [objectsOf({ gid: 1, x: 0, y: 0, width: 1e9, height: 1 }), '1048576 different pieces'],
      [objectsOf({ gid: 1, x: 1e17, y: 0, width: 64 }), 'tiles from its origin'],
      [mapOf([await filled(300, 300, () => 1)], { tilesets: [large(60)] }), '67108864 pieces in all its cells'],
      [objectsOf(...many(51, () => ({ type: 'crate', x: 0, y: 0 }))), 'its objects would be more than 100 elements'],
    ];
    const stage = await stageOf(
      '<tile-map id="map" solid></tile-map><template id="crate"><p></p></template>',
      'element-limit="100"',
    );
    for (const [content, cause] of cases) {
      byId(stage).map.src = fileOf(content);
      await stage.settled;
      expect(stage.step()).to.equal(1);
      expectWarnings(cause);
    }
    Object.assign(byId(stage).map, { solid: false, src: fileOf(mapOf([wide])) });
    await stage.settled;
    expectWarnings('1048576 cells that show something');
    expect(await refusal(readMap(new ArrayBuffer(2 ** 28 + 1), FOLDER, []))).to.contain('268435456 bytes in its files');
  });
});
