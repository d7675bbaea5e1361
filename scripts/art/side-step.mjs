// Draws Side Step's pixel art and writes its Tiled maps, into demo/side-step/art/.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../project.mjs';
import { levelOf } from './side-step/level.mjs';
import { PLANS } from './side-step/plans.mjs';
import { sheetOf } from './side-step/pixels.mjs';
import { sprites } from './side-step/sprites.mjs';
import { tiles } from './side-step/tiles.mjs';

const folder = join(ROOT, 'demo/side-step/art');
mkdirSync(folder, { recursive: true });
for (const [name, frames] of Object.entries({ ...sprites, tiles: Object.values(tiles) })) {
  writeFileSync(join(folder, `${name}.png`), sheetOf(frames));
}
PLANS.forEach((plan, i) => writeFileSync(join(folder, `${i + 1}.tmj`), `${JSON.stringify(levelOf(plan))}\n`));
