import { attribute } from '../../../core/attributes/attribute.js';
import { boolean, keyword, name, number } from '../../../core/attributes/parsers.js';
import { KitElement } from '../../../core/elements/element.js';
import type { Vector } from '../../../math/vector.js';
import { pointOrReference } from '../../../render/cameras/aimed-element.js';
import { AnimatedModel } from '../animated-model.js';

const BONE = name('the name of a bone');

/**
 * Bends a limb of the `<gltf-model>` that it is in, on top of its clips, so that the limb's tip reaches a target or
 * stands on the ground. It is cosmetic, and never changes the game.
 *
 * @tag ik-chain
 */
export class IkChain extends KitElement {
  /** @internal */
  static override readonly cosmetic = true;

  /** The first bone that turns, such as a thigh. Without it, the one two above `tip`. */
  @attribute(BONE) accessor root: string | null = null;

  /** The bone that reaches, such as a foot. */
  @attribute(BONE) accessor tip: string | null = null;

  /** What the tip reaches for: an element, or a point in the world. */
  @attribute(pointOrReference()) accessor target: Vector | string | null = null;

  /** What the knee or elbow points toward: an element, or a point from the model. Without it, it bends as in the clip. */
  @attribute(pointOrReference()) accessor pole: Vector | string | null = null;

  /** `two-bone` bends one joint, exactly; `fabrik` bends them all. Without it, `fabrik` is for more than two bones. */
  @attribute(keyword('two-bone', 'fabrik')) accessor solver: 'two-bone' | 'fabrik' | null = null;

  /** The tip is a foot: it lands on what is under it, and the hips come down for it to reach. */
  @attribute(boolean()) accessor ground = false;

  /** From 0, the clip's own pose, to 1. */
  @attribute(number({ min: 0, max: 1 })) accessor weight = 1;

  #model: AnimatedModel | null = null;

  protected override missingParent(): string | null {
    return this.kitParent instanceof AnimatedModel ? null : 'a <gltf-model>';
  }

  protected override refusesChild(): boolean {
    return true;
  }

  protected override onEnable(): void {
    this.#serve(this.kitParent as AnimatedModel);
  }

  protected override onEdit(changes: ReadonlySet<string>): void {
    // The other attributes are read in each frame.
    if (['parent', 'root', 'tip'].some((change) => changes.has(change))) this.onEnable();
  }

  protected override onDisable(): void {
    this.#serve(null);
  }

  #serve(model: AnimatedModel | null): void {
    this.#model?.animator.chains.delete(this);
    this.#model?.elementRecord.edit('animation');
    this.#model = model;
    model?.animator.chains.add(this);
    model?.elementRecord.edit('animation');
  }
}
