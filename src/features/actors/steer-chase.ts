import { attribute } from '../../core/attributes/attribute.js';
import { number } from '../../core/attributes/parsers.js';
import { ZERO, length, scaled, type Vector } from '../../math/vector.js';
import { steerableOffsetTo } from './freedom.js';
import type { Actor } from './steer-rule.js';
import { TargetRule } from './target-rule.js';

/**
 * Heads straight for the target.
 *
 * @tag steer-chase
 */
export class SteerChase extends TargetRule {
  /** It stops this many metres from the target's centre, as a companion does. */
  @attribute(number({ min: 0 })) accessor reach = 0;

  steer(actor: Actor, dt: number): Vector | null {
    const target = this.nearestTarget(actor);
    if (!target) return null;
    const offset = steerableOffsetTo(actor, target.node.world.position);
    const gap = length(offset);
    if (gap <= this.reach) return ZERO;
    // Shorten the last step, so that the actor stops exactly and does not jitter around the target.
    return scaled(offset, Math.min(1, (gap - this.reach) / ((this.speed ?? actor.speed) * dt)) / gap);
  }
}
