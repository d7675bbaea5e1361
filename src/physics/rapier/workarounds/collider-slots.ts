import type { PhysicsWorld } from '../world.js';

/** The handles of the colliders that fill the freed places. */
export type VacanciesState = readonly number[];

/**
 * Keeps the place of a removed collider empty until the next step. If a new collider took it sooner, Rapier's broad
 * phase would keep the old one's pairs for ever, and go through them in every step.
 */
export class Vacancies {
  readonly #world: PhysicsWorld;
  readonly #plugs: number[];

  constructor(world: PhysicsWorld, state: VacanciesState | undefined) {
    this.#world = world;
    this.#plugs = [...(state ?? [])];
  }

  /** So many colliders have just been removed. Rapier gives out the places that were freed last. */
  plug(count: number): void {
    const { raw, rapier } = this.#world;
    for (let i = 0; i < count; i++)
      this.#plugs.push(raw.createCollider(rapier.ColliderDesc.ball(1e-3).setEnabled(false)).handle);
  }

  /** Before a step. */
  unplug(): void {
    const { raw } = this.#world;
    for (const handle of this.#plugs) raw.removeCollider(raw.getCollider(handle), false);
    this.#plugs.length = 0;
  }

  save(): VacanciesState {
    return [...this.#plugs];
  }
}
