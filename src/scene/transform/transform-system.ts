import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import type { SceneElement } from '../scene-element.js';
import { PoseStore, ROW } from './pose-store.js';
import type { NodeState, SceneNode } from './scene-node.js';

type State = ReadonlyMap<Element, NodeState>;

/** Tracks which nodes have moved, so that a frame's cost depends on what changed and not on the scene's size. */
export class TransformSystem implements System {
  static readonly id = 'transforms';
  static readonly after = 'spawns';
  /** During `sync` and `camera`: the nodes whose drawn pose or visibility differs from the sync before. */
  changed: SceneNode[] = [];
  /** The `alpha` of the last sync. */
  alpha = 1;
  /** Counts the poses that anything but the physics step has changed. */
  writes = 0;
  readonly #runtime: Runtime;
  readonly #elements = new Set<SceneElement>();
  readonly #store = new PoseStore();
  #queued: SceneNode[] = [];
  readonly #interpolating: SceneNode[] = [];

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  get stepping(): boolean {
    return this.#runtime.stepping;
  }

  add(element: SceneElement): void {
    this.#elements.add(element);
    element.sceneNode.moveTo(this.#store.take());
    element.sceneNode.transforms = this;
    element.sceneNode.queued = element.sceneNode.interpolating = false;
  }

  delete(element: SceneElement): void {
    if (this.#elements.delete(element)) this.#store.release(element.sceneNode.moveTo([new Float64Array(ROW), 0]));
    element.sceneNode.transforms = null;
    // A stage that steps and never draws would otherwise keep every node that it ever had.
    if (this.#queued.length > 2 * this.#elements.size + 16)
      this.#queued = this.#queued.filter((node) => node.transforms === this);
  }

  queue(node: SceneNode): void {
    if (node.queued) return;
    node.queued = true;
    this.#queued.push(node);
  }

  interpolate(node: SceneNode): void {
    this.#interpolating.push(node);
    this.queue(node);
  }

  start(): void {
    // A plane may come later in the document than what stands on it.
    for (const element of this.#elements) element.takePlaneStart();
  }

  /** Ends the previous step's interpolation when a new step begins. */
  input(): void {
    for (const node of this.#interpolating) {
      node.interpolating = false;
      this.queue(node);
    }
    this.#interpolating.length = 0;
  }

  sync(alpha: number): void {
    if (alpha !== this.alpha) for (const node of this.#interpolating) this.queue(node);
    this.alpha = alpha;
    [this.changed, this.#queued] = [this.#queued, this.changed];
    this.#queued.length = 0;
    for (const node of this.changed) node.queued = false;
  }

  save(): State {
    return new Map([...this.#elements].map((element) => [element, element.sceneNode.save()]));
  }

  load(state: State | undefined): void {
    this.input();
    const elements = [...this.#elements];
    const unknown = elements.filter((element) => !state?.has(element));
    const restore = (): void => {
      for (const element of elements) {
        const saved = state?.get(element);
        if (saved) element.sceneNode.load(saved);
      }
    };
    restore();
    for (const element of unknown) element.takeStartPose();
    for (const element of unknown) element.takePlaneStart();
    // Placing an element that the snapshot lacks also moves anything that has since been put inside it.
    if (unknown.length) restore();
    for (const { sceneNode } of elements)
      if (sceneNode.cosmetic && !sceneNode.parent?.cosmetic) sceneNode.followParent();
  }

  digest(): unknown {
    const poses = new Map<Element, number[]>();
    for (const element of this.#elements) {
      if (element.elementRecord.cosmetic) continue;
      const { position: p, rotation: r, scale: s } = element.sceneNode.world;
      poses.set(element, [p.x, p.y, p.z, r.x, r.y, r.z, r.w, s.x, s.y, s.z]);
    }
    return poses;
  }
}
