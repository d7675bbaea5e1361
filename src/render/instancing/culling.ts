import { Frustum, Matrix4 } from 'three';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { Tier } from './batch.js';
import { BatchedFigure } from './draw-proxies.js';
import type { Look } from '../renderable.js';
import { Looks } from '../render-system.js';
import { Sight } from './bounding-spheres.js';
import { View } from '../renderer/view.js';

const clip = new Matrix4();

/** Decides for each instance which passes draw it: those that changed, and those that the camera's move concerns. */
export class Culling implements System {
  static readonly id = 'culling';
  static readonly after = 'lights';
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
    const { all, changed, spheres, batches } = this.#looks;
    const worn = wearer !== this.#wearer;
    this.#wearer = wearer;
    if (worn || !clip.equals(this.#lastClip)) {
      spheres.see(this.#frustum.setFromProjectionMatrix(this.#lastClip.copy(clip)), eye.position, this.#cull);
      this.#view.stale = true;
    }
    if (worn) all.forEach(this.#cull);
    else changed.forEach(this.#cull);
    for (const batch of batches) batch.flush();
  }

  readonly #cull = (look: Look): void => {
    // It may have been taken away since it changed.
    if (look.row < 0) return;
    const tier = this.#tierOf(look);
    if (tier !== look.tier) look.figure?.show((look.tier = tier));
  };

  #tierOf(look: Look): Tier {
    const sight = this.#looks.spheres.sightOf(look);
    if (!look.visible || sight === Sight.TooFar) return Tier.Unseen;
    // Only an instance can throw a shadow without being seen.
    if (this.#wearer?.contains(look.element))
      return look.figure instanceof BatchedFigure ? Tier.ShadowOnly : Tier.Unseen;
    return sight === Sight.InView ? Tier.Seen : Tier.ShadowOnly;
  }
}
