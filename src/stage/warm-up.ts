import { Group, type Texture } from 'three';
import { Cache, type Lease } from '../assets/cache/cache.js';
import type { FileKind, LoadAttempt } from '../assets/cache/file-slot.js';
import { fitModel, fitShape, type FittedModel } from '../assets/geometry/model-fit.js';
import type { ModelMesh } from '../assets/geometry/model.js';
import type { GltfModelData } from '../assets/gltf/gltf.js';
import { modelFiles } from '../assets/gltf/model-files.js';
import { textureFiles } from '../assets/images/textures.js';
import { isFlat, acquireShape } from '../assets/shapes/shapes.js';
import type { Runtime } from '../core/runtime/runtime.js';
import { acquireMannequin } from '../features/actors/mannequin.js';
import { animation } from '../features/animation/animator.js';
import { library } from '../features/materials/lazy.js';
import type { MaterialSample } from '../features/materials/sample.js';
import { sceneOf } from '../features/models/scenes.js';
import { sprites } from '../features/sprites/systems.js';
import { ORIGIN } from '../math/pose.js';
import { ONE } from '../math/vector.js';
import { Batch, PassTier } from '../render/instancing/batch.js';
import { InstancedProxy, MeshProxy, type DrawProxy } from '../render/instancing/draw-proxies.js';
import { isTransparent, acquireMaterial } from '../render/materials/materials.js';
import { ShaderWarmUp, type WarmUpTarget } from '../render/renderer/shader-warm-up.js';
import { View } from '../render/renderer/view.js';
import type { MaterialParams } from '../scene/shapes/appearance.js';
import { shaderVariantsIn, type ShaderVariant } from './template-kinds.js';

/** An opacity that is transparent but still casts a shadow. */
const FADED = 0.9;

/** A zero-size object with one shader variant. Drawing it compiles the shaders and changes no pixel. */
class Sample implements WarmUpTarget {
  readonly #root = new Group();
  readonly #variant: ShaderVariant;
  readonly #leases: Lease<unknown>[] = [];
  readonly #batches: Batch[] = [];
  #proxy: DrawProxy | null = null;
  #figure: DrawProxy | null = null;
  readonly #materials: MaterialSample | undefined;
  #disposed = false;

  constructor(runtime: Runtime, variant: ShaderVariant, materials: MaterialSample | undefined) {
    this.#variant = variant;
    this.#materials = materials;
    this.#root.scale.setScalar(0);
    runtime.system(View).scene.add(this.#root);
    const acquire = <T>(files: FileKind<T>, address?: string | null): LoadAttempt<T> | null =>
      address ? this.#keep(files.acquire(address, runtime.stage.baseURI)) : null;
    const [model, image] = [acquire(modelFiles, variant.src), acquire(textureFiles, variant.texture)];
    const build = (): void => {
      if (this.#disposed || (model && !model.value)) return;
      if (model?.value?.clips.length && !animation.want(runtime, build)) return;
      if (!model && variant.shape.startsWith('sprite') && !sprites.existing(runtime))
        return sprites.use(runtime, build);
      this.#build(runtime, model?.value ?? null, image?.value ?? null);
      this.#root.traverse((object) => (object.frustumCulled = false));
      runtime.system(ShaderWarmUp).add(this);
    };
    const awaited: Promise<unknown>[] = [model, image].flatMap((file) => (file && !file.value ? file.done : []));
    if (materials) awaited.push(materials.ready);
    if (awaited.length) void Promise.all(awaited).then(build).finally(runtime.loading.begin());
    else build();
  }

  setWarmingUp(on: boolean): void {
    this.#root.visible = on;
  }

  dispose(): void {
    this.#disposed = true;
    this.#proxy?.dispose();
    this.#figure?.dispose();
    this.#root.removeFromParent();
    for (const batch of this.#batches) batch.dispose();
    for (const lease of this.#leases) lease.release();
    this.#materials?.release();
  }

  #keep<T>(lease: Lease<T>): T {
    this.#leases.push(lease);
    return lease.value;
  }

  #build(runtime: Runtime, file: GltfModelData | null, texture: Texture | null): void {
    const { shape, scene = null } = this.#variant;
    if (file) this.#draw(fitModel(sceneOf(file, scene, () => undefined)), texture);
    else if (shape === 'mannequin') this.#draw(fitModel(this.#keep(acquireMannequin(ONE))), texture);
    else if (shape === 'box' || shape === 'plane')
      this.#draw(fitShape(this.#keep(acquireShape(shape, ONE, null)), shape, ONE), texture);
    else
      sprites.use(runtime, (system) => this.#root.add(this.#keep(system.sample(texture, shape === 'sprite-shadow'))));
  }

  #draw(fittedModel: FittedModel, texture: Texture | null): void {
    const opacity = this.#variant.faded ? FADED : 1;
    const plain: MaterialParams = {
      color: null,
      opacity,
      texture,
      metalness: null,
      roughness: null,
      emissive: null,
    };
    const materialParams = this.#materials?.apply(plain, fittedModel) ?? plain;
    const { meshes, copyScene } = fittedModel.model;
    const transparent = meshes.some(({ material }) => isTransparent(material, materialParams));
    const solo = copyScene !== null || transparent;
    const batchFor = ({ geometry, material }: ModelMesh, use?: string): Lease<Batch> => {
      const shared = this.#keep(acquireMaterial(material, materialParams, isFlat(fittedModel.shape), use));
      const value = new Batch(this.#root, geometry, shared, false);
      this.#batches.push(value);
      return { value, release: () => undefined };
    };
    const model: Partial<GltfModelData> = fittedModel.model;
    if (model.clips?.length && !transparent)
      this.#figure = animation.loaded.sampleFigure(model as GltfModelData, batchFor);
    const proxy = (this.#proxy = solo
      ? new MeshProxy({ fittedModel, materialParams, floor: null, drawDistance: 0 }, this.#root, false)
      : new InstancedProxy(fittedModel, batchFor));
    proxy.place(ORIGIN);
    proxy.updateMaterial(materialParams, fittedModel);
    proxy.show(PassTier.Seen);
    for (const batch of this.#batches) batch.flush();
  }
}

/** Compiles the shaders for templates' content in the next frame, so that the first instance does not stall a frame. */
export default class WarmUp {
  static readonly id = 'warm-up';
  readonly #runtime: Runtime;
  readonly #samples: Cache<Sample>;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#samples = new Cache((sample) => {
      runtime.existing(ShaderWarmUp)?.delete(sample);
      sample.dispose();
    });
  }

  /**
   * @param base - The address of the file that the template came from, if any.
   * @returns A function that releases its samples.
   */
  add(template: HTMLTemplateElement, base: string | undefined): () => void {
    const runtime = this.#runtime;
    let leases: Lease<Sample>[] | null = [];
    const variants = new Map(shaderVariantsIn(template, base).map((variant) => [JSON.stringify(variant), variant]));
    for (const [key, variant] of variants) {
      const { use } = variant;
      if (!use) leases.push(this.#samples.acquire(key, () => new Sample(runtime, variant, undefined)));
      // An id may name another material in each template, so these samples are not shared.
      else
        library.use(runtime, (system) =>
          leases?.push(
            this.#samples.acquire(variant, () => new Sample(runtime, variant, system.sample(use, template, base))),
          ),
        );
    }
    return () => {
      leases?.forEach((lease) => lease.release());
      leases = null;
    };
  }
}
