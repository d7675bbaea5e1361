import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import type { HitPoints } from './hit-points.js';

interface State {
  /** Only the values that differ from their starting value. */
  readonly values: ReadonlyMap<HitPoints, number>;
  /** The step in which each immunity ends. */
  readonly immune: ReadonlyMap<HitPoints, number>;
}

/** Stores the remaining value and the immunity of each `<hit-points>`. */
export class HealthSystem implements System {
  static readonly id = 'health';
  readonly values = new Map<HitPoints, number>();
  readonly immune = new Map<HitPoints, number>();
  readonly #runtime: Runtime;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  protect(points: HitPoints, seconds: number): void {
    const { tick, stage } = this.#runtime;
    if (seconds) this.immune.set(points, tick + Math.max(1, Math.round(seconds * stage.rate)));
  }

  forget(points: HitPoints): void {
    this.values.delete(points);
    this.immune.delete(points);
  }

  input(): void {
    for (const [points, until] of this.immune) {
      if (until > this.#runtime.tick) continue;
      this.immune.delete(points);
      points.showState();
    }
  }

  save(): State {
    return { values: new Map(this.values), immune: new Map(this.immune) };
  }

  load(state: State | undefined): void {
    const changed = new Set([...this.values.keys(), ...this.immune.keys()]);
    for (const part of ['values', 'immune'] as const) {
      this[part].clear();
      for (const [points, value] of state?.[part] ?? []) {
        if (points.elementRecord.host !== this.#runtime) continue;
        this[part].set(points, value);
        changed.add(points);
      }
    }
    for (const points of changed) points.showState();
  }
}
