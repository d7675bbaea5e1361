import { Frustum, Matrix4 } from 'three';
import type { Runtime } from '../core/runtime.js';
import type { System } from '../core/system.js';
import { Tier } from './batch.js';
import type { Look } from './look.js';
import { Looks } from './looks.js';
import { View } from './view.js';

const clip = new Matrix4();

/** Decides for each instance which passes draw it: all of them when the camera has moved, else those that changed. */
export class Culling implements System {
  static readonly id = 'culling';
  readonly #view: View;
  readonly #looks: Looks;
  readonly #frustum = new Frustum();
  readonly #lastClip = new Matrix4();

  constructor(runtime: Runtime) {
    this.#view = runtime.system(View);
    this.#looks = runtime.system(Looks);
  }

  camera(): void {
    const camera = this.#view.eye;
    const moved = !clip.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse).equals(this.#lastClip);
    if (moved) {
      this.#frustum.setFromProjectionMatrix(this.#lastClip.copy(clip));
      this.#view.stale = true;
    }
    for (const look of moved ? this.#looks.all.values() : this.#looks.changed) {
      const tier = this.#tierOf(look);
      if (tier !== look.tier) look.figure?.show((look.tier = tier));
    }
    for (const batch of this.#looks.batches) batch.flush();
  }

  #tierOf(look: Look): Tier {
    const { sphere, appearance } = look;
    if (!look.visible) return Tier.Unseen;
    if (appearance.drawDistance && sphere.center.distanceTo(this.#view.eye.position) > appearance.drawDistance) {
      return Tier.Unseen;
    }
    return this.#frustum.intersectsSphere(sphere) ? Tier.Seen : Tier.ShadowOnly;
  }
}
