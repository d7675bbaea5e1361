import { attribute } from '../../core/attributes/attribute.js';
import { number } from '../../core/attributes/parsers.js';
import { reference } from '../../core/elements/references.js';
import type { Vector } from '../../math/vector.js';
import { SteerRule, type Actor } from '../actors/steer-rule.js';
import type { Following } from './following/follow.js';
import { vehicles } from './lazy.js';

/**
 * Follows a `<scene-path>` from the nearest place on it, and slows for its bends. A vehicle also passes other vehicles,
 * and frees itself when it is stuck. After the end of an open path, the rule no longer applies.
 *
 * @tag steer-follow
 * @fires path-end - The actor has reached the end of the path, or of a lap: `{other}`, the actor.
 */
export class SteerFollow extends SteerRule {
  /** @internal */
  static readonly readable = ['progress'];

  /** The id of the `<scene-path>`. */
  @attribute(reference()) accessor path: string | null = null;

  /** Metres to the right of the path that it keeps to; negative for the left. */
  @attribute(number()) accessor offset = 0;

  /** Metres from the path's start. It counts on from lap to lap, and is negative on a grid behind the start. */
  get progress(): number {
    return (this.elementRecord.runtime && (this.memory as Partial<Following>).progress) ?? 0;
  }

  steer(actor: Actor, dt: number): Vector | null {
    return vehicles.loaded.follow(this, actor, dt);
  }

  protected override onEnable(): void {
    super.onEnable();
    vehicles.need(this.runtime);
  }
}
