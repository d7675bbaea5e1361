import type { Runtime } from '../core/runtime/runtime.js';
import type { System } from '../core/runtime/system.js';

/** A graph that shows scripts of one stage. */
export interface Viewer {
  /** @param structureChanged - Whether an element of the stage has been added, removed or moved. */
  refresh(structureChanged: boolean): void;
  rewind(): void;
  /** Called when the stage is removed from the page. */
  detach(): void;
}

/** Refreshes every `<flow-graph>` of a stage in each frame, wherever the graph is on the page. */
export class Graphs implements System {
  static readonly id = 'graphs';
  readonly viewers = new Set<Viewer>();
  readonly #runtime: Runtime;
  #lastVersion: number;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#lastVersion = runtime.commitQueue.version;
  }

  draw(): void {
    const { version } = this.#runtime.commitQueue;
    const structureChanged = version !== this.#lastVersion;
    this.#lastVersion = version;
    for (const viewer of [...this.viewers]) viewer.refresh(structureChanged);
  }

  load(): void {
    for (const viewer of this.viewers) viewer.rewind();
  }

  dispose(): void {
    for (const viewer of [...this.viewers]) viewer.detach();
  }
}
