import { attribute } from '../../core/attributes/attribute.js';
import { boolean } from '../../core/attributes/parsers.js';
import { KitElement } from '../../core/elements/element.js';
import { SceneElement } from '../../scene/scene-element.js';
import { RigidBody } from '../bodies/rigid-body.js';
import { BrainSystem } from './brain-system.js';
import { CharacterBody } from './character-body.js';
import type { Actor, SteerRule } from './steer-rule.js';

/** The character or rigid body that is the element's parent, or null. */
function actorOf(element: KitElement): Actor | null {
  const { kitParent } = element;
  return kitParent instanceof CharacterBody || kitParent instanceof RigidBody ? kitParent : null;
}

/**
 * Drives its parent, a character or a body. In each step, the first rule inside it that applies does the steering. If
 * none applies, the parent stands still.
 *
 * @tag actor-brain
 */
export class ActorBrain extends KitElement {
  /** Its rules ignore the `<nav-mesh>` and other actors, and steer straight, as a ghost does. */
  @attribute(boolean()) accessor noPath = false;

  /** The rule that steered in the last step, or null. */
  get rule(): SteerRule | null {
    return this.elementRecord.runtime?.existing(BrainSystem)?.chosen.get(this) ?? null;
  }

  protected override missingParent(): string | null {
    return actorOf(this) ? null : 'a <character-body> or a <rigid-body>';
  }

  protected override refusesChild(child: KitElement): boolean {
    return child instanceof SceneElement;
  }

  protected override onEnable(): void {
    this.onEdit();
  }

  protected override onEdit(): void {
    const actor = actorOf(this);
    if (actor) this.runtime.system(BrainSystem).add(this, actor);
  }

  protected override onDisable(): void {
    this.runtime.system(BrainSystem).delete(this);
  }
}
