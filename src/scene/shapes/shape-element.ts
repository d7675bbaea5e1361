import type { FittedModel } from '../../assets/geometry/model-fit.js';
import { outline } from '../../assets/shapes/profile.js';
import { SHAPES, type ShapeName } from '../../assets/shapes/shapes.js';
import { attribute } from '../../core/attributes/attribute.js';
import { keyword, name, parser, vector, type Parser } from '../../core/attributes/parsers.js';
import { reportWrites } from '../../core/diagnostics/stray-properties.js';
import { ONE, type Point, type Vector } from '../../math/vector.js';
import { SceneElement } from '../scene-element.js';
import type { Appearance } from './appearance.js';
import { SIZE_EXPECTED, ShapeController, type ShapeHost } from './shape-controller.js';
import type { ShapeRole } from './shape-source.js';

/** A height of 0 passes here, since a plane or a disc has none. */
export function size(): Parser<Vector> {
  const numbers = vector({ fill: true });
  return parser(SIZE_EXPECTED, (input) => {
    const read = numbers.parse(input);
    return read && read.x > 0 && read.y >= 0 && read.z > 0 ? read : undefined;
  });
}

/** An element with a built-in shape or a model. */
export abstract class ShapeElement extends SceneElement implements ShapeHost {
  /** A built-in shape. Round ones stand on Y; `disc` and `plane` lie flat; `ramp` rises toward −Z. */
  @attribute(keyword(...SHAPES)) accessor shape: ShapeName = 'box';

  /** The full bounding box, in metres. A model keeps its own size and origin unless this is given. */
  @attribute(size()) accessor size: Vector = ONE;

  /** Points between semicolons: radius and height for `lathe`, x and y for `extrude`. They are stretched to `size`. */
  @attribute(outline())
  accessor profile: readonly Point[] | null = null;

  /** A glTF file to use in place of the shape, which stands in until it arrives. */
  @attribute(name('the address of a glTF file')) accessor src: string | null = null;

  readonly #shape: ShapeController = new ShapeController(this);

  static {
    reportWrites(this.prototype, { geometry: 'only a <mesh-shape> takes one, so put that inside the body' });
  }

  /** @internal */
  abstract get shapeRole(): ShapeRole;

  /** @internal */
  get fittedModel(): FittedModel | null {
    return this.#shape.fittedModel;
  }

  /** @internal */
  get modelPending(): boolean {
    return this.#shape.pending;
  }

  /** @internal */
  get appearance(): Appearance | null {
    return null;
  }
}
