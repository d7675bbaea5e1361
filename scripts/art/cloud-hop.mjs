// Writes Cloud Hop's models and sounds. It needs `lame` on the PATH.
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { ROOT } from '../project.mjs';
import { buildFox } from './cloud-hop/fox.mjs';
import { meshIn } from './cloud-hop/painting.mjs';
import { SCENERY } from './cloud-hop/scenery.mjs';
import { EFFECTS, TUNE } from './cloud-hop/sounds.mjs';
import { mixed } from './music.mjs';
import { render } from './synth.mjs';
import { writeModel, writeSound } from './writing.mjs';

const FOLDER = 'cloud-hop/art';

await mkdir(join(ROOT, 'demo', FOLDER), { recursive: true });
await writeModel(`${FOLDER}/fox`, buildFox);
for (const [name, parts] of Object.entries(SCENERY))
  await writeModel(`${FOLDER}/${name}`, (file) => file.createNode(name).setMesh(meshIn(file, parts())));
for (const [name, recipe] of Object.entries(EFFECTS)) writeSound(`${FOLDER}/${name}`, render(recipe));
writeSound(`${FOLDER}/tune`, mixed(TUNE));
