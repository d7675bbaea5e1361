import { attribute } from '../../core/attributes/attribute.js';
import { list, number, vector } from '../../core/attributes/parsers.js';
import { reference } from '../../core/elements/references.js';
import type { Vector } from '../../math/vector.js';
import { RibbonElement } from './ribbon-element.js';

/**
 * A line through points, between two elements, or along a joint.
 *
 * @tag mesh-line
 */
export class MeshLine extends RibbonElement {
  /** Points between semicolons, in its own space. */
  @attribute(list(vector(), 0, 'points like "0 0 0; 1 2 3"')) accessor points: readonly Vector[] | null = null;

  /** The element that it starts at. With only `to`, it starts at its own position. */
  @attribute(reference()) accessor from: string | null = null;

  /** The element that it ends at. */
  @attribute(reference()) accessor to: string | null = null;

  /** A `<body-joint>` to draw from end to end. A slack rope hangs down, and a broken joint is not drawn. */
  @attribute(reference()) accessor joint: string | null = null;

  /** Metres by which the middle of each span hangs down. */
  @attribute(number()) accessor sag = 0;
}
