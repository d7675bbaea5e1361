import { attribute } from '../../core/attributes/attribute.js';
import { number } from '../../core/attributes/parsers.js';
import { KitElement } from '../../core/elements/element.js';
import type { VectorInput } from '../../math/vector.js';
import type { RigidBody } from '../bodies/rigid-body.js';
import { BrainSystem } from './brain-system.js';
import type { CharacterBody } from './character-body.js';

/** What a brain or a player can drive. */
export type Actor = CharacterBody | RigidBody;

/**
 * One rule of an `<actor-brain>`. To add your own, extend this class and implement `steer`.
 *
 * @fires steer-start - It has become the rule that steers: `{other}`, the actor. It has `:state(active)` meanwhile.
 * @fires steer-end - It no longer steers: `{other}`.
 */
export abstract class SteerRule extends KitElement {
  /** Metres a second while this rule steers. Without it, the actor's `speed`. */
  @attribute(number({ min: 0 })) accessor speed: number | null = null;

  /** Plain data that the rule keeps between steps. It starts empty, and snapshots and restarts cover it. */
  get memory(): Record<string, unknown> {
    return this.runtime.system(BrainSystem).memoryOf(this);
  }

  /**
   * Called in each step in which no earlier rule applies.
   * @returns Which way to go in the world, or null when the rule does not apply. A length of 1 or more is full speed.
   */
  abstract steer(actor: Actor, dt: number): VectorInput | null | undefined;

  protected override missingParent(): string | null {
    return this.closest('actor-brain') ? null : 'an <actor-brain>';
  }

  protected override refusesChild(child: KitElement): boolean {
    return child instanceof SteerRule;
  }

  protected override onEnable(): void {
    this.runtime.system(BrainSystem).addRule(this);
  }

  protected override onEdit(changes: ReadonlySet<string>): void {
    if (changes.has('parent')) this.runtime.system(BrainSystem).addRule(this);
  }

  protected override onDisable(): void {
    this.runtime.system(BrainSystem).deleteRule(this);
  }

  protected override onDetach(): void {
    this.runtime.system(BrainSystem).forget(this);
  }
}
