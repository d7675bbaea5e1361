import { compareSystems } from './system-order.js';
import type { System, SystemType } from './system.js';

type Having<Phase extends keyof System> = readonly Required<Pick<System, Phase>>[];

/** A stage's systems, in running order. It is immutable, so it can be iterated while a system is being added. */
export class Schedule {
  readonly all: readonly (readonly [SystemType, System])[];
  readonly #byPhase = new Map<keyof System, readonly System[]>();

  constructor(systems: Iterable<readonly [SystemType, System]> = []) {
    this.all = [...systems].sort(([a], [b]) => compareSystems(a, b));
  }

  /** The systems that implement a phase. */
  in<Phase extends keyof System>(phase: Phase): Having<Phase> {
    let systems = this.#byPhase.get(phase);
    if (!systems) this.#byPhase.set(phase, (systems = this.all.flatMap(([, system]) => (system[phase] ? system : []))));
    return systems as Having<Phase>;
  }
}
