import type { Mesh, Object3D } from 'three';
import { walk } from '../../core/elements/tree.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { RenderSystem } from '../../render/render-system.js';
import { View } from '../../render/renderer/view.js';
import { readOutline, type Outline } from '../../scene/outline.js';
import { SceneElement } from '../../scene/scene-element.js';
import { Object3DSystem } from '../../scene/transform/object3d-system.js';
import { OutlinePass } from './outline-pass.js';
import type { Silhouettes } from './silhouette-mask.js';

/** Keeps a stage's outlined elements, and finds the meshes that draw them. With none, it holds nothing on the GPU. */
export class OutlineSystem implements System {
  static readonly id = 'outlines';
  readonly #runtime: Runtime;
  readonly #view: View;
  readonly #outlines = new Map<SceneElement, Outline>();
  #pass: OutlinePass | null = null;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#view = runtime.system(View);
  }

  set(element: SceneElement, text: string | null): void {
    const outline = text === null ? undefined : readOutline(text);
    if (outline?.width) this.#outlines.set(element, outline);
    else if (!this.#outlines.delete(element)) return;
    this.#view.stale = true;
  }

  /** The pass is freed only here, so that it survives when a highlight moves from one element to another. */
  sync(): void {
    if (this.#outlines.size) this.#pass ??= new OutlinePass(this.#view, () => this.#silhouettes());
    else this.dispose();
  }

  dispose(): void {
    this.#pass?.dispose();
    this.#pass = null;
  }

  #silhouettes(): Silhouettes {
    const { all } = this.#runtime.system(RenderSystem);
    const objects = this.#runtime.existing(Object3DSystem);
    const outlines: Outline[] = [];
    const meshes = new Map<Mesh, number[]>();
    const mark = (mesh: Mesh, slot: number): void => {
      const numbers = meshes.get(mesh) ?? [];
      numbers[slot] = outlines.length;
      meshes.set(mesh, numbers);
    };
    const markObject = (root: Object3D, slot?: number): void => {
      if (slot !== undefined) return mark(root as Mesh, slot);
      root.traverseVisible((object) => {
        if ('isMesh' in object) for (let i = 0; i < (object as Mesh).count; i++) mark(object as Mesh, i);
      });
    };
    const markElement = (element: SceneElement): void => {
      const object = objects?.of(element);
      if (object) markObject(object);
      else all.get(element.sceneNode)?.proxy?.visit(markObject);
    };
    for (const [element, outline] of this.#outlines) {
      outlines.push(outline);
      markElement(element);
      walk(element, (inner) => {
        if (!(inner instanceof SceneElement)) return true;
        // An element with an outline of its own is another silhouette.
        if (this.#outlines.has(inner)) return false;
        markElement(inner);
        return true;
      });
    }
    return { outlines, meshes };
  }
}
