// Writes Hill Rally's height map, models and sounds. It needs `lame` on the PATH.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ROOT } from '../project.mjs';
import { meshIn } from './cloud-hop/painting.mjs';
import { buildCar } from './hill-rally/car.mjs';
import { SCENERY } from './hill-rally/scenery.mjs';
import { SOUNDS } from './hill-rally/sounds.mjs';
import { heightMap } from './hill-rally/valley.mjs';
import { writeModel, writeSound } from './writing.mjs';

const FOLDER = 'hill-rally/art';

await mkdir(join(ROOT, 'demo', FOLDER), { recursive: true });
await writeFile(join(ROOT, 'demo', FOLDER, 'valley.png'), heightMap());
await writeModel(`${FOLDER}/car`, buildCar);
for (const [name, parts] of Object.entries(SCENERY))
  await writeModel(`${FOLDER}/${name}`, (file) => file.createNode(name).setMesh(meshIn(file, { [name]: parts() })));
for (const [name, samples] of Object.entries(SOUNDS)) writeSound(`${FOLDER}/${name}`, samples());
