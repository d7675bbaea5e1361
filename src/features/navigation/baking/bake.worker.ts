import { defineJob } from '../../../core/workers/job.js';
import { bakeTile } from './bake-tile.js';
import type { TileInput } from './tile-mesh.js';

export default defineJob(import.meta.url, (tiles: readonly TileInput[]) => tiles.map(bakeTile));
