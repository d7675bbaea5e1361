import { Frustum, Matrix4 } from 'three';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { RenderSystem } from '../render-system.js';
import type { Renderable } from '../renderable.js';
import { View } from '../renderer/view.js';
import { PassTier } from './batch.js';
import { CullResult } from './bounding-spheres.js';
import { InstancedProxy } from './draw-proxies.js';

const clip = new Matrix4();

/** Frustum culling. Assigns a pass tier to each renderable that changed, or that the camera's movement affects. */
export class Culling implements System {
  static readonly id = 'culling';
  static readonly after = 'lights';
  readonly #view: View;
  readonly #renderSystem: RenderSystem;
  readonly #frustum = new Frustum();
  readonly #lastClip = new Matrix4();
  #firstPersonBody: Element | null = null;

  constructor(runtime: Runtime) {
    this.#view = runtime.system(View);
    this.#renderSystem = runtime.system(RenderSystem);
  }

  camera(): void {
    const { eye, firstPersonBody } = this.#view.pane;
    clip.multiplyMatrices(eye.projectionMatrix, eye.matrixWorldInverse);
    const { all, changed, spheres, batches } = this.#renderSystem;
    const bodyChanged = firstPersonBody !== this.#firstPersonBody;
    this.#firstPersonBody = firstPersonBody;
    if (bodyChanged || !clip.equals(this.#lastClip)) {
      spheres.setFrustum(this.#frustum.setFromProjectionMatrix(this.#lastClip.copy(clip)), eye.position, this.#cull);
      this.#view.stale = true;
    }
    if (bodyChanged) all.forEach(this.#cull);
    else changed.forEach(this.#cull);
    for (const batch of batches) batch.flush();
  }

  readonly #cull = (renderable: Renderable): void => {
    // The renderable may have been deleted since it changed.
    if (renderable.row < 0) return;
    const tier = this.#tierOf(renderable);
    if (tier !== renderable.tier) renderable.proxy?.show((renderable.tier = tier));
  };

  #tierOf(renderable: Renderable): PassTier {
    const result = this.#renderSystem.spheres.cull(renderable);
    if (!renderable.visible || result === CullResult.TooFar) return PassTier.Unseen;
    // Only an instanced mesh can cast a shadow while it is invisible.
    if (this.#firstPersonBody?.contains(renderable.element) && !renderable.node.heldBy)
      return renderable.proxy instanceof InstancedProxy ? PassTier.ShadowOnly : PassTier.Unseen;
    if (result === CullResult.InView) return PassTier.Seen;
    const { custom } = renderable.appearance.materialParams;
    return custom && [...custom.values()].some((each) => each.movesVertices) ? PassTier.Seen : PassTier.ShadowOnly;
  }
}
