import type { Snapshot } from '../../core/snapshots/snapshot.js';
import type { SceneBackend } from '../backend/scene-backend.js';
import type { LiveEdits } from '../editing/live-edits.js';

const MAX_CHECKPOINTS = 300;
const MAX_BYTES = 64e6;
/** An estimate of one element's size in a snapshot, not counting the physics world. */
const BYTES_PER_ELEMENT = 200;
/** The minimum game seconds between checkpoints. */
const MIN_INTERVAL = 0.1;
/** After a snapshot, wait this many times its duration, so that a large scene keeps its frame rate. */
const COOLDOWN_FACTOR = 20;

interface Checkpoint {
  readonly snapshot: Snapshot;
  readonly bytes: number;
  /** The version of the live edits when the snapshot was taken. */
  readonly edits: number;
}

/** Recent snapshots of the run, for rewinding. */
export class Timeline {
  readonly #backend: SceneBackend;
  readonly #edits: LiveEdits;
  #checkpoints: Checkpoint[] = [];
  /** The tick that was rewound to. Later checkpoints are kept until the game steps on from there. */
  #rewoundTo: number | null = null;
  #restoring = false;
  #cooldownEnd = 0;

  constructor(backend: SceneBackend, edits: LiveEdits) {
    this.#backend = backend;
    this.#edits = edits;
  }

  /** The ticks that can be restored, oldest first. They include the current tick. */
  get ticks(): number[] {
    const ticks = this.#checkpoints.map(({ snapshot }) => snapshot.tick);
    const { tick } = this.#backend.stage;
    return ticks.includes(tick) ? ticks : [...ticks.filter((each) => each < tick), tick];
  }

  /** Records a checkpoint if one is due. `force` records one regardless of the interval. */
  record(force = false): void {
    const backend = this.#backend;
    const { tick, rate, paused } = backend.stage;
    if (backend.networked || tick === this.#rewoundTo) return;
    const rewoundTo = this.#rewoundTo ?? Infinity;
    if (rewoundTo < Infinity)
      this.#checkpoints = this.#checkpoints.filter(({ snapshot }) => snapshot.tick <= rewoundTo);
    this.#rewoundTo = null;
    const since = tick - (this.#checkpoints.at(-1)?.snapshot.tick ?? -Infinity);
    const start = performance.now();
    const isDue = force || paused || (since >= MIN_INTERVAL * rate && start >= this.#cooldownEnd);
    if (!since || !isDue || !backend.canStep) return;
    const snapshot = backend.stage.snapshot();
    const bytes = backend.physicsBytes(snapshot) + backend.elementCount * BYTES_PER_ELEMENT;
    const checkpoints = this.#checkpoints;
    checkpoints.push({ snapshot, bytes, edits: this.#edits.version });
    let total = checkpoints.reduce((sum, checkpoint) => sum + checkpoint.bytes, 0);
    while (checkpoints.length > MAX_CHECKPOINTS || (total > MAX_BYTES && checkpoints.length > 2))
      total -= checkpoints.shift()?.bytes ?? 0;
    this.#cooldownEnd = start + (performance.now() - start) * COOLDOWN_FACTOR;
  }

  goTo(tick: number): void {
    const { stage } = this.#backend;
    this.record(true);
    const checkpoint = this.#checkpoints.find(({ snapshot }) => snapshot.tick === tick);
    if (!checkpoint || tick === stage.tick) return;
    this.#restoring = true;
    stage.restore(checkpoint.snapshot);
    this.#restoring = false;
    this.#rewoundTo = tick;
    this.#edits.reapplySince(checkpoint.edits);
    this.#backend.redraw();
  }

  /** Drops the checkpoints after a restart or a restore, unless the timeline itself did the restore. */
  afterRestore(): void {
    if (this.#restoring) return;
    this.#checkpoints = [];
    this.#rewoundTo = null;
    this.#cooldownEnd = 0;
  }
}
