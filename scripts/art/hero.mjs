// Writes the skinned, animated hero of The Terminal and of the animation demo.
import { join } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
import { Color, Matrix4 } from 'three';
import { mergeGeometries, mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import { ROOT } from '../project.mjs';
import { MATERIALS, PARTS } from './hero/body.mjs';
import { BONES, boneIndex } from './hero/bones.mjs';
import { CLIPS } from './hero/clips.mjs';

const file = new Document();
const buffer = file.createBuffer();
const accessor = (type, array) => file.createAccessor().setType(type).setArray(array).setBuffer(buffer);

const nodes = {};
for (const { name, parent, at } of BONES) {
  const offset = parent ? at.clone().sub(BONES[boneIndex(parent)].at) : at;
  nodes[name] = file.createNode(name).setTranslation(offset.toArray());
  nodes[parent]?.addChild(nodes[name]);
}

function primitiveOf([name, { color, roughness, glows }]) {
  const [joints, weights] = [[], []];
  const geometries = PARTS.filter(([material]) => material === name).map(([, bones, shape]) => {
    const geometry = mergeVertices(shape.deleteAttribute('uv'));
    const { position } = geometry.attributes;
    for (let i = 0; i < position.count; i++) {
      const [first, second, share] = typeof bones === 'string' ? [bones, bones, 0] : bones(position.getY(i));
      const weight = Math.round(255 * share);
      joints.push(weight < 255 ? boneIndex(first) : 0, weight ? boneIndex(second) : 0, 0, 0);
      weights.push(255 - weight, weight, 0, 0);
    }
    return geometry;
  });
  const merged = mergeGeometries(geometries);
  merged.normalizeNormals();
  const rgb = [...new Color(color)];
  const material = file
    .createMaterial(name)
    .setBaseColorFactor([...rgb, 1])
    .setMetallicFactor(0)
    .setRoughnessFactor(roughness);
  return file
    .createPrimitive()
    .setMaterial(glows ? material.setEmissiveFactor(rgb) : material)
    .setIndices(accessor('SCALAR', Uint16Array.from(merged.index.array)))
    .setAttribute('POSITION', accessor('VEC3', merged.attributes.position.array))
    .setAttribute('NORMAL', accessor('VEC3', merged.attributes.normal.array))
    .setAttribute('JOINTS_0', accessor('VEC4', Uint8Array.from(joints)))
    .setAttribute('WEIGHTS_0', accessor('VEC4', Uint8Array.from(weights)).setNormalized(true));
}

function addClip([name, [seconds, rate, poseAt]]) {
  const count = Math.round(seconds * rate);
  const phases = Array.from({ length: count + 1 }, (_, i) => i / count);
  const poses = phases.map(poseAt);
  const times = accessor(
    'SCALAR',
    Float32Array.from(phases, (phase) => phase * seconds),
  );
  const clip = file.createAnimation(name);
  const addTrack = (bone, path, type, values) => {
    const output = accessor(type, Float32Array.from(values.flatMap((value) => value.toArray())));
    const sampler = file.createAnimationSampler().setInput(times).setOutput(output);
    clip
      .addSampler(sampler)
      .addChannel(file.createAnimationChannel().setTargetNode(nodes[bone]).setTargetPath(path).setSampler(sampler));
  };
  addTrack(
    'Hips',
    'translation',
    'VEC3',
    poses.map(({ hips }) => hips),
  );
  for (const bone of Object.keys(poses[0].turns))
    addTrack(
      bone,
      'rotation',
      'VEC4',
      poses.map(({ turns }) => turns[bone]),
    );
}

const mesh = file.createMesh('Suit');
for (const material of Object.entries(MATERIALS)) mesh.addPrimitive(primitiveOf(material));
const unbinds = BONES.flatMap(({ at }) => new Matrix4().makeTranslation(at.clone().negate()).toArray());
const skin = file
  .createSkin()
  .setSkeleton(nodes.Hips)
  .setInverseBindMatrices(accessor('MAT4', Float32Array.from(unbinds)));
for (const node of Object.values(nodes)) skin.addJoint(node);
Object.entries(CLIPS).forEach(addClip);

const scene = file.createScene().addChild(nodes.Hips).addChild(file.createNode('Suit').setMesh(mesh).setSkin(skin));
file.getRoot().setDefaultScene(scene);
await new NodeIO().write(join(ROOT, 'demo/terminal/hero.glb'), file);
