import { attribute } from '../../core/attributes/attribute.js';
import { emit } from '../../core/runtime/events.js';
import { name, number } from '../../core/attributes/parsers.js';
import { passes, reference } from '../../core/elements/references.js';
import { ShapedElement } from '../../render/shaped-element.js';
import type { SceneElement } from '../../scene/scene-element.js';
import { BodyLink } from '../../physics/bodies/body-link.js';
import { PLAIN_BODY, type BodyPlan } from '../../physics/bodies/body.js';
import { placedForms } from './body-children.js';
import { SolidElement } from './solid-element.js';
import { solidOf } from '../../physics/colliders/collider-shape.js';
import { Zones } from './zone-system.js';

/**
 * A volume that senses moving bodies and characters, and blocks nothing. It follows its parent, ignores the body that
 * it is in, and is unseen without `color` or `texture`.
 *
 * @tag trigger-zone
 * @fires zone-enter - Something came in: `{other}`.
 * @fires zone-exit - It went out, or it or the zone left the game: `{other}`.
 * @fires zone-use - The player of an occupant pressed `action`: `{other}`.
 */
export class TriggerZone extends ShapedElement {
  /** An id or a CSS selector for what it senses. Without it, it senses all that moves. */
  @attribute(reference()) accessor match: string | null = null;

  /** Dealt to each occupant once, as it enters. */
  @attribute(number({ min: 0 })) accessor damage = 0;

  /** The input action that fires `zone-use`, such as `use`. */
  @attribute(name('the name of an action')) accessor action: string | null = null;

  readonly #link = new BodyLink(this, {
    plan: () => this.#plan(),
    senses: (other) => !this.match || passes(this, this.match, other),
    entered: (other) => this.#entered(other),
    exited: (other) => this.#exited(other),
  });

  /** What is inside it, in the order that they joined the stage. */
  get occupants(): readonly SceneElement[] {
    const { body } = this.#link;
    return body.physics?.contacts?.touching(body).map(({ element }) => element) ?? [];
  }

  /** Whether anything is inside it, as `:state(occupied)`. */
  get occupied(): boolean {
    return this.occupants.length > 0;
  }

  /** @internal */
  showOccupancy(): void {
    this.member.setState('occupied', this.occupied);
  }

  protected override get drawsItself(): boolean {
    return this.color !== null || this.texture !== null;
  }

  protected override placed(): void {
    super.placed();
    this.#link.placed();
    this.runtime.system(Zones).add(this);
  }

  protected override refresh(): void {
    super.refresh();
    const { body } = this.#link;
    this.#link.changed();
    body.physics?.contacts?.review(body);
  }

  protected override left(): void {
    super.left();
    this.#link.changed();
  }

  protected override released(): void {
    super.released();
    this.#link.released();
    this.runtime.system(Zones).delete(this);
    this.showOccupancy();
  }

  #plan(): BodyPlan | null {
    if (this.formPending) return null;
    return {
      ...PLAIN_BODY,
      sensor: true,
      solids: placedForms(this, [this]).map(({ form, frame }) => solidOf(form, frame, 'auto', false)),
    };
  }

  #entered(other: SceneElement): void {
    this.member.setState('occupied', true);
    emit(this, 'zone-enter', { other });
    if (this.damage && other instanceof SolidElement) other.hurt(this.damage, this);
  }

  #exited(other: SceneElement): void {
    this.showOccupancy();
    emit(this, 'zone-exit', { other });
  }
}
