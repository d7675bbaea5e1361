import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import type { RadialBlast } from './radial-blast.js';

interface Fuse {
  readonly element: RadialBlast;
  readonly tick: number;
}

/** Holds the blasts that have been triggered and are waiting for their delay. */
export class BlastSystem implements System {
  static readonly id = 'blasts';
  static readonly after = 'props';
  static readonly before = 'director';
  readonly #runtime: Runtime;
  #fuses: readonly Fuse[] = [];
  #blasting = false;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** A blast triggered by another waits at least one step, so a chain spreads over time and a cycle cannot hang. */
  schedule(element: RadialBlast, seconds: number): void {
    const steps = Math.max(Math.round(seconds * this.#runtime.stage.rate), this.#blasting ? 1 : 0);
    if (!steps) this.#explode(element);
    else if (!this.#fuses.some((fuse) => fuse.element === element)) {
      this.#fuses = [...this.#fuses, { element, tick: this.#runtime.tick + steps }];
    }
  }

  report(): void {
    const { tick } = this.#runtime;
    if (!this.#fuses.some((fuse) => fuse.tick <= tick)) return;
    const due = this.#fuses.filter((fuse) => fuse.tick <= tick);
    this.#fuses = this.#fuses.filter((fuse) => fuse.tick > tick);
    for (const { element } of due) if (element.elementRecord.host === this.#runtime) this.#explode(element);
  }

  save(): readonly Fuse[] {
    return this.#fuses;
  }

  load(fuses: readonly Fuse[] = []): void {
    this.#fuses = fuses;
  }

  #explode(element: RadialBlast): void {
    this.#blasting = true;
    try {
      element.explode();
    } finally {
      this.#blasting = false;
    }
  }
}
