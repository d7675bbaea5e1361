import type { Runtime } from '../../../core/runtime/runtime.js';
import { runInWorker } from '../../../core/workers/off-thread.js';
import bakeTiles from './bake.worker.js';
import type { Tile } from './tile.js';

const TILES_PER_TASK = 12;

/** Bakes a level's tiles in a worker, ahead of need. The work counts as one of the stage's downloads. */
export class Baker {
  readonly #runtime: Runtime;
  #waiting: Tile[] = [];
  #busy = false;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  get busy(): boolean {
    return this.#busy;
  }

  /** Replaces the list of tiles to bake. */
  bake(tiles: Iterable<Tile>): void {
    this.#waiting = [...tiles].filter(({ baked }) => !baked);
    if (!this.#busy && this.#waiting.length) void this.#work();
  }

  async #work(): Promise<void> {
    const { signal, loading } = this.#runtime;
    const end = loading.begin();
    this.#busy = true;
    try {
      while (this.#waiting.length) {
        const tiles = this.#waiting.splice(0, TILES_PER_TASK).filter(({ baked }) => !baked);
        if (!tiles.length) continue;
        const inputs = tiles.map(({ input }) => input);
        const meshes = await runInWorker(bakeTiles, inputs, signal);
        tiles.forEach((tile, i) => (tile.baked ??= meshes[i]));
      }
    } catch {
      // The page bakes what is left when it is needed, and reports a failure then.
    } finally {
      this.#busy = false;
      end();
    }
  }
}
