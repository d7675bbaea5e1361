import type { Runtime } from '../core/runtime.js';
import { stateOf, type Snapshot } from '../core/snapshot.js';
import { pose, type Pose } from '../math/pose.js';
import type { Vector } from '../math/vector.js';
import type { Body } from '../physics/body.js';
import { Physics } from '../physics/physics.js';
import { trianglesOf, type Triangles } from '../physics/triangles.js';
import { Cameras } from '../render/cameras.js';
import { Looks } from '../render/looks.js';
import { rayThrough } from '../render/screen-ray.js';
import { View } from '../render/view.js';
import { SceneElement } from '../scene/scene-element.js';
import { Transforms } from '../scene/transforms.js';
import { MarkupProbe } from './markup-probe.js';

/** What the inspector knows of the scene, its picture and its physics. Nothing here changes the run. */
export class SceneProbe extends MarkupProbe {
  readonly view: View;
  readonly rayThrough = rayThrough;
  readonly #cameras: Cameras;

  constructor(runtime: Runtime, signal: AbortSignal) {
    super(runtime);
    this.view = runtime.system(View);
    this.#cameras = runtime.system(Cameras);
    signal.addEventListener('abort', () => this.roam(null));
  }

  get started(): boolean {
    return this.runtime.started;
  }

  get elementCount(): number {
    return this.runtime.members.all.size;
  }

  /** Goes up whenever an element has come, gone or moved. */
  get version(): number {
    return this.runtime.members.version;
  }

  get bodies(): Iterable<Body> {
    return this.runtime.existing(Physics)?.world?.bodies ?? [];
  }

  /** Draws from another view than the game's or, given null, from the game's again. */
  roam(view: Cameras['roam']): void {
    this.#cameras.roam = view;
    this.view.repaint();
  }

  /** Whether it has a place in this stage's scene. */
  isPlaced(element: Element | null): element is SceneElement {
    return element instanceof SceneElement && this.isLive(element);
  }

  /** Its pose in the world, as it was last drawn. Only for reading. */
  drawnPose({ node }: SceneElement): Pose {
    return node.drawn(this.runtime.system(Transforms).alpha, pose());
  }

  /** The corners of the box around its own look, if it has one. */
  cornersOf({ node }: SceneElement): Vector[] | undefined {
    const { runtime } = this;
    return runtime.system(Looks).all.get(node)?.corners(runtime.system(Transforms).alpha);
  }

  trianglesOf(collider: number): Triangles[] {
    const world = this.runtime.existing(Physics)?.world;
    return world ? trianglesOf(world, collider) : [];
  }

  /** The bytes of the physics world in a snapshot. */
  physicsBytes(snapshot: Snapshot): number {
    const state = stateOf(snapshot)?.systems.get(Physics) as ReturnType<Physics['save']> | undefined;
    return state?.world?.bytes.length ?? 0;
  }
}
