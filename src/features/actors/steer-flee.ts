import { RIGHT, length, scaled, type Vector } from '../../math/vector.js';
import { steerableOffsetTo } from './freedom.js';
import type { Actor } from './steer-rule.js';
import { TargetRule } from './target-rule.js';

/**
 * Heads straight away from the target.
 *
 * @tag steer-flee
 */
export class SteerFlee extends TargetRule {
  steer(actor: Actor): Vector | null {
    const target = this.nearestTarget(actor);
    if (!target) return null;
    const offset = steerableOffsetTo(actor, target.node.world.position);
    return length(offset) ? scaled(offset, -1 / length(offset)) : RIGHT;
  }
}
