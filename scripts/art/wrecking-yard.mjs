// Writes Wrecking Yard's textures, and its obelisk: a whole mesh, and beside it the ready-made parts that it breaks into.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
import { Color, Vector3 } from 'three';
import { ConvexGeometry } from 'three/addons/geometries/ConvexGeometry.js';
import { ROOT } from '../project.mjs';

const FOLDER = join(ROOT, 'demo/wrecking-yard');
const SHAFT = { height: 4.4, foot: 0.6, top: 0.36, courses: 6 };
const TIP_HEIGHT = 0.8;

const file = new Document();
const buffer = file.createBuffer();
const scene = file.createScene();
const material = (name, color, metallic) =>
  file
    .createMaterial(name)
    .setBaseColorFactor([...new Color(color), 1])
    .setMetallicFactor(metallic)
    .setRoughnessFactor(0.45);
const [stone, gold] = [material('stone', '#f1ead9', 0), material('gold', '#ffc53d', 0.6)];

/** The shaft's corners at a height, from `left` to `right` as shares of its half width, tilted by `slope`. */
function course(y, left = -1, right = 1, slope = 0) {
  return [left, right].flatMap((x) => {
    const height = y + x * slope;
    const half = SHAFT.foot + ((SHAFT.top - SHAFT.foot) * height) / SHAFT.height;
    return [-1, 1].map((z) => new Vector3(x * half, height, z * half));
  });
}

function addHull(name, surface, points) {
  const hull = new ConvexGeometry(points);
  const primitive = file.createPrimitive().setMaterial(surface);
  for (const key of ['position', 'normal']) {
    primitive.setAttribute(
      key.toUpperCase(),
      file.createAccessor().setType('VEC3').setArray(hull.getAttribute(key).array).setBuffer(buffer),
    );
  }
  scene.addChild(file.createNode(name).setMesh(file.createMesh(name).addPrimitive(primitive)));
}

const tip = [...course(SHAFT.height), new Vector3(0, SHAFT.height + TIP_HEIGHT, 0)];
addHull('Shaft', stone, [...course(0), ...course(SHAFT.height)]);
addHull('Tip', gold, tip);
addHull('Tip_cell', gold, tip);
const slopeOf = (joint) => (joint % SHAFT.courses ? (joint % 2 ? 0.2 : -0.2) : 0);
for (let i = 0; i < SHAFT.courses; i++) {
  const split = i % 2 ? 0.3 : -0.3;
  [
    [-1, split],
    [split, 1],
  ].forEach(([left, right], side) => {
    const corners = [i, i + 1].flatMap((joint) =>
      course((joint * SHAFT.height) / SHAFT.courses, left, right, slopeOf(joint)),
    );
    addHull(`Shaft_cell.${i}${side}`, stone, corners);
  });
}

file.getRoot().setDefaultScene(scene);
await new NodeIO().write(join(FOLDER, 'obelisk.glb'), file);

/** The page tints the grey ones. */
const TEXTURES = {
  crate: `<path d="M0 0h128v128H0z" fill="#ddd"/><path d="M40 0v128M64 0v128M88 0v128" stroke="#aaa" stroke-width="2"/>
<path d="M14 114 114 14" stroke="#999" stroke-width="20"/><path d="M14 114 114 14" stroke="#fff" stroke-width="15"/>
<path d="M9 9h110v110H9z" fill="none" stroke="#999" stroke-width="19"/><path d="M9 9h110v110H9z" fill="none" stroke="#fff" stroke-width="13"/>`,
  barrel: `<path d="M0 0h128v128H0z" fill="#e5322d"/><path d="M0 50h128v28H0z" fill="#ffd35c"/>
<path d="M0 3h128M0 36h128M0 92h128M0 125h128" stroke="#8f1712" stroke-width="6"/>`,
  brick: '<path d="M0 0h128v128H0z" fill="#999"/><rect x="3" y="7" width="122" height="114" rx="4" fill="#fff"/>',
};
for (const [name, shapes] of Object.entries(TEXTURES)) {
  await writeFile(
    join(FOLDER, `${name}.svg`),
    `<svg xmlns="http://www.w3.org/2000/svg" width="128" height="128">${shapes}</svg>\n`,
  );
}
