import { noise } from './pixels.mjs';
import { TILE, tiles } from './tiles.mjs';

// # earth, = stone, > sign. The other letters are objects: see THINGS.
const PLAN = [
  '##                                                                          ##',
  '##                                                                          ##',
  '##                                                                          ##',
  '##                                                       oo       ooo       ##',
  '##                 oo                            oo         o     ===       ##',
  '##               o                    o o              o   ###              ##',
  '##              ###    o o o                          ###  ###        s  F  ##',
  '##   H > ooo  #####   f B f B fsB                ^^   ###  ###  ##############',
  '###################  ############## L        ############  ###  ##############',
];
const ROWS = 13;
const THINGS = {
  H: ['hero'],
  o: ['coin'],
  F: ['flag'],
  '^': ['spikes'],
  s: ['slime', { reach: -3 }],
  L: ['lift', { reach: 7 }],
  B: ['pillar', { depth: -1 }],
  f: ['pillar', { depth: 1 }],
};
const PLANTS = ['tuft', 'daisies', 'tuft', 'bush', 'poppies'];
const COLUMNS = PLAN[0].length;
const FLIPPED = 0x80000000;

/** The plan's last row goes on down into the water. */
const letterAt = (column, row) => PLAN[Math.min(row, PLAN.length - 1)]?.[column];
const numberOf = (name) => Object.keys(tiles).indexOf(name) + 1;

function groundAt(column, row) {
  const letter = letterAt(column, row);
  if (letter !== '#') return letter === '=' ? numberOf('stone') : 0;
  const name = letterAt(column, row - 1) === '#' ? 'dirt' : 'grass';
  return numberOf(noise(column, row) > 0.5 ? name : `other ${name}`) + (noise(column, row, 1) > 0.5 ? FLIPPED : 0);
}

function plantAt(column, row) {
  if (letterAt(column, row) === '>') return numberOf('sign');
  const grows = letterAt(column, row) === ' ' && letterAt(column, row + 1) === '#';
  return grows ? numberOf(PLANTS[Math.floor(noise(column, row, 2) * PLANTS.length * 1.8)]) : 0;
}

function tileLayer(id, name, tileAt) {
  const data = Array.from({ length: COLUMNS * ROWS }, (_, i) => tileAt(i % COLUMNS, Math.floor(i / COLUMNS)));
  return { id, name, type: 'tilelayer', width: COLUMNS, height: ROWS, data };
}

function object(column, row, type, given = {}) {
  const properties = Object.entries(given).map(([name, value]) => ({ name, type: 'float', value: +value.toFixed(2) }));
  const [x, y] = [column, row].map((cells) => Math.round(cells * TILE));
  return { name: '', type, x, y, width: TILE, height: TILE, rotation: 0, visible: true, properties };
}

/** Things far behind the level, one every so many columns. */
function scatter(type, every, place) {
  return Array.from({ length: Math.ceil((COLUMNS + 80) / every) }, (_, i) => {
    const vary = (seed, least, most) => least + noise(i, every, seed) * (most - least);
    const { row, ...properties } = place(vary);
    return object(i * every - 40 + vary(9, 0, every / 2), row, type, properties);
  });
}

const things = PLAN.flatMap((line, row) =>
  [...line].flatMap((letter, column) => (THINGS[letter] ? [object(column, row, ...THINGS[letter])] : [])),
);
const scenery = [
  ...scatter('island', 13, (vary) => ({
    row: 10,
    depth: -vary(1, 15, 26),
    size: vary(2, 0.8, 1.25),
    turn: vary(3, -60, 60),
  })),
  ...scatter('peak', 17, (vary) => ({ row: 10, depth: -vary(1, 60, 85), size: vary(2, 0.7, 1.3) })),
  ...scatter('cloud', 14, (vary) => ({ row: vary(3, -7, 0), depth: -vary(1, 25, 50), size: vary(2, 0.7, 1.3) })),
];
const objects = [...things, ...scenery];
objects.forEach((each, i) => (each.id = i + 1));

const tileCount = Object.keys(tiles).length;
const tileSize = { tilewidth: TILE, tileheight: TILE };
const image = { image: 'tiles.png', imagewidth: tileCount * TILE, imageheight: TILE };

export const level = {
  type: 'map',
  version: '1.10',
  orientation: 'orthogonal',
  renderorder: 'right-down',
  infinite: false,
  width: COLUMNS,
  height: ROWS,
  ...tileSize,
  nextlayerid: 5,
  nextobjectid: objects.length + 1,
  tilesets: [
    {
      firstgid: 1,
      name: 'Meadow',
      ...tileSize,
      ...image,
      columns: tileCount,
      tilecount: tileCount,
      margin: 0,
      spacing: 0,
    },
  ],
  layers: [
    { id: 1, name: 'Scenery', type: 'objectgroup', objects: scenery },
    tileLayer(2, 'Plants', plantAt),
    tileLayer(3, 'Ground', groundAt),
    { id: 4, name: 'Things', type: 'objectgroup', objects: things },
  ].map((layer) => ({ ...layer, x: 0, y: 0, opacity: 1, visible: true })),
};
