import { deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { PNG } from 'pngjs';

export const [TILE, COLUMNS, ROWS] = [8, 16, 16];

/** An image of random 2 × 2 blocks: most are opaque, some clear, and some in between. */
function imageOf(width, height, pick) {
  const image = new PNG({ width, height });
  const blocks = Array.from({ length: width * height }, () => [
    ...[0, 0, 0].map(() => pick(256)),
    [255, 255, 255, 0, 0, 128][pick(6)],
  ]);
  for (let i = 0; i < width * height; i++)
    image.data.set(blocks[((i % width) >> 1) + (Math.floor(i / width) >> 1) * width], i * 4);
  return PNG.sync.write(image);
}

function encode(numbers, format) {
  if (format === 'xml') return numbers.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join('');
  if (format === 'csv') return `\n${numbers.join(',')}\n`;
  const bytes = Buffer.from(Uint32Array.from(numbers).buffer);
  return ({ zlib: deflateSync, gzip: gzipSync }[format]?.(bytes) ?? bytes).toString('base64');
}

function dataTag(format) {
  if (format === 'xml') return '<data>';
  if (format === 'csv' || format === 'base64') return `<data encoding="${format}">`;
  return `<data encoding="base64" compression="${format}">`;
}

/**
 * The files of a random `.tmx` map, with some of all that Tiled can draw.
 * @param scroll - Gives the attributes for a parallax factor and an offset. With it the map has layers that scroll and
 * repeat, and no template: Tiled 1.8 forgets that a layer repeats when it detaches templates.
 */
export function randomMap(seed, { format, infinite = false, scroll = null }) {
  const numbers = fc.sample(fc.noBias(fc.nat(2 ** 30)), { seed, numRuns: 40_000 });
  const pick = (count) => numbers.pop() % count;
  const tiles = (fill, first, count) =>
    Array.from({ length: COLUMNS * ROWS }, () => (pick(100) < fill ? first + pick(count) + pick(8) * 2 ** 29 : 0));
  const layer = (name, gids, more = '') => {
    const data = encode(gids, format);
    const inside = infinite ? `<chunk x="0" y="0" width="${COLUMNS}" height="${ROWS}">${data}</chunk>` : data;
    return `<layer name="${name}" width="${COLUMNS}" height="${ROWS}" ${more}>${dataTag(format)}${inside}</data></layer>`;
  };
  const place = () => `x="${pick(COLUMNS * TILE)}" y="${pick(ROWS * TILE)}"`;
  const object = (id) => {
    const [gid, zoom] = [20 + pick(2) + pick(4) * 2 ** 30, 1 + pick(2)];
    const size = `width="${12 * zoom}" height="${(gid % 2 ? 8 : 20) * zoom}"`;
    return `<object id="${id}" gid="${gid}" ${place()} ${size} rotation="${90 * pick(4)}"/>`;
  };
  const frames = (...ids) => ids.map((id) => `<frame tileid="${id}" duration="${50 + 10 * pick(20)}"/>`).join('');
  const strip = (name, more) => `<imagelayer name="${name}" ${more}><image source="../art/strip.png"/></imagelayer>`;
  const order = ['right-down', 'right-up', 'left-down', 'left-up'][pick(4)];
  return {
    'art/sheet.png': imageOf(42, 22, pick),
    'art/tall.png': imageOf(12, 20, pick),
    'art/wide.png': imageOf(12, 8, pick),
    'art/strip.png': imageOf(22, 14, pick),
    'art/sheet.tsx': `<?xml version="1.0" encoding="UTF-8"?>
<tileset name="sheet" tilewidth="${TILE}" tileheight="${TILE}" margin="2" spacing="2" tilecount="8" columns="4">
 <image source="sheet.png" width="42" height="22"/>
 <tile id="0"><animation>${frames(1, 2, 3)}</animation></tile>
 <tile id="4"><animation>${frames(4, 7)}</animation></tile>
 <tile id="5"><objectgroup><object id="1" x="0" y="8"><polygon points="0,0 8,-8 8,0"/></object></objectgroup></tile>
 <tile id="6"><properties><property name="sound" type="file" value="step.ogg"/></properties>
  <objectgroup><object id="1" x="1" y="2" width="6" height="4"><ellipse/></object></objectgroup></tile>
</tileset>`,
    'art/bush.tx': `<template><tileset firstgid="1" source="sheet.tsx"/><object gid="1" width="16" height="16"/></template>`,
    'levels/map.tmx': `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="${order}" width="${COLUMNS}" height="${ROWS}"
 tilewidth="${TILE}" tileheight="${TILE}" infinite="${+infinite}" parallaxoriginx="16" parallaxoriginy="32">
 <tileset firstgid="1" source="../art/sheet.tsx"/>
 <tileset firstgid="20" name="things" tilewidth="12" tileheight="20" tilecount="2" columns="0">
  <tileoffset x="2" y="-1"/>
  <tile id="0"><image source="../art/tall.png" width="12" height="20"/></tile>
  <tile id="1"><image source="../art/wide.png" width="12" height="8"/></tile>
 </tileset>
 ${scroll ? strip('sky', `repeatx="1" repeaty="1" tintcolor="#80c0ff" ${scroll(0.25, 0.5, 3, 5)}`) : ''}
 ${scroll ? layer('hills', tiles(30, 1, 8), scroll(0.5, 0.75, 0, 0)) : ''}
 ${layer('ground', tiles(60, 1, 8))}
 <group name="upper" opacity="0.8" tintcolor="#ffc0a0" offsetx="${pick(9)}">
  ${layer('trees', tiles(6, 20, 2), `offsety="${pick(9)}" tintcolor="#c0ffffff"`)}
  ${layer('unseen', tiles(50, 1, 8), 'visible="0"')}
  ${strip('sign', `offsetx="${pick(60)}" offsety="${pick(60)}"`)}
 </group>
 ${scroll ? strip('fog', `repeatx="1" opacity="0.6" ${scroll(0.5, 1, 0, 70)}`) : ''}
 <objectgroup name="scenery" opacity="0.7">
  ${[1, 2, 3, 4, 5, 6].map(object).join('\n  ')}
  ${scroll ? '' : `<object id="7" template="../art/bush.tx" ${place()}/>`}
 </objectgroup>
 <objectgroup name="walls" visible="0"><properties><property name="collides" type="bool" value="true"/></properties>
  <object id="8" ${place()} rotation="${pick(360)}"><polygon points="0,0 30,0 30,30 15,10 0,30"/></object>
  <object id="9" ${place()}><polyline points="0,0 20,5 30,-10"/></object>
  <object id="10" name="Door 1" type="door" ${place()} width="8" height="16"><properties>
   <property name="next" type="file" value="cave.tmx"/><property name="tint" type="color" value="#80ff0000"/>
   <property name="words">two
lines &amp; more</property><property name="to" type="object" value="8"/><property name="speed" type="float" value="0.5"/>
  </properties></object>
 </objectgroup>
</map>`,
  };
}
