import type { World } from '@dimforge/rapier3d-compat';
import type { Rapier } from '../engine.js';

/** The handles of the placeholder colliders. */
export type ColliderSlotsState = readonly number[];

/**
 * Fills the slot of each removed collider with a disabled placeholder until the next step.
 *
 * Fault: if a new collider reuses a slot before the next step, Rapier's broad phase never frees the old collider's
 * pairs, and iterates over them in every step.
 */
export class ColliderSlots {
  readonly #rapier: Rapier;
  readonly #world: World;
  readonly #placeholders: number[];

  constructor(rapier: Rapier, world: World, state: ColliderSlotsState = []) {
    this.#rapier = rapier;
    this.#world = world;
    this.#placeholders = [...state];
  }

  /** Call right after removing `count` colliders. Rapier reuses the most recently freed slots first. */
  reserve(count: number): void {
    const { ColliderDesc } = this.#rapier;
    for (let i = 0; i < count; i++)
      this.#placeholders.push(this.#world.createCollider(ColliderDesc.ball(1e-3).setEnabled(false)).handle);
  }

  /** Call before each step. */
  release(): void {
    for (const handle of this.#placeholders) this.#world.removeCollider(this.#world.getCollider(handle), false);
    this.#placeholders.length = 0;
  }

  save(): ColliderSlotsState {
    return [...this.#placeholders];
  }
}
