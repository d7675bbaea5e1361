import { noise } from './pixels.mjs';
import { TILE, tiles } from './tiles.mjs';

const COLUMNS = 120;
const ROWS = 13;
const THINGS = {
  H: ['hero'],
  o: ['coin'],
  F: ['flag'],
  C: ['lantern'],
  h: ['heart'],
  J: ['spring'],
  x: ['crate'],
  b: ['bee'],
  '^': ['spikes'],
  s: ['slime', { reach: -3 }],
  L: ['lift', { reach: 7 }],
  B: ['pillar', { depth: -1 }],
  f: ['pillar', { depth: 1 }],
};
const PLANTS = ['tuft', 'daisies', 'tuft', 'bush', 'poppies'];
const FLIPPED = 0x80000000;

/** The plan's last row goes on down into the water. */
const lettersOf = (plan) => (column, row) => plan[Math.min(row, plan.length - 1)]?.[column];
const numberOf = (name) => Object.keys(tiles).indexOf(name) + 1;

function groundAt(letterAt, column, row) {
  const letter = letterAt(column, row);
  if (letter !== '#') return letter === '=' ? numberOf('stone') : 0;
  const name = letterAt(column, row - 1) === '#' ? 'dirt' : 'grass';
  return numberOf(noise(column, row) > 0.5 ? name : `other ${name}`) + (noise(column, row, 1) > 0.5 ? FLIPPED : 0);
}

function plantAt(letterAt, column, row) {
  if (letterAt(column, row) === '>') return numberOf('sign');
  const grows = letterAt(column, row) === ' ' && letterAt(column, row + 1) === '#';
  return grows ? numberOf(PLANTS[Math.floor(noise(column, row, 2) * PLANTS.length * 1.8)]) : 0;
}

function tileLayer(id, name, plan, tileAt) {
  const data = Array.from({ length: COLUMNS * ROWS }, (_, i) =>
    tileAt(lettersOf(plan), i % COLUMNS, Math.floor(i / COLUMNS)),
  );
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

const thingsIn = (plan) =>
  plan.flatMap((line, row) =>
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
const numbered = (objects, first) => objects.map((each, i) => ({ ...each, id: first + i }));

const tileCount = Object.keys(tiles).length;
const tileSize = { tilewidth: TILE, tileheight: TILE };
const image = { image: 'tiles.png', imagewidth: tileCount * TILE, imageheight: TILE };

export const levelOf = (plan) => ({
  type: 'map',
  version: '1.10',
  orientation: 'orthogonal',
  renderorder: 'right-down',
  infinite: false,
  width: COLUMNS,
  height: ROWS,
  ...tileSize,
  nextlayerid: 5,
  nextobjectid: scenery.length + thingsIn(plan).length + 1,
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
    { id: 1, name: 'Scenery', type: 'objectgroup', objects: numbered(scenery, 1) },
    tileLayer(2, 'Plants', plan, plantAt),
    tileLayer(3, 'Ground', plan, groundAt),
    { id: 4, name: 'Things', type: 'objectgroup', objects: numbered(thingsIn(plan), scenery.length + 1) },
  ].map((layer) => ({ ...layer, x: 0, y: 0, opacity: 1, visible: true })),
});
