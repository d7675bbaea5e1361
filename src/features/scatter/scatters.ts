import { DocumentOrderSet } from '../../core/elements/tree.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { frozen, type Vector } from '../../math/vector.js';
import type { BodyDesc } from '../../physics/bodies/body.js';
import { View } from '../../render/renderer/view.js';
import type { PrefabScatter } from './prefab-scatter.js';
import { Scatter } from './scatter.js';
import { Sights } from './sights.js';
import { Watcher } from './watcher.js';

/** Lays out and draws a stage's scatters. A layout is made from the markup alone, so there is nothing to save. */
class Scatters implements System {
  static readonly id = 'scatters';
  static readonly after = 'roads';
  static readonly before = 'physics';
  readonly all = new Map<PrefabScatter, Scatter>();
  readonly active: DocumentOrderSet<Scatter>;
  readonly #watcher = new Watcher();
  readonly #runtime: Runtime;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.active = new DocumentOrderSet(runtime.stage);
    runtime.system(ScatterCulling);
  }

  isLoading(): boolean {
    const { parsed, loading } = this.#runtime;
    // What it stands on or avoids may still be on its way.
    if (!parsed || loading.blocking) return false;
    let waiting = false;
    const { all } = this.active;
    this.#watcher.pass++;
    all.forEach((scatter, index) => {
      const earlier = (element: Element): Scatter | undefined =>
        all.find((other, i) => i < index && other.element === element);
      if (scatter.check(this.#watcher, earlier)) waiting = true;
    });
    return waiting;
  }

  cosmetics(): void {
    for (const scatter of this.active.all) scatter.sync();
  }
}

class ScatterCulling implements System {
  static readonly id = 'cell-culling';
  static readonly after = 'cameras';
  static readonly before = 'culling';
  readonly #runtime: Runtime;
  readonly #view: View;
  readonly #sights = new Sights();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#view = runtime.system(View);
  }

  camera(): void {
    const moved = this.#sights.follow(this.#view.panes);
    for (const scatter of this.#runtime.system(Scatters).active.all)
      if (scatter.cull(this.#sights, moved)) this.#view.stale = true;
  }
}

function scatterOf(element: PrefabScatter): Scatter | undefined {
  return element.elementRecord.runtime?.existing(Scatters)?.all.get(element);
}

/** Call it when a scatter was enabled, edited or disabled. */
export function update(runtime: Runtime, element: PrefabScatter): void {
  if (element.elementRecord.runtime !== runtime) return;
  const { all, active } = runtime.system(Scatters);
  const scatter = all.get(element) ?? new Scatter(element);
  all.set(element, scatter);
  scatter.edited = true;
  const isActive = element.elementRecord.active;
  if (isActive !== active.all.includes(scatter)) element.bodyLink.changed();
  active[isActive ? 'add' : 'delete'](scatter);
  if (!isActive) scatter.hide();
}

export function remove(runtime: Runtime, element: PrefabScatter): void {
  const all = runtime.existing(Scatters)?.all;
  all?.get(element)?.dispose();
  all?.delete(element);
}

export function descOf(element: PrefabScatter): BodyDesc | null {
  return scatterOf(element)?.desc() ?? null;
}

export function isSolid(element: PrefabScatter): boolean {
  return scatterOf(element)?.isSolid ?? false;
}

export function placesOf(element: PrefabScatter): readonly Vector[] {
  const { host } = element.elementRecord;
  if (host && !host.stepping) host.isLoading();
  return Object.freeze(scatterOf(element)?.poses.map(({ position }) => frozen(position)) ?? []);
}
