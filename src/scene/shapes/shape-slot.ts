import type { BufferGeometry } from 'three';
import type { Lease } from '../../assets/cache/cache.js';
import { fitModel, fitShape, type FittedModel } from '../../assets/geometry/model-fit.js';
import type { Model } from '../../assets/geometry/model.js';
import { isUsableGeometry, SHAPES, acquireGeometry, acquireShape, type ShapeName } from '../../assets/shapes/shapes.js';
import { keyword, vector } from '../../core/attributes/parsers.js';
import { formatValue } from '../../core/diagnostics/problems.js';
import type { KitElement } from '../../core/elements/element.js';
import { ONE, type VectorInput } from '../../math/vector.js';

/** A shape as a plugin describes it. */
export interface ShapeOptions {
  /** A built-in shape; by default a box. */
  readonly shape?: ShapeName;
  /** The full bounding box, in metres. */
  readonly size?: VectorInput | number;
  /** A three.js geometry to use in place of `shape`, such as `MeshBuilder` gives. It keeps its size unless `size` is given. */
  readonly geometry?: BufferGeometry;
}

const SHAPE = keyword(...SHAPES);
const SIZE = vector({ fill: true, positive: true });

/** Holds the cached model for one element's shape. */
export class ShapeSlot {
  readonly #element: KitElement;
  #lease: Lease<Model> | null = null;

  constructor(element: KitElement) {
    this.#element = element;
  }

  /** Releases the previous model and acquires a new one. Bad options are reported as a problem, and give null. */
  take(options: ShapeOptions | null): FittedModel | null {
    const old = this.#lease;
    this.#lease = null;
    const fittedModel = options && this.#acquire(options);
    old?.release();
    return fittedModel;
  }

  #acquire({ shape: givenShape = 'box', size: givenSize, geometry }: ShapeOptions): FittedModel | null {
    const shape = SHAPE.parse(givenShape);
    const size = givenSize === undefined ? null : SIZE.parse(givenSize);
    if (!shape) return this.#report(`its shape is "${givenShape}"; expected ${SHAPE.expected(givenShape)}`);
    if (size === undefined)
      return this.#report(`its size is "${formatValue(givenSize)}"; expected ${SIZE.expected(givenSize)}`);
    if (geometry && !isUsableGeometry(geometry)) return this.#report('its geometry has no triangles, or is not finite');
    this.#lease = geometry ? acquireGeometry(geometry) : acquireShape(shape, size ?? ONE, null);
    return geometry ? fitModel(this.#lease.value, size) : fitShape(this.#lease.value, shape, size ?? ONE);
  }

  #report(reason: string): null {
    this.#element.elementRecord.report({ text: `${reason}; leaving it out.` });
    return null;
  }
}
