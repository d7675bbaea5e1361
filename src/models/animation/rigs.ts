import type { Runtime } from '../../core/runtime.js';
import type { System } from '../../core/system.js';
import type { Ray } from '../../input/pointer-input.js';
import type { Pane } from '../../render/pane.js';
import { Picking, type Meet, type Pickable } from '../../render/picking.js';
import { View } from '../../render/view.js';
import type { Performer } from './performer.js';

/** Poses every animated model for the picture. */
export class Rigs implements System, Pickable {
  static readonly id = 'rigs';
  readonly all = new Set<Performer>();
  readonly #view: View;

  constructor(runtime: Runtime) {
    this.#view = runtime.system(View);
    runtime.system(Picking).others.add(this);
  }

  /** Before the transforms', since bones carry elements. */
  sync(alpha: number): void {
    for (const { rig } of this.all) rig?.pose(alpha);
  }

  /** After the looks' sync, which makes the copies that are drawn. */
  camera(): void {
    for (const { rig } of this.all) if (rig?.show()) this.#view.stale = true;
  }

  pick(_ray: Ray, _pane: Pane, meet: Meet): void {
    for (const { rig } of this.all) rig?.pick(meet);
  }
}
