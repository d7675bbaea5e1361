import { Frustum, Matrix4 } from 'three';
import type { Runtime } from '../../../core/runtime/runtime.js';
import type { System } from '../../../core/runtime/system.js';
import { RenderSystem } from '../../../render/render-system.js';
import type { Renderable } from '../../../render/renderable.js';
import { View } from '../../../render/renderer/view.js';
import { Rig } from '../skeleton/rig.js';
import { CrowdParts, type CrowdPart } from './crowd-parts.js';
import { Crowd } from './crowd.js';
import { Figure } from './figure.js';
import { MAX_ROWS } from './instance-rows.js';

const clip = new Matrix4();
const frustum = new Frustum();

/** Draws the copies of each animated model together. */
export class CrowdSystem implements System {
  static readonly id = 'crowds';
  readonly #view: View;
  readonly #renderSystem: RenderSystem;
  /** Each crowd, with what its figures have in common. */
  readonly #crowds = new Map<Crowd, { readonly parts: readonly CrowdPart[]; readonly kind: string }>();

  constructor(runtime: Runtime) {
    this.#view = runtime.system(View);
    this.#view.perPane.add(this);
    this.#renderSystem = runtime.system(RenderSystem);
    this.#renderSystem.joinCrowd = (renderable, kind) => this.#join(renderable, kind);
  }

  /** Runs after culling, since that moves figures between slots. */
  camera(): void {
    const { eye } = this.#view;
    frustum.setFromProjectionMatrix(clip.multiplyMatrices(eye.projectionMatrix, eye.matrixWorldInverse));
    for (const crowd of this.#crowds.keys()) {
      for (const figure of crowd.figures) figure.cull(frustum);
      for (const figure of crowd.figures) if (figure.write()) this.#view.stale = true;
      crowd.flush();
    }
  }

  #join(renderable: Renderable, kind: string): Figure | null {
    const rig = Rig.of(renderable.element);
    const allParts = rig && CrowdParts.of(rig.library);
    if (!allParts) return null;
    const crowd = this.#crowdFor(allParts.at(renderable.lodGeometries), kind, renderable);
    const figure: Figure = new Figure(crowd, rig, allParts.reaches, () => {
      if (rig.figure === figure) rig.figure = null;
      if (crowd.figures.size) return;
      this.#crowds.delete(crowd);
      crowd.dispose();
    });
    return (rig.figure = figure);
  }

  #crowdFor(parts: readonly CrowdPart[], kind: string, renderable: Renderable): Crowd {
    for (const [crowd, own] of this.#crowds)
      if (own.parts === parts && own.kind === kind && crowd.figures.size < MAX_ROWS) return crowd;
    const crowd = new Crowd(parts, (mesh, use) => this.#renderSystem.acquireBatch(mesh, renderable, use));
    this.#crowds.set(crowd, { parts, kind });
    return crowd;
  }
}
