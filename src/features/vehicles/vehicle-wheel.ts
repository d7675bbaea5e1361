import { attribute } from '../../core/attributes/attribute.js';
import { boolean, name, number } from '../../core/attributes/parsers.js';
import type { KitElement } from '../../core/elements/element.js';
import { SceneElement } from '../../scene/scene-element.js';
import { VehicleBody } from './vehicle-body.js';

/**
 * One wheel of its parent `<vehicle-body>`, with its hub at `position` or at its `node`. It rides its spring and steers
 * with all that is inside it. Shapes inside it are drawn as the wheel, and also turn.
 *
 * @tag vehicle-wheel
 */
export class VehicleWheel extends SceneElement {
  /** The node of the vehicle's model that is this wheel. */
  @attribute(name('the name of a node')) accessor node: string | null = null;

  /** In metres. Without it, that of its node or its shapes, or else one that suits the vehicle. */
  @attribute(number({ above: 0 })) accessor radius: number | null = null;

  /** Whether it steers. Without it, front wheels do. */
  @attribute(boolean()) accessor steers: boolean | null = null;

  /** Whether the engine turns it. Without it, the vehicle's `drive` decides. */
  @attribute(boolean()) accessor drives: boolean | null = null;

  /** Metres that it can rise from its place at rest. More makes a softer spring. Without it, about half its radius. */
  @attribute(number({ above: 0 })) accessor travel: number | null = null;

  /** How soon its spring settles: 1 does not bounce at all, and 0.2 bounces several times. */
  @attribute(number({ min: 0, max: 10 })) accessor damping = 0.7;

  protected override missingParent(): string | null {
    return this.kitParent instanceof VehicleBody ? null : 'a <vehicle-body>';
  }

  protected override refusesChild(child: KitElement): boolean {
    return child instanceof VehicleWheel;
  }

  protected override onEnable(): void {
    this.sceneNode.carrier?.owner?.reshaped();
  }

  protected override onEdit(): void {
    this.onEnable();
  }

  protected override onDisable(): void {
    this.onEnable();
  }
}
