import { Matrix4, Vector3 } from 'three';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { walk } from '../../core/elements/tree.js';
import { Looks } from '../../render/render-system.js';
import { View } from '../../render/renderer/view.js';
import type { SceneNode } from '../../scene/transform/scene-node.js';
import { SceneElement } from '../../scene/scene-element.js';
import type { DetailLevels } from './detail-levels.js';
import { Ladder } from './lod-group.js';

/** Chooses the level of every `<detail-levels>`: of all when the camera has moved, else of those that changed. */
export class Details implements System {
  static readonly id = 'details';
  readonly #runtime: Runtime;
  readonly #view: View;
  readonly #looks: Looks;
  readonly #ladders = new Map<SceneNode, Ladder>();
  /** The ladders around each node that has a look. */
  readonly #homes = new WeakMap<SceneNode, Ladder[]>();
  readonly #stale = new Set<Ladder>();
  readonly #moved = new Set<Ladder>();
  readonly #leaving: Ladder[] = [];
  readonly #last = { position: new Vector3(), lens: new Matrix4(), pixels: 0, pane: 0 };

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#view = runtime.system(View);
    this.#looks = runtime.system(Looks);
    this.#looks.onSet = (node) => this.#notice(node);
    // Culling works on what this has chosen.
    this.#view.perPane = new Set([this, ...this.#view.perPane]);
  }

  set(element: DetailLevels): void {
    const ladder =
      this.#ladders.get(element.node) ?? new Ladder(element, this.#runtime, (changed) => this.#moved.add(changed));
    this.#ladders.set(element.node, ladder);
    this.#stale.add(ladder);
    // What is inside it may have been drawn before it came.
    walk(element, (inner) => {
      if (inner instanceof SceneElement) this.#notice(inner.node);
    });
  }

  delete(element: DetailLevels): void {
    const { node } = element;
    const ladder = this.#ladders.get(node);
    ladder?.release();
    // Looks change only in the camera phase.
    if (ladder?.hasLooks) this.#leaving.push(ladder);
    this.#ladders.delete(node);
  }

  levelOf(element: DetailLevels): number | undefined {
    return this.#ladders.get(element.node)?.level;
  }

  /** It never holds. Being asked is what starts the making of coarser levels, in time for `settled` to wait. */
  holding(): boolean {
    for (const ladder of this.#stale) {
      ladder.gather();
      this.#moved.add(ladder);
    }
    this.#stale.clear();
    return false;
  }

  camera(): void {
    this.holding();
    this.#giveBack();
    const { pane, panes, height } = this.#view;
    const { position, projectionMatrix } = pane.eye;
    const last = this.#last;
    const [pixels, index] = [height * pane.viewport.height, panes.indexOf(pane)];
    const sameEye = position.equals(last.position) && projectionMatrix.equals(last.lens);
    const still = sameEye && pixels === last.pixels && index === last.pane;
    last.position.copy(position);
    last.lens.copy(projectionMatrix);
    [last.pixels, last.pane] = [pixels, index];

    for (const { node } of this.#looks.changed)
      for (const ladder of this.#homes.get(node) ?? []) this.#moved.add(ladder);
    for (const ladder of this.#moved) ladder.measure();
    for (const ladder of still ? this.#moved : this.#ladders.values()) ladder.choose(pane.eye, pixels, index);
    this.#moved.clear();
  }

  dispose(): void {
    this.#giveBack();
  }

  #giveBack(): void {
    for (const ladder of this.#leaving.splice(0)) ladder.show(null);
  }

  #notice(node: SceneNode): void {
    const homes: Ladder[] = [];
    for (let above = node.parent; above; above = above.parent) {
      const ladder = this.#ladders.get(above);
      if (ladder) homes.push(ladder);
    }
    for (const ladder of [...homes, ...(this.#homes.get(node) ?? [])]) this.#stale.add(ladder);
    this.#homes.set(node, homes);
  }
}
