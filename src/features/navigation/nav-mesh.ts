import { attribute } from '../../core/attributes/attribute.js';
import { list, number, point } from '../../core/attributes/parsers.js';
import { reference } from '../../core/elements/references.js';
import type { Point } from '../../math/vector.js';
import { NavElement } from './nav-element.js';

/**
 * The ground that actors can walk on, baked from the level and again where that changes. With one in the stage,
 * steering rules go round walls, keep off edges and keep apart. The defaults fit a default `<character-body>`.
 *
 * @tag nav-mesh
 */
export class NavMesh extends NavElement {
  /** Metres that an actor's centre keeps from walls and edges. */
  @attribute(number({ min: 0.05, max: 10 })) accessor radius = 0.3;

  /** The headroom that an actor needs, in metres. */
  @attribute(number({ min: 0.1, max: 100 })) accessor height = 1.8;

  /** The steepest slope that counts as ground, in degrees. */
  @attribute(number({ min: 0, max: 90 })) accessor maxSlope = 50;

  /** The highest step that a path may take, in metres. */
  @attribute(number({ min: 0, max: 10 })) accessor stepHeight = 0.35;

  /** The detail of the bake, in metres. By default, half of `radius`. Larger cells bake faster, and close narrow gaps. */
  @attribute(number({ min: 0.02, max: 10 })) accessor cellSize: number | null = null;

  /** Bakes only this part of a large level: two opposite corners, as the world's x and z, like "-50 -50; 50 50". */
  @attribute(list(point(), 2, 'two corners, like "-50 -50; 50 50"')) accessor area: readonly Point[] | null = null;

  /** An id or a CSS selector for bodies that paths go straight through, such as doors that open for anyone. */
  @attribute(reference()) accessor ignore: string | null = null;
}
