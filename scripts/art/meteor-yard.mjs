// Writes Meteor Yard's craft, rock, deck and stars into demo/meteor-yard/art/.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
import { Color, IcosahedronGeometry, Vector3 } from 'three';
import { ConvexGeometry } from 'three/addons/geometries/ConvexGeometry.js';
import { seededRandom } from 'three/src/math/MathUtils.js';
import { ROOT } from '../project.mjs';

const FOLDER = join(ROOT, 'demo/meteor-yard/art');
/** The page recolours `accent`. */
const MATERIALS = {
  hull: { color: '#e8edf5', roughness: 0.5 },
  armour: { color: '#98a2ba', roughness: 0.5 },
  accent: { color: '#cccccc', roughness: 0.45 },
  glass: { color: '#12203a', roughness: 0.2 },
  glow: { color: '#fff2c4', glow: '#ffd98a' },
  stone: { color: '#a08f80', roughness: 1 },
};

seededRandom(7);
const between = (low, high) => low + (high - low) * seededRandom();

/** Each part is the hull around some points, which makes it a closed solid that can be shattered. The nose is +Z. */
const mirror = (points) => points.map(([x, y, z]) => [-x, y, z]);
const symmetric = (material, ...points) => [[material, [...points, ...mirror(points)]]];
const pair = (material, ...points) => [points, mirror(points)].map((side) => [material, side]);
const ring = (sides, radius, y, z = 0) =>
  Array.from({ length: sides }, (_, i) => {
    const angle = ((i + 0.5) / sides) * 2 * Math.PI;
    return [radius * Math.sin(angle), y, z + radius * Math.cos(angle)];
  });

// prettier-ignore
const MODELS = {
  ship: [
    ...symmetric('hull', [0.2, 0, 6], [1.5, 0, 0], [1.3, 0, -3.4], [0.6, 1.5, -0.5], [0.6, 1, -3.4], [0.6, -1, -1]),
    ...pair('accent', [1, -0.2, 2.6], [1, 1, -1], [1, -0.2, -2.8], [5, 0, -2], [5, 0, -4.2], [4.6, 0.4, -2.8]),
    ...symmetric('glass', [0.2, 0.7, 3.3], [0.7, 1, 0.6], [0.4, 1.9, 0.4], [0.5, 1.3, -1]),
    ...symmetric('glow', [0.9, 0.1, -3.3], [0.5, 0.8, -3.3], [0.1, 0.3, -5.8]),
  ],
  drone: [
    ['accent', [...ring(8, 3.6, 0), ...ring(8, 2.4, 1.4), ...ring(8, 2, -1.2)]],
    ...pair('armour', [3.2, -0.5, 3.6], [4.7, -0.5, 2], [4.7, -0.5, -3.4], [3.2, -0.5, -3.4], [3.9, 1, 1.6], [3.9, 1, -3]),
    ['glass', [...ring(8, 1.7, 1.3, 0.3), ...ring(8, 0.9, 2.2, 0.3)]],
    ...symmetric('glow', [1, 0, 3], [0.8, 0.9, 2.8], [0.6, 0.2, 4.2]),
  ],
  hunter: [
    ...symmetric('armour', [0.3, 0, 2.6], [2.2, 0, -1], [1.2, 0, -3.6], [0.7, 1.6, -1], [0.7, -1, -1]),
    ...pair('accent', [1.2, 0, -0.2], [1, 0, -3.2], [4.9, 0, -2], [4.6, 0, 1], [2.4, 0, 5.6], [3.2, 1.2, -0.8], [3.2, -0.6, -0.8]),
    ...symmetric('glow', [0.2, 0.9, 1.4], [0.7, 1.3, -0.4], [0.2, 1.9, -0.6]),
    ...symmetric('glow', [0.8, 0, -3.5], [0.4, 0.6, -3.2], [0.1, 0.2, -5.2]),
  ],
  rock: [['stone', lumps()]],
};

