// Writes the animation demo's tentacle: a chain of rigid parts with no skin and no clips, for FABRIK to bend.
import { join } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
import { CapsuleGeometry, Color, SphereGeometry } from 'three';
import { ROOT } from '../project.mjs';

const LINKS = 9;
const LINK_LENGTH = 0.34;

const file = new Document();
const buffer = file.createBuffer();
const surface = (name, color) =>
  file
    .createMaterial(name)
    .setBaseColorFactor([...new Color(color), 1])
    .setMetallicFactor(0)
    .setRoughnessFactor(0.4);
const [shell, joint] = [surface('shell', '#f4f1ea'), surface('joint', '#16a6a0')];

function primitiveOf({ index, attributes }, material) {
  const data = (type, { array }) => file.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const primitive = file.createPrimitive().setMaterial(material).setIndices(data('SCALAR', index));
  return primitive
    .setAttribute('POSITION', data('VEC3', attributes.position))
    .setAttribute('NORMAL', data('VEC3', attributes.normal));
}

const link = file
  .createMesh('Link')
  .addPrimitive(primitiveOf(new SphereGeometry(0.17, 16, 12), joint))
  .addPrimitive(
    primitiveOf(new CapsuleGeometry(0.13, LINK_LENGTH - 0.12, 4, 16).translate(0, LINK_LENGTH / 2, 0), shell),
  );

let parent = file.createScene();
file.getRoot().setDefaultScene(parent);
for (let i = 0; i <= LINKS; i++) {
  const node = file.createNode(i < LINKS ? `Link${i + 1}` : 'Tip').setTranslation([0, i ? LINK_LENGTH : 0, 0]);
  // Each link is a little smaller than the last.
  if (i) node.setScale([0.93, 0.93, 0.93]);
  parent.addChild(i < LINKS ? node.setMesh(link) : node);
  parent = node;
}
await new NodeIO().write(join(ROOT, 'demo/animation/tentacle.glb'), file);
