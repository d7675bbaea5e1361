import { attribute } from '../../core/attributes/attribute.js';
import { KitElement } from '../../core/elements/element.js';
import { number } from '../../core/attributes/parsers.js';
import type { VectorInput } from '../../math/vector.js';
import type { RigidBody } from '../bodies/rigid-body.js';
import { Brains } from './brain-system.js';
import type { CharacterBody } from './character-body.js';

/** What a brain or a player can drive. */
export type Actor = CharacterBody | RigidBody;

/**
 * One rule of an `<actor-brain>`. A page adds its own by extending this and writing `steer`.
 *
 * @fires steer-start - It has become the rule that steers: `{other}`, the actor. It has `:state(active)` meanwhile.
 * @fires steer-end - It no longer steers: `{other}`.
 */
export abstract class SteerRule extends KitElement {
  /** Metres a second while this rule steers. Without it, the actor's `speed`. */
  @attribute(number({ min: 0 })) accessor speed: number | null = null;

  /** Plain data that the rule keeps between steps. It starts empty, and snapshots and restarts cover it. */
  get memory(): Record<string, unknown> {
    return this.runtime.system(Brains).memoryOf(this);
  }

  /**
   * Called in each step in which no earlier rule applies.
   * @returns Which way to go in the world, or null when the rule does not apply. A length of 1 or more is full speed.
   */
  abstract steer(actor: Actor, dt: number): VectorInput | null | undefined;

  protected override missingParent(): string | null {
    return this.closest('actor-brain') ? null : 'an <actor-brain>';
  }

  protected override refuses(child: KitElement): boolean {
    return child instanceof SteerRule;
  }

  protected override joined(): void {
    this.runtime.system(Brains).addRule(this);
  }

  protected override edited(changes: ReadonlySet<string>): void {
    if (changes.has('parent')) this.runtime.system(Brains).addRule(this);
  }

  protected override left(): void {
    this.runtime.system(Brains).deleteRule(this);
  }

  protected override released(): void {
    this.runtime.system(Brains).forget(this);
  }
}
