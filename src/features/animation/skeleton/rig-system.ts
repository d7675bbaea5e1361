import { Ray as ThreeRay } from 'three';
import type { Runtime } from '../../../core/runtime/runtime.js';
import type { System } from '../../../core/runtime/system.js';
import type { Ray } from '../../../input/devices/pointer-input.js';
import { Picking, type HitCallback, type Pickable } from '../../../render/picking/picking.js';
import type { Pane } from '../../../render/renderer/pane.js';
import { View } from '../../../render/renderer/view.js';
import type { AnimationPlayer } from '../animation-player.js';
import { CrowdSystem } from '../crowds/crowd-system.js';

const pickRay = new ThreeRay();

/** Poses every animated model for drawing. */
export class RigSystem implements System, Pickable {
  static readonly id = 'rigs';
  readonly all = new Set<AnimationPlayer>();
  readonly #view: View;

  constructor(runtime: Runtime) {
    this.#view = runtime.system(View);
    runtime.system(Picking).others.add(this);
    runtime.system(CrowdSystem);
  }

  /** Runs before `TransformSystem`, since bones move the elements attached to them. */
  sync(alpha: number): void {
    for (const { rig } of this.all) rig?.pose(alpha);
  }

  /** Runs after `RenderSystem.sync`, which creates the copies that are drawn. */
  camera(): void {
    for (const { rig } of this.all) if (rig?.show()) this.#view.stale = true;
  }

  pick({ origin, direction }: Ray, _pane: Pane, onHit: HitCallback): void {
    pickRay.origin.copy(origin);
    pickRay.direction.copy(direction);
    for (const { rig } of this.all) rig?.pick(pickRay, onHit);
  }
}
