import { inDocumentOrder } from '../../core/elements/tree.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import type { DestroyableProp } from './destroyable-prop.js';
import { debris } from './systems.js';

/** A prop that will break because its neighbour has. */
interface Fuse {
  readonly element: DestroyableProp;
  readonly neighbour: DestroyableProp;
  readonly tick: number;
}

interface State {
  readonly broken: ReadonlySet<DestroyableProp>;
  readonly fuses: readonly Fuse[];
}

/** Tracks which props are broken, and which break next in a chain. */
export class PropSystem implements System {
  static readonly id = 'props';
  static readonly after = 'zones';
  readonly broken = new Set<DestroyableProp>();
  readonly #runtime: Runtime;
  #fuses: readonly Fuse[] = [];

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** Breaks `element` in the next step. */
  scheduleBreak(element: DestroyableProp, neighbour: DestroyableProp): void {
    this.#fuses = [...this.#fuses, { element, neighbour, tick: this.#runtime.tick + 1 }];
  }

  report(): void {
    if (!this.#fuses.length) return;
    const { tick, stage } = this.#runtime;
    const due = this.#fuses.filter((fuse) => fuse.tick <= tick);
    this.#fuses = this.#fuses.filter((fuse) => fuse.tick > tick);
    for (const { element, neighbour } of inDocumentOrder(stage, due)) element.shatter('chain', neighbour, null);
  }

  save(): State {
    return { broken: new Set(this.broken), fuses: this.#fuses };
  }

  load(state: State | undefined): void {
    for (const prop of new Set([...this.broken, ...(state?.broken ?? [])])) {
      const broken = state?.broken.has(prop) ?? false;
      if (prop.elementRecord.runtime === this.#runtime) prop.setBroken(broken);
      if (!broken) debris.existing(this.#runtime)?.clear(prop);
    }
    this.#fuses = state?.fuses ?? [];
  }
}
