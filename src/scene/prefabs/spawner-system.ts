import { DocumentOrderSet } from '../../core/elements/tree.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import type { PrefabSpawner } from './prefab-spawner.js';

/** A tolerance, so that sixty steps of 1/60 make a second despite rounding errors. */
const ROUNDING = 1e-9;
/** A mistake such as every="0.00001" must not hang the page. */
const MAX_SPAWNS_PER_STEP = 100;

interface Tally {
  readonly element: PrefabSpawner;
  /** Seconds toward its next copy. */
  elapsed: number;
  made: number;
}

type State = ReadonlyMap<PrefabSpawner, readonly [elapsed: number, made: number]>;

/** Times the `<prefab-spawner>`s, and counts their copies. */
export class SpawnerSystem implements System {
  static readonly id = 'spawners';
  readonly #runtime: Runtime;
  readonly #tallies = new Map<PrefabSpawner, Tally>();
  readonly #timed: DocumentOrderSet<Tally>;
  readonly #unchecked = new Set<PrefabSpawner>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#timed = new DocumentOrderSet(runtime.stage);
  }

  tallyOf(element: PrefabSpawner): Tally {
    const tally = this.#tallies.get(element) ?? { element, elapsed: 0, made: 0 };
    this.#tallies.set(element, tally);
    return tally;
  }

  time(element: PrefabSpawner, on: boolean): void {
    this.#timed[on ? 'add' : 'delete'](this.tallyOf(element));
  }

  /** Checks the spawner's template at the next commit, so that a missing one is reported before the first spawn. */
  check(element: PrefabSpawner): void {
    this.#unchecked.add(element);
  }

  commit(): void {
    for (const element of this.#unchecked) if (element.elementRecord.active) element.findTemplate();
    this.#unchecked.clear();
  }

  delete(element: PrefabSpawner): void {
    this.time(element, false);
    this.#tallies.delete(element);
  }

  flow(): void {
    for (const tally of this.#timed.all) {
      const { every } = tally.element;
      if (!every || !tally.element.elementRecord.advances) continue;
      tally.elapsed += this.#runtime.dt;
      const due = Math.floor(tally.elapsed / every + ROUNDING);
      tally.elapsed -= due * every;
      for (let i = 0; i < Math.min(due, MAX_SPAWNS_PER_STEP); i++) tally.element.spawn();
    }
  }

  save(): State {
    return new Map([...this.#tallies].map(([element, { elapsed, made }]) => [element, [elapsed, made]]));
  }

  load(state: State | undefined): void {
    for (const [element, tally] of this.#tallies) [tally.elapsed, tally.made] = state?.get(element) ?? [0, 0];
  }
}
