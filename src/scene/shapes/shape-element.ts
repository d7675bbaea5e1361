import type { BufferGeometry } from 'three';
import type { Lease } from '../../assets/cache/cache.js';
import { FileSlot } from '../../assets/cache/file-slot.js';
import { fitModel, fitShape, type FittedModel } from '../../assets/geometry/model-fit.js';
import type { Model } from '../../assets/geometry/model.js';
import type { GltfModelData } from '../../assets/gltf/gltf.js';
import { modelFiles } from '../../assets/gltf/model-files.js';
import { outline } from '../../assets/shapes/profile.js';
import {
  isFlat,
  profileError,
  SHAPES,
  acquireGeometry,
  acquireShape,
  type ShapeName,
} from '../../assets/shapes/shapes.js';
import { attribute } from '../../core/attributes/attribute.js';
import { keyword, name, parser, vector, type Parser } from '../../core/attributes/parsers.js';
import { reportWrites } from '../../core/diagnostics/stray-properties.js';
import { ONE, type Point, type Vector } from '../../math/vector.js';
import { SceneElement } from '../scene-element.js';
import type { Appearance } from './appearance.js';

const SIZE_EXPECTED = 'one or three numbers above 0, like "1 2 3"';

/** A height of 0 passes here, since a plane or a disc has none. */
export function size(): Parser<Vector> {
  const numbers = vector({ fill: true });
  return parser(SIZE_EXPECTED, (input) => {
    const read = numbers.parse(input);
    return read && read.x > 0 && read.y >= 0 && read.z > 0 ? read : undefined;
  });
}

/** Something that may give a body its look or its colliders. */
export abstract class FormSource extends SceneElement {
  /**
   * Its shape now; null when it has none of its own.
   * @internal
   */
  abstract get fittedModel(): FittedModel | null;

  /**
   * A file that will change `fittedModel` is on its way.
   * @internal
   */
  abstract get modelPending(): boolean;

  /**
   * How its own shape is or would be drawn.
   * @internal
   */
  get appearance(): Appearance | null {
    return null;
  }

  /** Brings `fittedModel`, and all that follows from it, up to date with the attributes. */
  protected abstract refresh(): void;

  protected override onEnable(): void {
    this.refresh();
    this.#tellCarrier();
  }

  protected override onEdit(): void {
    this.refresh();
    this.#tellCarrier();
  }

  protected override onDisable(): void {
    this.#tellCarrier();
  }

  #tellCarrier(): void {
    if (!this.node.owner) this.node.carrier?.owner?.reshaped();
  }
}

/** An element with a built-in shape or a model. */
export class ShapeElement extends FormSource {
  /** A built-in shape. Round ones stand on Y; `disc` and `plane` lie flat; `ramp` rises toward −Z. */
  @attribute(keyword(...SHAPES)) accessor shape: ShapeName = 'box';

  /** The full bounding box, in metres. A model keeps its own size and origin unless this is given. */
  @attribute(size()) accessor size: Vector = ONE;

  /** Points between semicolons: radius and height for `lathe`, x and y for `extrude`. They are stretched to `size`. */
  @attribute(outline())
  accessor profile: readonly Point[] | null = null;

  /** A glTF file to use in place of the shape, which stands in until it arrives. */
  @attribute(name('the address of a glTF file')) accessor src: string | null = null;

  #file: FileSlot<GltfModelData> | null = null;
  #lease: Lease<Model> | null = null;
  #fittedModel: FittedModel | null = null;

  static {
    reportWrites(this.prototype, { geometry: 'only a <mesh-shape> takes one, so put that inside the body' });
  }

  /** @internal */
  get fittedModel(): FittedModel | null {
    return this.#fittedModel;
  }

  /** @internal */
  get modelPending(): boolean {
    return this.#file?.pending ?? false;
  }

  /** A geometry that takes the place of the shape. */
  protected get ownGeometry(): BufferGeometry | null {
    return null;
  }

  protected refresh(): void {
    if (this.src) this.#file ??= new FileSlot(this, 'src', modelFiles);
    this.#file?.point(this.src);
    const old = this.#lease;
    const fit = this.elementRecord.properties.isGiven('size') ? this.#checkedSize() : null;
    const loaded = this.#file?.value;
    if (loaded) {
      this.#lease = null;
      this.#fittedModel = fitModel(this.shownOf(loaded), fit);
    } else if (this.ownGeometry) {
      this.#lease = acquireGeometry(this.ownGeometry);
      this.#fittedModel = fitModel(this.#lease.value, fit);
    } else {
      this.#lease = this.acquireShape(fit ?? this.size);
      this.#fittedModel = fitShape(this.#lease.value, this.shape, fit ?? this.size);
    }
    old?.release();
  }

  /** What it shows of its file. */
  protected shownOf(file: Model): Model {
    return file;
  }

  protected acquireShape(size: Vector): Lease<Model> {
    const flaw = this.profile && profileError(this.shape, this.profile);
    if (flaw)
      this.elementRecord.report({ attribute: 'profile', value: this.profile, text: `expected ${flaw}; ignoring it.` });
    return acquireShape(this.shape, size, flaw ? null : this.profile);
  }

  protected override onDetach(): void {
    super.onDetach();
    this.#file?.point(null);
    this.#lease?.release();
    this.#lease = this.#fittedModel = null;
  }

  #checkedSize(): Vector {
    if (this.size.y > 0 || isFlat(this.shape)) return this.size;
    const text = `expected ${SIZE_EXPECTED}, since only a plane or a disc has no height; using 1 1 1.`;
    this.elementRecord.report({ attribute: 'size', value: this.size, text });
    return ONE;
  }
}
