import { attribute } from '../../core/attributes/attribute.js';
import { boolean, vector } from '../../core/attributes/parsers.js';
import type { Vector } from '../../math/vector.js';
import { NavElement } from './nav-element.js';

/**
 * A jump or a drop that paths may take, between two points on the `<nav-mesh>`.
 *
 * @tag nav-link
 */
export class NavLink extends NavElement {
  /** Where the actor takes off, like a `position` of an element in its place. */
  @attribute(vector()) accessor from: Vector | null = null;

  /** Where it lands. */
  @attribute(vector()) accessor to: Vector | null = null;

  /** It can also be taken from `to` to `from`. */
  @attribute(boolean()) accessor twoWay = false;
}
