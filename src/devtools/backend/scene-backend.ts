import { placeFittedModel } from '../../assets/geometry/model-fit.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { stateOf, type Snapshot } from '../../core/snapshots/snapshot.js';
import { navigationOf } from '../../features/navigation/part.js';
import { cornersOf } from '../../math/bounds.js';
import { pose, type Pose } from '../../math/pose.js';
import type { Vector } from '../../math/vector.js';
import type { Body } from '../../physics/bodies/body.js';
import { PhysicsSystem } from '../../physics/physics-system.js';
import { trianglesOf, type Triangles } from '../../physics/rapier/collider-triangles.js';
import { CameraSystem } from '../../render/cameras/camera-system.js';
import { rayThrough, normalizedPointOf } from '../../render/picking/screen-ray.js';
import { RenderSystem } from '../../render/render-system.js';
import { SceneElement } from '../../scene/scene-element.js';
import type { ShapeSource } from '../../scene/shapes/shape-source.js';
import { TransformSystem } from '../../scene/transform/transform-system.js';
import { MarkupBackend } from './markup-backend.js';

const HUD_TAGS = `hud-panel, hud-value, world-label, mini-map, dialogue-box, game-menu, input-hint, touch-button,
  touch-stick, flow-graph, net-lobby`;

/** The inspector's access to the scene, the renderer and the physics world. Nothing here affects the simulation. */
export class SceneBackend extends MarkupBackend {
  readonly rayThrough = rayThrough;
  readonly shareOf = normalizedPointOf;
  readonly #cameras: CameraSystem;

  constructor(runtime: Runtime, signal: AbortSignal) {
    super(runtime);
    this.#cameras = runtime.system(CameraSystem);
    signal.addEventListener('abort', () => runtime.signal.aborted || this.overrideCamera(null));
    signal.addEventListener('abort', () => runtime.signal.aborted || this.showPaths(false));
  }

  /** Whether the stage has started and is not waiting for a download. */
  get canStep(): boolean {
    return this.runtime.commit();
  }

  get elementCount(): number {
    return this.runtime.commitQueue.all.size;
  }

  get bodies(): Iterable<Body> {
    return this.runtime.existing(PhysicsSystem)?.world?.bodies ?? [];
  }

  /** Calls `paint` whenever the stage is drawn, until `signal` is aborted. */
  onPaint(paint: () => void, signal: AbortSignal): void {
    const layer = { canvas: null, paint };
    this.view.layers.add(layer);
    signal.addEventListener('abort', () => this.view.layers.delete(layer));
  }

  /** Draws the stage from another camera. Null returns to the game's camera. */
  overrideCamera(view: CameraSystem['freeView']): void {
    this.#cameras.freeView = view;
    this.redraw();
  }

  /** Draws the `<nav-mesh>` and the actors' paths in the scene, as the stage's `debug` does. */
  showPaths(shown: boolean): void {
    const watchers = navigationOf(this.runtime)?.watchers;
    if (!watchers || watchers.has(this) === shown) return;
    watchers[shown ? 'add' : 'delete'](this);
    this.redraw();
  }

  /** Whether an element has a transform in this stage's scene. */
  isInScene(element: Element | null): element is SceneElement {
    return element instanceof SceneElement && this.isLive(element);
  }

  /** An element's world pose in the last drawn frame. Do not modify the result. */
  drawnPose({ sceneNode }: SceneElement): Pose {
    return sceneNode.drawn(this.runtime.system(TransformSystem).alpha, pose());
  }

  /** Whether an element's own shape is in the picture. */
  isDrawn({ sceneNode }: SceneElement): boolean {
    return this.runtime.system(RenderSystem).all.has(sceneNode);
  }

  /** The corners of the bounding box of an element's own shape, whether or not it is visible. */
  cornersOf(element: SceneElement): Vector[] {
    const fittedModel =
      this.runtime.system(RenderSystem).all.get(element.sceneNode)?.appearance.fittedModel ??
      (element as ShapeSource).fittedModel;
    return fittedModel
      ? cornersOf(fittedModel.model.bounds, placeFittedModel(fittedModel, this.drawnPose(element)))
      : [];
  }

  /** Brings poses and bounds up to date with the edits so far, without drawing. */
  measure(): void {
    this.runtime.commit();
    this.runtime.sync();
  }

  /** Whether an element is shown on the HUD, or is inside something that is. */
  isOnHud(element: Element): boolean {
    const isHtml = !element.localName.includes('-') && !element.matches('template, script');
    return element.isConnected && (isHtml || element.matches(HUD_TAGS));
  }

  showHud(shown: boolean): void {
    const hud = this.stage.shadowRoot?.querySelector<HTMLElement>('[part=hud]');
    if (!hud || hud.inert !== shown) return;
    hud.inert = !shown;
    hud.style.opacity = shown ? '' : '0';
  }

  trianglesOf(collider: number): Triangles[] {
    const world = this.runtime.existing(PhysicsSystem)?.world;
    return world ? trianglesOf(world, collider) : [];
  }

  /** The size in bytes of the physics world in a snapshot. */
  physicsBytes(snapshot: Snapshot): number {
    const state = stateOf(snapshot)?.systems.get(PhysicsSystem) as ReturnType<PhysicsSystem['save']> | undefined;
    return state?.world?.bytes.length ?? 0;
  }
}
