import { RIGHT, length, scaled, type Vector } from '../../math/vector.js';
import { BrainSystem } from './brain-system.js';
import { steerableOffsetTo } from './freedom.js';
import type { Actor } from './steer-rule.js';
import { TargetRule } from './target-rule.js';

/**
 * Heads away from the target. On a `<nav-mesh>`, it runs along a wall that is in its way.
 *
 * @tag steer-flee
 */
export class SteerFlee extends TargetRule {
  steer(actor: Actor): Vector | null {
    const target = this.nearestTarget(actor);
    if (!target) return null;
    const { traveller } = this.runtime.system(BrainSystem);
    if (traveller?.actor === actor) return traveller.wayFrom(target.sceneNode.world.position);
    const offset = steerableOffsetTo(actor, target.sceneNode.world.position);
    return length(offset) ? scaled(offset, -1 / length(offset)) : RIGHT;
  }
}
