import type { Snapshot } from '../../core/snapshot.js';
import type { SceneProbe } from '../scene-probe.js';
import type { Edits } from './edits.js';

const MOST_MOMENTS = 300;
const MOST_BYTES = 64e6;
/** About what an element's state takes in a snapshot, beside the physics world's own bytes. */
const BYTES_PER_ELEMENT = 200;
/** Game seconds between moments, at least. */
const GAP = 0.1;
/** So many times what a snapshot took must pass before the next, so that a large scene keeps its frame rate. */
const REST = 20;

interface Moment {
  readonly snapshot: Snapshot;
  readonly bytes: number;
  /** How many edits had been made. */
  readonly edits: number;
}

/** The last moments of the run, to go back to. */
export class Timeline {
  readonly #probe: SceneProbe;
  readonly #edits: Edits;
  #moments: Moment[] = [];
  /** The tick that was gone back to. What came after it is kept until a step is taken from there. */
  #visiting: number | null = null;
  #restoring = false;
  #restedAt = 0;

  constructor(probe: SceneProbe, edits: Edits) {
    this.#probe = probe;
    this.#edits = edits;
  }

  /** The ticks that can be gone to, oldest first. The present is one of them. */
  get ticks(): number[] {
    const ticks = this.#moments.map(({ snapshot }) => snapshot.tick);
    const { tick } = this.#probe.stage;
    return ticks.includes(tick) ? ticks : [...ticks.filter((each) => each < tick), tick];
  }

  /** Keeps the present if it is time to or, with `now`, in any case. */
  keep(now = false): void {
    const probe = this.#probe;
    const { tick, rate, paused } = probe.stage;
    if (probe.driven || tick === this.#visiting) return;
    const visited = this.#visiting ?? Infinity;
    if (visited < Infinity) this.#moments = this.#moments.filter(({ snapshot }) => snapshot.tick <= visited);
    this.#visiting = null;
    const since = tick - (this.#moments.at(-1)?.snapshot.tick ?? -Infinity);
    const start = performance.now();
    const isDue = now || paused || (since >= GAP * rate && start >= this.#restedAt);
    if (!since || !isDue || !probe.mayStep) return;
    const snapshot = probe.stage.snapshot();
    const bytes = probe.physicsBytes(snapshot) + probe.elementCount * BYTES_PER_ELEMENT;
    const moments = this.#moments;
    moments.push({ snapshot, bytes, edits: this.#edits.serial });
    let total = moments.reduce((sum, moment) => sum + moment.bytes, 0);
    while (moments.length > MOST_MOMENTS || (total > MOST_BYTES && moments.length > 2))
      total -= moments.shift()?.bytes ?? 0;
    this.#restedAt = start + (performance.now() - start) * REST;
  }

  goTo(tick: number): void {
    const { stage } = this.#probe;
    this.keep(true);
    const moment = this.#moments.find(({ snapshot }) => snapshot.tick === tick);
    if (!moment || tick === stage.tick) return;
    this.#restoring = true;
    stage.restore(moment.snapshot);
    this.#restoring = false;
    this.#visiting = tick;
    this.#edits.repeatSince(moment.edits);
  }

  /** The stage was restarted or restored. Unless that was done here, the moments belong to another run. */
  afterJump(restarting: boolean): void {
    if (this.#restoring) return;
    this.#moments = [];
    this.#visiting = null;
    this.#restedAt = 0;
    if (restarting) this.#edits.forget();
  }
}
