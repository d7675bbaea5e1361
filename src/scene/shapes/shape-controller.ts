import type { BufferGeometry } from 'three';
import type { Lease } from '../../assets/cache/cache.js';
import { FileSlot } from '../../assets/cache/file-slot.js';
import { fitModel, fitShape, type FittedModel } from '../../assets/geometry/model-fit.js';
import type { Model } from '../../assets/geometry/model.js';
import type { GltfModelData } from '../../assets/gltf/gltf.js';
import { modelFiles } from '../../assets/gltf/model-files.js';
import { isFlat, profileError, acquireGeometry, acquireShape, type ShapeName } from '../../assets/shapes/shapes.js';
import { ONE, type Point, type Vector } from '../../math/vector.js';
import { ShapeSourceController, type ShapeSource } from './shape-source.js';

export const SIZE_EXPECTED = 'one or three numbers above 0, like "1 2 3"';

/** The attributes that a `ShapeController` reads, and the optional ways for its element to replace the shape. */
export interface ShapeHost extends ShapeSource {
  readonly shape: ShapeName;
  readonly size: Vector;
  readonly profile: readonly Point[] | null;
  readonly src: string | null;
  /**
   * A geometry to use in place of `shape`.
   * @internal
   */
  readonly customGeometry?: BufferGeometry | null;
  /**
   * A unit model to use in place of the built-in one for `shape`, or null.
   * @internal
   */
  acquireCustomShape?(size: Vector): Lease<Model> | null;
  /**
   * The part of the file in `src` to show; by default, all of it.
   * @internal
   */
  visiblePartOf?(file: Model): Model;
}

/** Loads an element's model, or leases its built-in shape, and fits that to `size`. */
export class ShapeController extends ShapeSourceController<ShapeHost> {
  fittedModel: FittedModel | null = null;
  #file: FileSlot<GltfModelData> | null = null;
  #lease: Lease<Model> | null = null;

  get pending(): boolean {
    return this.#file?.pending ?? false;
  }

  override onEnable(): void {
    this.#update();
    super.onEnable();
  }

  onEdit(): void {
    this.onEnable();
  }

  onDetach(): void {
    this.#file?.point(null);
    this.#lease?.release();
    this.#lease = this.fittedModel = null;
  }

  #update(): void {
    const { element } = this;
    if (element.src) this.#file ??= new FileSlot(element, 'src', modelFiles);
    this.#file?.point(element.src);
    const old = this.#lease;
    const fit = element.elementRecord.properties.isGiven('size') ? this.#checkedSize() : null;
    const loaded = this.#file?.value;
    if (loaded) {
      this.#lease = null;
      this.fittedModel = fitModel(element.visiblePartOf?.(loaded) ?? loaded, fit);
    } else if (element.customGeometry) {
      this.#lease = acquireGeometry(element.customGeometry);
      this.fittedModel = fitModel(this.#lease.value, fit);
    } else {
      const size = fit ?? element.size;
      this.#lease = element.acquireCustomShape?.(size) ?? this.#acquireBuiltIn(size);
      this.fittedModel = fitShape(this.#lease.value, element.shape, size);
    }
    old?.release();
  }

  #acquireBuiltIn(size: Vector): Lease<Model> {
    const { shape, profile, elementRecord } = this.element;
    const error = profile && profileError(shape, profile);
    if (error) elementRecord.report({ attribute: 'profile', value: profile, text: `expected ${error}; ignoring it.` });
    return acquireShape(shape, size, error ? null : profile);
  }

  #checkedSize(): Vector {
    const { shape, size, elementRecord } = this.element;
    if (size.y > 0 || isFlat(shape)) return size;
    const text = `expected ${SIZE_EXPECTED}, since only a plane or a disc has no height; using 1 1 1.`;
    elementRecord.report({ attribute: 'size', value: size, text });
    return ONE;
  }
}
