import { Cache, type Lease } from '../assets/cache/cache.js';
import type { ModelMesh } from '../assets/geometry/model.js';
import { isFlat } from '../assets/shapes/shapes.js';
import type { Runtime } from '../core/runtime/runtime.js';
import type { System } from '../core/runtime/system.js';
import { pose, type Pose } from '../math/pose.js';
import type { SceneElement } from '../scene/scene-element.js';
import type { Appearance } from '../scene/shapes/appearance.js';
import { Object3DSystem } from '../scene/transform/object3d-system.js';
import type { SceneNode } from '../scene/transform/scene-node.js';
import { TransformSystem } from '../scene/transform/transform-system.js';
import { Batch, PassTier } from './instancing/batch.js';
import { BoundingSpheres } from './instancing/bounding-spheres.js';
import { InstancedProxy, MeshProxy, type DrawProxy } from './instancing/draw-proxies.js';
import { drawInFront } from './instancing/held-objects.js';
import { isTransparent, kindOf, acquireMaterial } from './materials/materials.js';
import { Renderable } from './renderable.js';
import { View } from './renderer/view.js';

const drawn = pose();

function isMirrored({ scale }: Pose): boolean {
  return scale.x * scale.y * scale.z < 0;
}

/** Draws every element that has a model or a shape, instanced in batches where possible. */
export class RenderSystem implements System {
  static readonly id = 'looks';
  static readonly after = 'objects';
  readonly all = new Map<SceneNode, Renderable>();
  readonly spheres = new BoundingSpheres<Renderable>();
  readonly batches = new Set<Batch>();
  /** The renderables that the last sync moved or changed. Valid during the `camera` phase. */
  readonly changed: Renderable[] = [];
  /** The renderables that were new in the last sync, or had a new model. Valid during the `camera` phase. */
  readonly reshaped: Renderable[] = [];
  /** Called before a renderable is added, changed or removed. */
  onSet: ((node: SceneNode) => void) | null = null;
  /**
   * Instances an animated model, or returns null if that model needs meshes of its own.
   * @param kind - Equal for copies of a model that can share their materials.
   */
  joinCrowd: ((renderable: Renderable, kind: string) => DrawProxy | null) | null = null;
  /** Called when a renderable has been removed. */
  onDelete: ((renderable: Renderable) => void) | null = null;
  readonly #runtime: Runtime;
  readonly #view: View;
  readonly #transforms: TransformSystem;
  readonly #edited = new Map<Renderable, { reshaped: boolean }>();
  readonly #batchCache: Cache<Batch>;
  readonly #materials = new Map<Batch, Lease<unknown>>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#view = runtime.system(View);
    this.#transforms = runtime.system(TransformSystem);
    this.#batchCache = new Cache((batch) => {
      this.batches.delete(batch);
      batch.dispose();
      this.#materials.get(batch)?.release();
      this.#materials.delete(batch);
    });
  }

  /** Sets an element's appearance from the next frame on. Null removes it. */
  set(element: SceneElement, appearance: Appearance | null): void {
    const { sceneNode } = element;
    const known = this.all.get(sceneNode);
    this.#view.stale = true;
    this.onSet?.(sceneNode);
    if (!appearance) {
      if (known) this.#delete(known);
      return;
    }
    const renderable = known ?? new Renderable(element, appearance, this.spheres);
    if (!known) this.spheres.add(renderable);
    const reshaped = !known || known.appearance.fittedModel.model !== appearance.fittedModel.model;
    if (reshaped) renderable.proxyKey = '';
    renderable.appearance = appearance;
    this.all.set(sceneNode, (sceneNode.drawnBy = renderable));
    this.#edited.set(renderable, { reshaped: reshaped || this.#edited.get(renderable)?.reshaped === true });
  }

  sync(alpha: number): void {
    this.changed.length = this.reshaped.length = 0;
    for (const [renderable, { reshaped }] of this.#edited) {
      this.#place(renderable, alpha, true);
      if (reshaped) this.reshaped.push(renderable);
    }
    this.#edited.clear();
    for (const node of this.#transforms.changed) {
      // A node that has left for another stage is drawn by that stage.
      const renderable = node.transforms === this.#transforms ? (node.drawnBy as Renderable | null) : null;
      if (renderable?.move(alpha)) this.changed.push(renderable);
      else if (renderable) this.#place(renderable, alpha, false);
    }
    if (this.changed.length) this.#view.stale = true;
  }

  /** Hides a renderable in favour of another level of detail, or shows it again. Call it in the `camera` phase. */
  setHiddenByLod(renderable: Renderable, hiddenByLod: boolean): void {
    const { node } = renderable;
    node.hiddenByLod += hiddenByLod ? 1 : -1;
    if (renderable.appearance.drawnElsewhere) this.#transforms.queue(node);
    if (this.all.get(node) === renderable) this.changed.push(renderable);
    this.#view.stale = true;
  }

  /** Gives a renderable simplified geometries, or its own again with null. Call it in the `camera` phase. */
  setLodGeometries(renderable: Renderable, lodGeometries: Renderable['lodGeometries']): void {
    if (lodGeometries === renderable.lodGeometries || this.all.get(renderable.node) !== renderable) return;
    renderable.lodGeometries = lodGeometries;
    if (!(renderable.proxy instanceof MeshProxy)) renderable.proxyKey = '';
    this.#place(renderable, this.#transforms.alpha, true);
    this.#view.stale = true;
  }

  #delete(renderable: Renderable): void {
    renderable.proxy?.dispose();
    this.#edited.delete(renderable);
    this.spheres.delete(renderable);
    this.all.delete(renderable.node);
    renderable.node.drawnBy = null;
    this.onDelete?.(renderable);
  }

  #place(renderable: Renderable, alpha: number, edited: boolean): void {
    const frame = renderable.node.drawn(alpha, drawn);
    if (edited || renderable.mirrored !== isMirrored(frame)) {
      renderable.mirrored = isMirrored(frame);
      this.#updateProxy(renderable);
    }
    renderable.place(frame);
    this.changed.push(renderable);
  }

  #updateProxy(renderable: Renderable): void {
    renderable.measure();
    if (renderable.appearance.drawnElsewhere) return;
    const { fittedModel, materialParams, floor, posedCopy } = renderable.appearance;
    const { model } = fittedModel;
    const object = this.#runtime.existing(Object3DSystem)?.of(renderable.element);
    const transparent = model.meshes.some(({ material }) => isTransparent(material, materialParams));
    const { heldBy } = renderable.node;
    const ownMeshes = Boolean(heldBy ?? object ?? floor ?? posedCopy ?? model.copyScene) || transparent;
    const inCrowd = Boolean(posedCopy) && !object && !transparent && !heldBy;
    const proxyKey = `${kindOf(null, materialParams, isFlat(fittedModel.shape))} ${!posedCopy} ${!heldBy} ${ownMeshes && !inCrowd ? `${object?.id} ${JSON.stringify(floor)}` : renderable.mirrored}`;
    if (proxyKey !== renderable.proxyKey) {
      // Create the new proxy before disposing of the old, so that shared resources are not freed and rebuilt.
      const old = renderable.proxy;
      renderable.proxy = ownMeshes
        ? ((inCrowd ? this.joinCrowd?.(renderable, proxyKey) : null) ??
          new MeshProxy(renderable.appearance, object ?? this.#view.scene, object !== undefined))
        : new InstancedProxy(fittedModel, (mesh) => this.acquireBatch(mesh, renderable));
      if (heldBy) renderable.proxy.visit((root) => drawInFront(root, this.#view, heldBy));
      old?.dispose();
      renderable.proxyKey = proxyKey;
      renderable.proxy.show((renderable.tier = PassTier.Unseen));
    }
    renderable.proxy?.updateMaterial(materialParams, fittedModel);
    if (renderable.proxy instanceof MeshProxy) renderable.proxy.setLodGeometries(renderable.lodGeometries);
  }

  /** @param use - Batches and materials are shared only within one use. */
  acquireBatch(
    mesh: ModelMesh,
    {
      appearance: { fittedModel, materialParams },
      mirrored,
      lodGeometries,
    }: Pick<Renderable, 'appearance' | 'mirrored' | 'lodGeometries'>,
    use = 'instances',
  ): Lease<Batch> {
    const geometry = lodGeometries?.get(mesh.geometry) ?? mesh.geometry;
    const flat = isFlat(fittedModel.shape);
    const insideOut = mirrored !== mesh.mirrored;
    return this.#batchCache.acquire(
      `${geometry.uuid} ${kindOf(mesh.material, materialParams, flat)} ${insideOut} ${use}`,
      () => {
        const material = acquireMaterial(mesh.material, materialParams, flat, use);
        const batch = new Batch(this.#view.scene, geometry, material.value, insideOut);
        this.batches.add(batch);
        this.#materials.set(batch, material);
        return batch;
      },
    );
  }
}
