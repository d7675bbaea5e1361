import { Frustum, Matrix4, Vector3, type Mesh, type RenderItem, type WebGLRenderer } from 'three';
import type { Runtime } from '../../../core/runtime/runtime.js';
import type { System } from '../../../core/runtime/system.js';
import type { Vector } from '../../../math/vector.js';
import { DRAW_ORDER } from '../../../render/renderer/draw-order.js';
import { ShaderWarmUp, type WarmUpTarget } from '../../../render/renderer/shader-warm-up.js';
import { View, type PostProcessor } from '../../../render/renderer/view.js';
import { SkySystem } from '../../../render/sky/sky-system.js';
import { TransformSystem } from '../../../scene/transform/transform-system.js';
import type { WaterSurface } from '../water-surface.js';
import { Backdrop } from './backdrop.js';
import { createGeometry } from './geometry.js';
import { createSharedUniforms, WaterMesh } from './water-mesh.js';

/** Under this share of the effects budget, water reflects only the sky. */
const MIRROR_BUDGET = 0.5;

const clip = new Matrix4();
const frustum = new Frustum();
const centre = new Vector3();

/** Draws the waters of a stage. Nothing here affects the game. */
export class WaterView implements System, PostProcessor, WarmUpTarget {
  static readonly id = 'water-view';
  readonly #runtime: Runtime;
  readonly #view: View;
  readonly #geometry = createGeometry();
  readonly #shared = createSharedUniforms();
  readonly #meshes = new Map<WaterSurface, WaterMesh>();
  /** It has no size, and gets the shaders compiled before any water comes into view. */
  readonly #sample: WaterMesh;
  /** One for each pane, since panes differ in size. */
  readonly #backdrops: Backdrop[] = [];
  #backdrop: Backdrop | null = null;
  /** The meshes whose picture has changed with time since the last `camera` phase. */
  readonly #animated = new Set<WaterMesh>();
  #shownTime = NaN;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#view = runtime.system(View);
    this.#view.perPane.add(this);
    this.#view.scenePainter = this;
    this.#sample = this.#createMesh();
    runtime.system(ShaderWarmUp).add(this);
  }

  /** Called when an element is enabled, edited or disabled. */
  update(surface: WaterSurface): void {
    const known = this.#meshes.get(surface);
    this.#view.stale = true;
    if (surface.elementRecord.active && surface.elementRecord.runtime === this.#runtime) {
      this.#meshes.set(surface, known ?? this.#createMesh());
      return;
    }
    known?.dispose();
    this.#meshes.delete(surface);
    if (!this.#meshes.size) for (const backdrop of this.#backdrops.splice(0)) backdrop?.dispose();
  }

  ripple(surface: WaterSurface, point: Vector, speed: number): void {
    this.#meshes.get(surface)?.addRipple(surface, point, speed, this.#runtime.time);
  }

  setWarmingUp(on: boolean): void {
    this.#sample.mesh.visible = on;
  }

  sync(alpha: number): void {
    const { time, dt } = this.#runtime;
    const now = time - (1 - alpha) * dt;
    const { changed } = this.#runtime.system(TransformSystem);
    for (const [surface, mesh] of this.#meshes) {
      if (mesh.show(surface, alpha, now) && now !== this.#shownTime) this.#animated.add(mesh);
      if (changed.includes(surface.sceneNode)) this.#view.stale = true;
    }
    this.#shownTime = now;
  }

  camera(): void {
    const view = this.#view;
    const { eye } = view;
    frustum.setFromProjectionMatrix(clip.multiplyMatrices(eye.projectionMatrix, eye.matrixWorldInverse));
    for (const [{ sceneNode }, mesh] of this.#meshes) {
      mesh.aim(eye.matrixWorld, frustum, sceneNode.visible);
      if (this.#animated.has(mesh) && (mesh.mesh.visible || view.panes.length > 1)) view.stale = true;
    }
    this.#animated.clear();
  }

  paint(three: WebGLRenderer, paintScene: () => void): void {
    const seen = [...this.#meshes.values()].filter(({ mesh }) => mesh.visible);
    if (!seen.length && !this.#sample.mesh.visible) {
      paintScene();
      return;
    }
    const { panes, pane, eye, environment } = this.#view;
    const backdrop = (this.#backdrop = this.#backdrops[panes.indexOf(pane)] ??= new Backdrop());
    const { colors } = this.#runtime.system(SkySystem);
    const shared = this.#shared;
    shared.backdrop.value = backdrop.copy.texture;
    shared.backdropDepth.value = backdrop.copy.depthTexture;
    shared.project.value = eye.projectionMatrix;
    shared.unproject.value = eye.projectionMatrixInverse;
    shared.skyAbove.value = colors.above;
    shared.skyHorizon.value = colors.horizon;
    shared.panorama.value = environment !== null;
    shared.mirrors.value = this.#runtime.quality.budget.effects >= MIRROR_BUDGET;
    three.setTransparentSort(orderAround(seen));
    try {
      backdrop.paint(three, paintScene);
    } finally {
      three.setTransparentSort(null);
      this.#backdrop = null;
    }
  }

  load(): void {
    for (const mesh of this.#meshes.values()) mesh.dropRipplesAfter(this.#runtime.time);
    this.#view.stale = true;
  }

  dispose(): void {
    for (const owned of [...this.#meshes.values(), ...this.#backdrops, this.#sample, this.#geometry]) owned?.dispose();
  }

  #createMesh(): WaterMesh {
    const water = new WaterMesh(this.#geometry, this.#shared);
    water.mesh.onBeforeRender = (three, _scene, camera) => this.#backdrop?.take(three, camera);
    this.#view.scene.add(water.mesh);
    return water;
  }
}

/** three's order for blended things, except that those beyond a water's surface come before it, to show through it. */
function orderAround(waters: readonly WaterMesh[]): (a: RenderItem, b: RenderItem) => number {
  const orders = new Map<RenderItem, number>();
  const orderOf = (item: RenderItem): number => {
    let order = orders.get(item);
    if (order !== undefined) return order;
    const { geometry, matrixWorld } = item.object as Mesh;
    const sphere = geometry.boundingSphere;
    const beyond =
      item.renderOrder > DRAW_ORDER.water &&
      sphere !== null &&
      sphere.radius < Infinity &&
      waters.some((water) => water.hides(centre.copy(sphere.center).applyMatrix4(matrixWorld)));
    orders.set(item, (order = beyond ? DRAW_ORDER.water - 1 : item.renderOrder));
    return order;
  };
  return (a, b) => a.groupOrder - b.groupOrder || orderOf(a) - orderOf(b) || b.z - a.z || a.id - b.id;
}