function lumps() {
  const corners = new IcosahedronGeometry(1, 1).getAttribute('position');
  const points = Array.from({ length: corners.count }, (_, i) => new Vector3().fromBufferAttribute(corners, i));
  const distinct = points.filter((point, i) => points.findIndex((other) => other.distanceTo(point) < 1e-3) === i);
  return distinct.map((point) => point.multiplyScalar(between(3.7, 5)).toArray());
}

function modelOf(name, parts) {
  const file = new Document();
  const buffer = file.createBuffer();
  const materials = {};
  const materialOf = (key, { color, roughness = 1, glow = 'black' } = MATERIALS[key]) =>
    (materials[key] ??= file
      .createMaterial(key)
      .setBaseColorFactor([...new Color(color), 1])
      .setEmissiveFactor([...new Color(glow)])
      .setMetallicFactor(0)
      .setRoughnessFactor(roughness));
  const mesh = file.createMesh(name);
  for (const [material, points] of parts) {
    // The points are in decimetres.
    const hull = new ConvexGeometry(points.map((point) => new Vector3(...point).divideScalar(10)));
    const primitive = file.createPrimitive().setMaterial(materialOf(material));
    for (const key of ['position', 'normal']) {
      const accessor = file.createAccessor().setType('VEC3').setArray(hull.getAttribute(key).array).setBuffer(buffer);
      primitive.setAttribute(key.toUpperCase(), accessor);
    }
    mesh.addPrimitive(primitive);
  }
  file.getRoot().setDefaultScene(file.createScene().addChild(file.createNode(name).setMesh(mesh)));
  return file;
}

const svg = (width, height, scale, shapes) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width * scale}" height="${height * scale}" viewBox="0 0 ${width} ${height}">
${shapes.join('\n')}
</svg>\n`;

/** In metres: the yard of 26 by 18, in a rim half a metre wide. */
function deck() {
  const plates = [];
  for (let x = 0.5; x < 26; x += 2) {
    for (let y = 0.5; y < 18; y += 2) {
      const fill = `hsl(220 30% ${between(28, 32).toFixed(1)}%)`;
      plates.push(`<rect x="${x + 0.04}" y="${y + 0.04}" width="1.92" height="1.92" rx=".08" fill="${fill}"/>`);
      if (between(0, 1) > 0.12) continue;
      plates.push(`<path d="M${x + 0.5} ${y + 1}h1" stroke="#2a3655" stroke-width=".7" stroke-dasharray=".1 .125"/>`);
    }
  }
  return svg(27, 19, 72, [
    '<rect width="27" height="19" fill="#222d4a"/>',
    ...plates,
    '<g fill="none" stroke="#8fb4ff" stroke-opacity=".2">',
    '<circle cx="13.5" cy="9.5" r="4" stroke-width=".14" stroke-dasharray="1.094 1"/>',
    '<circle cx="13.5" cy="9.5" r="3.4" stroke-width=".05"/>',
    '</g><g fill="none" stroke="#4fe3ff">',
    '<circle cx="13.5" cy="16.5" r="1.1" stroke-width=".1" stroke-opacity=".5" stroke-dasharray="1.228 .5" stroke-dashoffset="-.25"/>',
    '<rect x=".22" y=".22" width="26.56" height="18.56" stroke="#e5b63c" stroke-width=".26" stroke-dasharray=".5 .5"/>',
    '<rect x=".5" y=".5" width="26" height="18" stroke-width=".08"/>',
    '</g>',
  ]);
}

function stars() {
  const star = () => {
    const [x, y, size, light] = [between(2, 510), between(2, 510), between(0.6, 1.2) ** 2, between(0.3, 1)];
    return `<circle cx="${x.toFixed()}" cy="${y.toFixed()}" r="${size.toFixed(1)}" opacity="${light.toFixed(1)}"/>`;
  };
  return svg(512, 512, 1, ['<g fill="#dfe8ff">', ...Array.from({ length: 110 }, star), '</g>']);
}

await mkdir(FOLDER, { recursive: true });
for (const [name, parts] of Object.entries(MODELS))
  await new NodeIO().write(join(FOLDER, `${name}.glb`), modelOf(name, parts));
await writeFile(join(FOLDER, 'deck.svg'), deck());
await writeFile(join(FOLDER, 'stars.svg'), stars());
