// Writes the demos' models and sounds. A name is a path in demo/, with no extension.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
import { KHRMeshQuantization } from '@gltf-transform/extensions';
import { ROOT } from '../project.mjs';
import { wavOf } from './synth.mjs';

export async function writeModel(name, build) {
  const file = new Document();
  // Normals are bytes.
  file.createExtension(KHRMeshQuantization).setRequired(true);
  file.getRoot().setDefaultScene(file.createScene().addChild(build(file)));
  await new NodeIO().registerExtensions([KHRMeshQuantization]).write(join(ROOT, 'demo', `${name}.glb`), file);
}

/** It needs `lame` on the PATH, whose MP3 files loop without a gap. */
export function writeSound(name, samples) {
  execFileSync('lame', ['--quiet', '-V', '7', '-', join(ROOT, 'demo', `${name}.mp3`)], { input: wavOf(samples) });
}
