// Writes the tiling images that the demos share, in demo/surfaces/: a colour map and a normal map for each surface.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { MathUtils, Vector3 } from 'three';
import { ROOT } from '../project.mjs';

const FOLDER = join(ROOT, 'demo/surfaces');
const SIZE = 256;
/** Fewer levels in a channel make a much smaller file. */
const LEVEL_STEP = 5;

const { lerp, smoothstep, clamp, euclideanModulo: wrap } = MathUtils;
const chance = (x, y) => wrap(Math.sin(x * 127.1 + y * 311.7 + 5) * 43758.5453, 1);
/** The distance to the nearest whole number. */
const toEdge = (value) => Math.abs(value - Math.round(value));

/** Value noise from 0 to 1 that tiles, with so many cells across and down. */
function noise(u, v, across, down = across) {
  const [x, y] = [Math.floor(u * across), Math.floor(v * down)];
  const [right, below] = [smoothstep(u * across - x, 0, 1), smoothstep(v * down - y, 0, 1)];
  const row = (at) => lerp(chance(wrap(x, across), at), chance(wrap(x + 1, across), at), right);
  return lerp(row(wrap(y, down)), row(wrap(y + 1, down)), below);
}
const blotches = (u, v) => 0.5 * noise(u, v, 4) + 0.3 * noise(u, v, 9) + 0.2 * noise(u, v, 23);
const stud = (x, y, radius) => 1 - smoothstep(Math.hypot(x, y), 0.5 * radius, radius);

/** Each gives a point's `color` (one number for a grey that the page tints), its `height` in pixels, and other maps. */
const SURFACES = {
  bricks(u, v) {
    const row = Math.floor(v * 8);
    const along = u * 4 + (row % 2) / 2;
    const face = smoothstep(Math.min(toEdge(along) / 4, toEdge(v * 8) / 8), 0.004, 0.014);
    const fired = chance(Math.floor(along) % 4, row);
    const shade = 0.72 + 0.22 * fired + 0.2 * blotches(u, v);
    const clay = [0.72, 0.33 + 0.1 * chance(row, Math.floor(along) % 4), 0.25];
    return {
      color: clay.map((channel, i) => lerp([0.7, 0.66, 0.6][i], channel * shade, face)),
      height: face * (2 + fired + noise(u, v, 32)),
    };
  },
  slabs(u, v) {
    const face = smoothstep(Math.min(toEdge(u * 2), toEdge(v * 2)), 0.003, 0.016);
    const shade = 0.68 + 0.1 * chance(Math.floor(u * 2), Math.floor(v * 2)) + 0.2 * blotches(u, v);
    return { color: lerp(0.45, shade + 0.04 * noise(u, v, 96), face), height: 1.5 * face + 0.35 * noise(u, v, 40) };
  },
  planks(u, v) {
    const face = smoothstep(toEdge(v * 6), 0.01, 0.06);
    const board = chance(Math.floor(v * 6), 1);
    const grain = noise(u + board, v, 4, 72);
    return { color: lerp(0.35, 0.68 + 0.16 * board + 0.16 * grain, face), height: 2 * face + 0.5 * grain };
  },
  corrugated(u, v) {
    const rib = smoothstep(toEdge(u * 6), 0.15, 0.35);
    return { color: 0.7 + 0.1 * rib + 0.2 * noise(u, v, 14, 2) * blotches(u, v) * 1.6, height: 7 * rib };
  },
  tread(u, v) {
    const face = smoothstep(Math.min(toEdge(u), toEdge(v)), 0.003, 0.014);
    const [x, y] = [wrap(u * 8, 1) - 0.5, wrap(v * 8, 1) - 0.5];
    const lean = (Math.floor(u * 8) + Math.floor(v * 8)) % 2 ? 1 : -1;
    const lug = stud((x + lean * y) / 4, x - lean * y, 0.19);
    const wear = blotches(u, v);
    return {
      color: lerp(0.25, 0.62 + 0.2 * wear + 0.15 * lug, face),
      height: 2 * face + 1.8 * lug,
      orm: [lerp(0.3, 1, face), 0.3 + 0.5 * wear, 0.85 * face],
    };
  },
  panels(u, v) {
    const face = smoothstep(Math.min(toEdge(u * 2) / 2, toEdge(v), Math.abs(v - 0.68)), 0.003, 0.012);
    const rivet = stud(toEdge(u * 2) / 2 - 0.04, toEdge(v) - 0.04, 0.014);
    const vent = u > 0.58 && u < 0.92 && v > 0.76 && v < 0.92 ? smoothstep(toEdge(v * 25), 0.15, 0.3) : 0;
    const lamp = Number(Math.abs(v - 0.2) < 0.012 && toEdge(u * 2) > 0.16);
    return {
      color: lerp(0.25, (v > 0.68 ? 0.6 : 0.82) + 0.14 * blotches(u, v), face) * (1 - 0.6 * vent),
      height: 2.5 * face + 2 * rivet - 2 * vent - lamp,
      glow: lamp,
    };
  },
};

function write(name, pixelAt) {
  const grey = typeof pixelAt(0, 0) === 'number';
  const image = new PNG({ width: SIZE, height: SIZE });
  const byteOf = (value) => clamp(128 + Math.round((255 * value - 128) / LEVEL_STEP) * LEVEL_STEP, 0, 255);
  for (let i = 0; i < SIZE * SIZE; i++) {
    const pixel = pixelAt(i % SIZE, Math.floor(i / SIZE));
    image.data.set([...(grey ? [pixel, pixel, pixel] : pixel).map((value) => value && byteOf(value)), 255], 4 * i);
  }
  const options = { colorType: grey ? 0 : 2, filterType: 0, deflateStrategy: 0 };
  writeFileSync(join(FOLDER, `${name}.png`), PNG.sync.write(image, options));
}

mkdirSync(FOLDER, { recursive: true });
for (const [name, surface] of Object.entries(SURFACES)) {
  const at = (x, y) => surface((wrap(x, SIZE) + 0.5) / SIZE, (wrap(y, SIZE) + 0.5) / SIZE);
  write(name, (x, y) => at(x, y).color);
  write(`${name}-normal`, (x, y) => {
    // Rows run down the image, and green points up.
    const normal = new Vector3(at(x - 1, y).height - at(x + 1, y).height, at(x, y + 1).height - at(x, y - 1).height, 2);
    return [...normal.normalize()].map((part) => 0.5 + part / 2);
  });
  for (const map of ['orm', 'glow']) if (map in at(0, 0)) write(`${name}-${map}`, (x, y) => at(x, y)[map]);
}

const DRAWINGS = {
  hazard: '<path d="M0 0h128v128H0z" fill="#f5b820"/><path d="M0 0h64L0 64zM128 0v64l-64 64H0z" fill="#23252b"/>',
  arrow: '<path d="M64 22l52 48v36L64 58l-52 48V70z" fill="#fff"/>',
  ring: `<circle cx="64" cy="64" r="61" fill="#fff" fill-opacity=".14" stroke="#fff" stroke-width="2.5"/>
<circle cx="64" cy="64" r="54" fill="none" stroke="#fff" stroke-width="4" stroke-dasharray="8 6.14"/>`,
};
for (const [name, shapes] of Object.entries(DRAWINGS)) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="256" height="256" viewBox="0 0 128 128">${shapes}</svg>\n`;
  writeFileSync(join(FOLDER, `${name}.svg`), svg);
}
