import { addController, type Controller } from '../../core/elements/controllers.js';
import { matchesFilter } from '../../core/elements/references.js';
import { emit } from '../../core/runtime/events.js';
import type { BodyOwner } from '../../physics/bodies/body.js';
import type { SceneElement } from '../../scene/scene-element.js';
import { BodyController } from './body-controller.js';
import { BodyElement } from './body-element.js';
import { ZoneSystem, type Zone } from './zone-system.js';

/** Gives an element a sensor, and the events, the damage and the `:state(occupied)` of a zone. */
export class ZoneController implements Controller {
  readonly #zone: Zone;
  readonly #body: BodyController;

  /** @param owner - Describes the sensor. Its `entered` and `exited` are called after the zone's own events. */
  constructor(zone: Zone, owner: BodyOwner) {
    this.#zone = zone;
    this.#body = new BodyController(zone, {
      ...owner,
      senses: (other) => !zone.match || matchesFilter(zone, zone.match, other),
      entered(other) {
        zone.elementRecord.setState('occupied', true);
        emit(zone, 'zone-enter', { other });
        if (zone.damage && other instanceof BodyElement) other.hurt(zone.damage, zone);
        owner.entered?.(other);
      },
      exited(other) {
        zone.elementRecord.setState('occupied', zone.occupied);
        emit(zone, 'zone-exit', { other });
        owner.exited?.(other);
      },
    });
    addController(zone, this);
  }

  get occupants(): readonly SceneElement[] {
    const { body } = this.#body;
    return body.physics?.contacts?.touching(body).map(({ element }) => element) ?? [];
  }

  onAttach(): void {
    this.#zone.runtime.system(ZoneSystem).add(this.#zone);
  }

  /** Has its overlaps filtered again. */
  onEnable(): void {
    const { body } = this.#body;
    body.physics?.contacts?.review(body);
  }

  onEdit(): void {
    this.onEnable();
  }

  onDetach(): void {
    const zone = this.#zone;
    zone.runtime.system(ZoneSystem).delete(zone);
    zone.elementRecord.setState('occupied', zone.occupied);
  }
}
