// Writes the models and sounds of Crossroads. It needs `lame` on the PATH.
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { ROOT } from '../project.mjs';
import { meshIn } from './cloud-hop/painting.mjs';
import { CREEPS, creepIn } from './crossroads/creeps.mjs';
import { landIn } from './crossroads/land.mjs';
import { EFFECTS, TUNE } from './crossroads/sounds.mjs';
import { TOWERS } from './crossroads/towers.mjs';
import { mixed } from './music.mjs';
import { render } from './synth.mjs';
import { writeModel, writeSound } from './writing.mjs';

const FOLDER = 'crossroads/art';

await mkdir(join(ROOT, 'demo', FOLDER), { recursive: true });
for (const [name, parts] of Object.entries(TOWERS))
  await writeModel(`${FOLDER}/${name}`, (file) => file.createNode(name).setMesh(meshIn(file, parts())));
for (const [name, creep] of Object.entries(CREEPS))
  await writeModel(`${FOLDER}/${name}`, (file) => creepIn(file, creep));
await writeModel(`${FOLDER}/land`, landIn);
for (const [name, recipe] of Object.entries(EFFECTS)) writeSound(`${FOLDER}/${name}`, render(recipe));
writeSound(`${FOLDER}/tune`, mixed(TUNE));
