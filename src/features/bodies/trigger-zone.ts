import { attribute } from '../../core/attributes/attribute.js';
import { name, number } from '../../core/attributes/parsers.js';
import { addController, type Controller } from '../../core/elements/controllers.js';
import { matchesFilter, reference } from '../../core/elements/references.js';
import { emit } from '../../core/runtime/events.js';
import { DEFAULT_BODY_DESC, type BodyDesc } from '../../physics/bodies/body.js';
import { colliderShapeOf } from '../../physics/colliders/collider-shape.js';
import { MeshElement } from '../../render/mesh-element.js';
import type { SceneElement } from '../../scene/scene-element.js';
import { placedModels } from './body-children.js';
import { BodyController } from './body-controller.js';
import { BodyElement } from './body-element.js';
import { ZoneSystem } from './zone-system.js';

/** Registers a zone with the `ZoneSystem`, and has its overlaps filtered again after an edit. */
class ZoneController implements Controller {
  readonly #zone: TriggerZone;
  readonly #body: BodyController;

  constructor(zone: TriggerZone, body: BodyController) {
    this.#zone = zone;
    this.#body = body;
  }

  onAttach(): void {
    this.#zone.runtime.system(ZoneSystem).add(this.#zone);
  }

  onEnable(): void {
    const { body } = this.#body;
    body.physics?.contacts?.review(body);
  }

  onEdit(): void {
    this.onEnable();
  }

  onDetach(): void {
    this.#zone.runtime.system(ZoneSystem).delete(this.#zone);
    this.#zone.showOccupancy();
  }
}

/**
 * A volume that senses moving bodies and characters, and blocks nothing. It follows its parent, ignores the body that
 * it is in, and is invisible unless it has `color` or `texture`.
 *
 * @tag trigger-zone
 * @fires zone-enter - Something came in: `{other}`.
 * @fires zone-exit - It went out, or it or the zone left the game: `{other}`.
 * @fires zone-use - The player of an occupant pressed `action`: `{other}`.
 */
export class TriggerZone extends MeshElement {
  /** An id or a CSS selector for what it senses. Without it, it senses all that moves. */
  @attribute(reference()) accessor match: string | null = null;

  /** Dealt to each occupant once, as it enters. */
  @attribute(number({ min: 0 })) accessor damage = 0;

  /** The input action that fires `zone-use`, such as `use`. */
  @attribute(name('the name of an action')) accessor action: string | null = null;

  readonly #body = new BodyController(this, {
    desc: () => this.#desc(),
    senses: (other) => !this.match || matchesFilter(this, this.match, other),
    entered: (other) => this.#entered(other),
    exited: (other) => this.#exited(other),
  });

  constructor() {
    super();
    addController(this, new ZoneController(this, this.#body));
  }

  /** The elements inside it, in the order that they joined the stage. */
  get occupants(): readonly SceneElement[] {
    const { body } = this.#body;
    return body.physics?.contacts?.touching(body).map(({ element }) => element) ?? [];
  }

  /** Whether anything is inside it, as `:state(occupied)`. */
  get occupied(): boolean {
    return this.occupants.length > 0;
  }

  /** @internal */
  showOccupancy(): void {
    this.elementRecord.setState('occupied', this.occupied);
  }

  /** @internal */
  override get drawsItself(): boolean {
    return this.color !== null || this.texture !== null || this.material !== null;
  }

  #desc(): BodyDesc | null {
    if (this.modelPending) return null;
    return {
      ...DEFAULT_BODY_DESC,
      sensor: true,
      shapes: placedModels(this, [this]).map(({ fittedModel, frame }) =>
        colliderShapeOf(fittedModel, frame, 'auto', false),
      ),
    };
  }

  #entered(other: SceneElement): void {
    this.elementRecord.setState('occupied', true);
    emit(this, 'zone-enter', { other });
    if (this.damage && other instanceof BodyElement) other.hurt(this.damage, this);
  }

  #exited(other: SceneElement): void {
    this.showOccupancy();
    emit(this, 'zone-exit', { other });
  }
}
