import { Matrix4, Vector3 } from 'three';
import { walk } from '../../core/elements/tree.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { RenderSystem } from '../../render/render-system.js';
import { View } from '../../render/renderer/view.js';
import { SceneElement } from '../../scene/scene-element.js';
import type { SceneNode } from '../../scene/transform/scene-node.js';
import type { DetailLevels } from './detail-levels.js';
import { LodGroup } from './lod-group.js';

/**
 * Chooses the level of each `<detail-levels>`: all of them if the camera has moved, otherwise only those that changed.
 */
export class LodSystem implements System {
  static readonly id = 'details';
  readonly #runtime: Runtime;
  readonly #view: View;
  readonly #renderSystem: RenderSystem;
  readonly #groups = new Map<SceneNode, LodGroup>();
  /** The LOD groups that enclose each node with a renderable. */
  readonly #enclosingGroups = new WeakMap<SceneNode, LodGroup[]>();
  readonly #stale = new Set<LodGroup>();
  readonly #moved = new Set<LodGroup>();
  readonly #removed: LodGroup[] = [];
  readonly #last = { position: new Vector3(), lens: new Matrix4(), pixels: 0, pane: 0 };

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#view = runtime.system(View);
    this.#renderSystem = runtime.system(RenderSystem);
    this.#renderSystem.onSet = (node) => this.#trackNode(node);
    // Run before culling, which uses the chosen levels.
    this.#view.perPane = new Set([this, ...this.#view.perPane]);
  }

  set(element: DetailLevels): void {
    const group =
      this.#groups.get(element.sceneNode) ??
      new LodGroup(element, this.#runtime, (changed) => this.#moved.add(changed));
    this.#groups.set(element.sceneNode, group);
    this.#stale.add(group);
    // Its descendants may have been given renderables before this group existed.
    walk(element, (inner) => {
      if (inner instanceof SceneElement) this.#trackNode(inner.sceneNode);
    });
  }

  delete(element: DetailLevels): void {
    const { sceneNode } = element;
    const group = this.#groups.get(sceneNode);
    group?.release();
    // Renderables may change only in the camera phase.
    if (group?.hasRenderables) this.#removed.push(group);
    this.#groups.delete(sceneNode);
  }

  levelOf(element: DetailLevels): number | undefined {
    return this.#groups.get(element.sceneNode)?.level;
  }

  /** Never blocks a step. The call starts the generation of levels early enough for `settled` to wait for it. */
  isLoading(): boolean {
    for (const group of this.#stale) {
      group.gather();
      this.#moved.add(group);
    }
    this.#stale.clear();
    return false;
  }

  camera(): void {
    this.isLoading();
    this.#restoreRemoved();
    const { pane, panes, height } = this.#view;
    const { position, projectionMatrix } = pane.eye;
    const last = this.#last;
    const [pixels, index] = [height * pane.viewport.height, panes.indexOf(pane)];
    const sameEye = position.equals(last.position) && projectionMatrix.equals(last.lens);
    const still = sameEye && pixels === last.pixels && index === last.pane;
    last.position.copy(position);
    last.lens.copy(projectionMatrix);
    [last.pixels, last.pane] = [pixels, index];

    for (const { node } of this.#renderSystem.changed)
      for (const group of this.#enclosingGroups.get(node) ?? []) this.#moved.add(group);
    for (const group of this.#moved) group.measure();
    for (const group of still ? this.#moved : this.#groups.values()) group.choose(pane.eye, pixels, index);
    this.#moved.clear();
  }

  dispose(): void {
    this.#restoreRemoved();
  }

  #restoreRemoved(): void {
    for (const group of this.#removed.splice(0)) group.show(null);
  }

  #trackNode(node: SceneNode): void {
    const groups: LodGroup[] = [];
    for (let above = node.parent; above; above = above.parent) {
      const group = this.#groups.get(above);
      if (group) groups.push(group);
    }
    for (const group of [...groups, ...(this.#enclosingGroups.get(node) ?? [])]) this.#stale.add(group);
    this.#enclosingGroups.set(node, groups);
  }
}
