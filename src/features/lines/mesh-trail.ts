import { attribute } from '../../core/attributes/attribute.js';
import { boolean, name, number } from '../../core/attributes/parsers.js';
import { command } from '../../core/elements/commands.js';
import { RibbonElement } from './ribbon-element.js';

/**
 * A ribbon along the way that it has come, behind its parent. It breaks at a teleport.
 *
 * @tag mesh-trail
 */
export class MeshTrail extends RibbonElement {
  /** Seconds that each part of it lasts. */
  @attribute(number({ above: 0 })) accessor life = 1;

  /** It grows only while this expression is true, such as `get('#car', 'skidding')`. */
  @attribute(name('an expression')) accessor test: string | null = null;

  /** It does not grow until `play`. */
  @attribute(boolean()) accessor stopped = false;

  /** Starts a new ribbon, if it was stopped. */
  @command play(): void {
    this.stopped = false;
  }

  /** Ends the ribbon, which lasts until the end of its life. */
  @command stop(): void {
    this.stopped = true;
  }
}
