import { Cache, type Lease } from '../assets/cache/cache.js';
import type { ModelMesh } from '../assets/geometry/model.js';
import { isFlat } from '../assets/shapes/shapes.js';
import type { Runtime } from '../core/runtime/runtime.js';
import type { System } from '../core/runtime/system.js';
import { pose, type Pose } from '../math/pose.js';
import type { SceneNode } from '../scene/transform/scene-node.js';
import { Objects } from '../scene/transform/object3d-system.js';
import type { SceneElement } from '../scene/scene-element.js';
import { Transforms } from '../scene/transform/transform-system.js';
import { Batch, Tier } from './instancing/batch.js';
import { BatchedFigure, SoloFigure } from './instancing/draw-proxies.js';
import { Look, type Appearance } from './renderable.js';
import { isSeeThrough, kindOf, takeMaterial } from './materials/materials.js';
import { Spheres } from './instancing/bounding-spheres.js';
import { View } from './renderer/view.js';

const drawn = pose();

function isMirrored({ scale }: Pose): boolean {
  return scale.x * scale.y * scale.z < 0;
}

/** Draws every element that has a form, putting all that it can into batches. */
export class Looks implements System {
  static readonly id = 'looks';
  static readonly after = 'objects';
  readonly all = new Map<SceneNode, Look>();
  readonly spheres = new Spheres<Look>();
  readonly batches = new Set<Batch>();
  /** During `camera`: the looks that the last sync moved or changed. */
  readonly changed: Look[] = [];
  /** During `camera`: the looks that the last sync saw for the first time, or with another model. */
  readonly reshaped: Look[] = [];
  /** Told of each look that is about to come, change or go. */
  onSet: ((node: SceneNode) => void) | null = null;
  readonly #runtime: Runtime;
  readonly #view: View;
  readonly #transforms: Transforms;
  readonly #edited = new Map<Look, { reshaped: boolean }>();
  readonly #batchCache: Cache<{ batch: Batch; material: Lease<unknown> }>;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#view = runtime.system(View);
    this.#transforms = runtime.system(Transforms);
    this.#batchCache = new Cache(({ batch, material }) => {
      this.batches.delete(batch);
      batch.dispose();
      material.release();
    });
  }

  /** How an element looks from the next frame on; null for not at all. */
  set(element: SceneElement, appearance: Appearance | null): void {
    const { node } = element;
    const known = this.all.get(node);
    this.#view.stale = true;
    this.onSet?.(node);
    if (!appearance) {
      if (known) this.#delete(known);
      return;
    }
    const look = known ?? new Look(element, appearance, this.spheres);
    if (!known) this.spheres.add(look);
    const reshaped = !known || known.appearance.form.model !== appearance.form.model;
    if (reshaped) look.recipe = '';
    look.appearance = appearance;
    this.all.set(node, look);
    this.#edited.set(look, { reshaped: reshaped || this.#edited.get(look)?.reshaped === true });
  }

  sync(alpha: number): void {
    this.changed.length = this.reshaped.length = 0;
    for (const [look, { reshaped }] of this.#edited) {
      this.#place(look, alpha, true);
      if (reshaped) this.reshaped.push(look);
    }
    this.#edited.clear();
    for (const node of this.#transforms.changed) {
      const look = this.all.get(node);
      if (look) this.#place(look, alpha, false);
    }
    if (this.changed.length) this.#view.stale = true;
  }

  /** During `camera`: takes a look out of the picture for another level of detail, or puts it back. */
  bench(look: Look, benched: boolean): void {
    const { node } = look;
    node.benched += benched ? 1 : -1;
    if (look.appearance.drawnElsewhere) this.#transforms.queue(node);
    if (this.all.get(node) === look) this.changed.push(look);
    this.#view.stale = true;
  }

  /** During `camera`: draws a look with coarser geometries or, given null, with its own again. */
  coarsen(look: Look, standIns: Look['standIns']): void {
    if (standIns === look.standIns || this.all.get(look.node) !== look) return;
    look.standIns = standIns;
    if (look.figure instanceof BatchedFigure) look.recipe = '';
    this.#place(look, this.#transforms.alpha, true);
    this.#view.stale = true;
  }

  #delete(look: Look): void {
    look.figure?.dispose();
    this.#edited.delete(look);
    this.spheres.delete(look);
    this.all.delete(look.node);
  }

  #place(look: Look, alpha: number, edited: boolean): void {
    const frame = look.node.drawn(alpha, drawn);
    if (edited || look.mirrored !== isMirrored(frame)) {
      look.mirrored = isMirrored(frame);
      this.#dress(look);
    }
    look.place(frame);
    this.changed.push(look);
  }

  #dress(look: Look): void {
    look.measure();
    if (look.appearance.drawnElsewhere) return;
    const { form, paint, floor, posedCopy } = look.appearance;
    const { model } = form;
    const object = this.#runtime.existing(Objects)?.of(look.element);
    const seeThrough = model.meshes.some(({ material }) => isSeeThrough(material, paint));
    const solo = Boolean(object ?? floor ?? posedCopy ?? model.copyScene) || seeThrough;
    const recipe = `${kindOf(null, paint, isFlat(form.shape))} ${solo ? `${object?.id} ${!posedCopy} ${JSON.stringify(floor)}` : look.mirrored}`;
    if (recipe !== look.recipe) {
      // The new figure comes first, so that what the two share is not freed and made again.
      const old = look.figure;
      look.figure = solo
        ? new SoloFigure(look.appearance, object ?? this.#view.scene, object !== undefined)
        : new BatchedFigure(form, (mesh) => this.#takeBatch(mesh, look));
      old?.dispose();
      look.recipe = recipe;
      look.figure.show((look.tier = Tier.Unseen));
    }
    look.figure?.paint(paint, form);
    if (look.figure instanceof SoloFigure) look.figure.coarsen(look.standIns);
  }

  #takeBatch(mesh: ModelMesh, { appearance: { form, paint }, mirrored, standIns }: Look): Lease<Batch> {
    const geometry = standIns?.get(mesh.geometry) ?? mesh.geometry;
    const flat = isFlat(form.shape);
    const insideOut = mirrored !== mesh.mirrored;
    const lease = this.#batchCache.take(`${geometry.uuid} ${kindOf(mesh.material, paint, flat)} ${insideOut}`, () => {
      const material = takeMaterial(mesh.material, paint, flat);
      const batch = new Batch(this.#view.scene, geometry, material.value, insideOut);
      this.batches.add(batch);
      return { batch, material };
    });
    return { value: lease.value.batch, release: () => lease.release() };
  }
}
