// Writes Cloud Hop's models and sounds. It needs `lame` on the PATH, whose MP3 files loop without a gap.
import { execFileSync } from 'node:child_process';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
import { KHRMeshQuantization } from '@gltf-transform/extensions';
import { ROOT } from '../project.mjs';
import { buildFox } from './cloud-hop/fox.mjs';
import { meshIn } from './cloud-hop/painting.mjs';
import { SCENERY } from './cloud-hop/scenery.mjs';
import { EFFECTS, TUNE } from './cloud-hop/sounds.mjs';
import { RATE, render, wavOf } from './synth.mjs';

const FOLDER = join(ROOT, 'demo/cloud-hop/art');

async function writeModel(name, build) {
  const file = new Document();
  // Normals are bytes.
  file.createExtension(KHRMeshQuantization).setRequired(true);
  file.getRoot().setDefaultScene(file.createScene().addChild(build(file)));
  await new NodeIO().registerExtensions([KHRMeshQuantization]).write(join(FOLDER, `${name}.glb`), file);
}

function writeSound(name, samples) {
  execFileSync('lame', ['--quiet', '-V', '7', '-', join(FOLDER, `${name}.mp3`)], { input: wavOf(samples) });
}

/** Mixes a loop. What rings past its end comes in at its start. */
function mixed({ seconds, notes }) {
  const samples = new Float32Array(Math.round(seconds * RATE));
  for (const [start, recipe] of notes)
    render(recipe).forEach((sample, i) => (samples[(Math.round(start * RATE) + i) % samples.length] += sample));
  return samples.map(Math.tanh);
}

await mkdir(FOLDER, { recursive: true });
await writeModel('fox', buildFox);
for (const [name, parts] of Object.entries(SCENERY))
  await writeModel(name, (file) => file.createNode(name).setMesh(meshIn(file, parts())));
for (const [name, recipe] of Object.entries(EFFECTS)) writeSound(name, render(recipe));
writeSound('tune', mixed(TUNE));
