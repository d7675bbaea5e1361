// Writes Last Stand's models and sounds. It needs `lame` on the PATH.
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { ROOT } from '../project.mjs';
import { meshIn } from './cloud-hop/painting.mjs';
import { MODELS } from './last-stand/models.mjs';
import { EFFECTS, TUNE } from './last-stand/sounds.mjs';
import { mixed } from './music.mjs';
import { render } from './synth.mjs';
import { writeModel, writeSound } from './writing.mjs';

const FOLDER = 'last-stand/art';

await mkdir(join(ROOT, 'demo', FOLDER), { recursive: true });
for (const [name, parts] of Object.entries(MODELS))
  await writeModel(`${FOLDER}/${name}`, (file) => file.createNode(name).setMesh(meshIn(file, parts())));
for (const [name, recipe] of Object.entries(EFFECTS)) writeSound(`${FOLDER}/${name}`, render(recipe));
writeSound(`${FOLDER}/tune`, mixed(TUNE));
