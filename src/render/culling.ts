import { Frustum, Matrix4 } from 'three';
import type { Runtime } from '../core/runtime.js';
import type { System } from '../core/system.js';
import { Tier } from './batch.js';
import { BatchedFigure } from './figures.js';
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
  #wearer: Element | null = null;

  constructor(runtime: Runtime) {
    this.#view = runtime.system(View);
    this.#looks = runtime.system(Looks);
  }

  camera(): void {
    const { eye, wearer } = this.#view.pane;
    clip.multiplyMatrices(eye.projectionMatrix, eye.matrixWorldInverse);
    const moved = !clip.equals(this.#lastClip) || wearer !== this.#wearer;
    if (moved) {
      this.#wearer = wearer;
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
    // Only an instance can throw a shadow without being seen.
    if (this.#wearer?.contains(look.element))
      return look.figure instanceof BatchedFigure ? Tier.ShadowOnly : Tier.Unseen;
    return this.#frustum.intersectsSphere(sphere) ? Tier.Seen : Tier.ShadowOnly;
  }
}
