import { attribute } from '../../core/attributes/attribute.js';
import { name, number } from '../../core/attributes/parsers.js';
import { reference } from '../../core/elements/references.js';
import { DEFAULT_BODY_DESC, type BodyDesc } from '../../physics/bodies/body.js';
import { colliderShapeOf } from '../../physics/colliders/collider-shape.js';
import { MeshElement } from '../../render/mesh-element.js';
import type { SceneElement } from '../../scene/scene-element.js';
import { placedModels } from './body-children.js';
import { ZoneController } from './zone-controller.js';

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

  readonly #zone: ZoneController = new ZoneController(this, { desc: () => this.#desc() });

  /** The elements inside it, in the order that they joined the stage. */
  get occupants(): readonly SceneElement[] {
    return this.#zone.occupants;
  }

  /** Whether anything is inside it, as `:state(occupied)`. */
  get occupied(): boolean {
    return this.occupants.length > 0;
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
      shapes: placedModels(this, [this]).map(({ fittedModel, frame }) => {
        const shape = colliderShapeOf(fittedModel, frame, 'auto', true);
        // A mesh has no inside to sense with.
        return shape.type === 'mesh' ? { ...shape, type: 'convex-parts' } : shape;
      }),
    };
  }
}
