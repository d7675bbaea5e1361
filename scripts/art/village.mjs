// Writes the models of the "Models and detail levels" demo, packed with meshopt.
import { join } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
import {
  ALL_EXTENSIONS,
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  KHRLightsPunctual,
} from '@gltf-transform/extensions';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { ExtrudeGeometry, IcosahedronGeometry, Shape, Vector2, Vector3 } from 'three';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import { ROOT } from '../project.mjs';
import { QUARTER, accessorIn, ball, bothSides, box, faceted, nodeIn, turned } from './modelling.mjs';

/** A ball of foliage, with lumps that take many triangles. */
function crown(radius, at) {
  const geometry = mergeVertices(new IcosahedronGeometry(1, 8).deleteAttribute('normal').deleteAttribute('uv'));
  const { position } = geometry.attributes;
  const point = new Vector3();
  for (let i = 0; i < position.count; i++) {
    const { x, y, z } = point.fromBufferAttribute(position, i);
    const lump = Math.sin(7 * x + at[0]) * Math.sin(7 * y + at[1]) * Math.sin(7 * z + at[2]);
    position.setXYZ(i, ...point.multiplyScalar(radius * (1 + 0.11 * lump)));
  }
  geometry.computeVertexNormals();
  return geometry.translate(...at);
}

const gable = () =>
  new ExtrudeGeometry(new Shape([new Vector2(-1.5, 2), new Vector2(1.5, 2), new Vector2(0, 3.1)]), {
    depth: 3,
    bevelEnabled: false,
  }).translate(0, 0, -1.5);
const slope = (side) =>
  box([2.3, 0.2, 3.5], [0, 0, 0])
    .rotateZ(-0.63 * side)
    .translate(0.87 * side, 2.57, 0);

const TREE = {
  '#8a5a36': [turned(0.45, 0, 0.27, 0.5, 0.2, 2.4)],
  '#4ea24f': [crown(1.35, [0, 3.2, 0]), crown(0.9, [0.95, 2.4, 0.4]), crown(0.85, [-0.85, 2.5, -0.5])],
};
const COTTAGE = {
  '#f6ead2': [box([3, 2.2, 3], [0, 1, 0]), gable()],
  '#d1553d': [...bothSides((side) => [slope(side)]), box([0.45, 1.2, 0.45], [0.8, 3, -0.6])],
  '#3c6ea8': [box([0.8, 1.5, 0.2], [-0.6, 0.7, 1.47])],
  '#ffd76a': [box([0.7, 0.7, 0.2], [0.7, 1.2, 1.45]), box([3.1, 0.7, 0.9], [0, 1.2, 0]), ball(0.25, [0, 2.4, 1.35])],
};
const LANTERN = {
  '#2f3746': [turned(0.2, 0, 0.07, 0.4, 0.05, 2.1, 0.16, 2.15), turned(0.3, 2.55, 0, 2.8)],
  '#ffe9b0': [ball(0.22, [0, 2.36, 0])],
};
const SQUARE = { '#d8c7a3': [turned(5.6, 0, 5.5, 0.06, 0, 0.06)] };
const FOUNTAIN = {
  '#aab2bf': [
    faceted(turned(1.6, 0, 1.6, 0.55, 1.35, 0.55, 1.35, 0.2).toNonIndexed()),
    turned(0.35, 0.2, 0.2, 1.1, 0.75, 1.4, 0.6, 1.42, 0, 1.3),
  ],
  '#4cb6ea': [turned(1.4, 0.4, 0, 0.4), turned(0.62, 1.4, 0.12, 1.42, 0.08, 1.9, 0, 2)],
};
const STALL = {
  '#b07a45': [box([1.6, 0.8, 0.8], [0, 0.45, 0]), ...bothSides((x) => [box([0.1, 1.9, 0.1], [0.75 * x, 0.95, 0.3])])],
  '#e5484d': [-0.7, 0, 0.7].map((x) => box([0.36, 0.12, 1.2], [x, 1.9, 0])),
  '#ffffff': [-0.35, 0.35].map((x) => box([0.36, 0.12, 1.2], [x, 1.9, 0])),
  '#f59e0b': [-0.45, -0.15, 0.15, 0.45].map((x) => ball(0.15, [x, 0.97, 0])),
};

async function write(name, fill) {
  const file = new Document();
  file.createExtension(EXTMeshoptCompression).setRequired(true);
  fill(file);
  await MeshoptEncoder.ready;
  await new NodeIO()
    .registerExtensions(ALL_EXTENSIONS)
    .registerDependencies({ 'meshopt.encoder': MeshoptEncoder })
    .write(join(ROOT, 'demo/models', `${name}.glb`), file);
}

await write('tree', (file) => file.createScene().addChild(nodeIn(file, TREE)));

await write('village', (file) => {
  const around = (radius, turns) => turns.map((turn) => [Math.sin(turn) * radius, 0, Math.cos(turn) * radius]);
  /** Instances on a circle, each facing its middle. */
  const ring = (colors, radius, turns) => {
    const facing = turns.flatMap((turn) => [0, Math.sin(turn / 2 + QUARTER), 0, Math.cos(turn / 2 + QUARTER)]);
    const copies = file
      .createExtension(EXTMeshGPUInstancing)
      .createInstancedMesh()
      .setAttribute('TRANSLATION', accessorIn(file, 'VEC3', Float32Array.from(around(radius, turns).flat())))
      .setAttribute('ROTATION', accessorIn(file, 'VEC4', Float32Array.from(facing)));
    return nodeIn(file, colors).setExtension('EXT_mesh_gpu_instancing', copies);
  };

  const lanternTurns = [1, 2.45, 3.83, 5.28];
  const lanterns = ring(LANTERN, 4.6, lanternTurns);
  lanterns.getMesh().listPrimitives()[1].getMaterial().setEmissiveFactor([1, 0.75, 0.35]);
  const glow = file.createExtension(KHRLightsPunctual).createLight().setType('point');
  glow.setColor([1, 0.68, 0.35]).setIntensity(22).setRange(12);
  const shared = [
    nodeIn(file, SQUARE),
    ring(COTTAGE, 7.2, [1.5, 2.3, 3.14, 3.98, 4.78]),
    lanterns,
    ...around(4.6, lanternTurns).map(([x, , z]) =>
      file.createNode().setTranslation([x, 2.36, z]).setExtension('KHR_lights_punctual', glow),
    ),
  ];
  const own = { Fountain: nodeIn(file, FOUNTAIN), Market: ring(STALL, 2.6, [1.7, 2.65, 3.63, 4.58]) };
  for (const [name, node] of Object.entries(own)) {
    const scene = file.createScene(name);
    for (const child of [node, ...shared]) scene.addChild(child);
  }
});
