import { attribute } from '../../core/attributes/attribute.js';
import { number } from '../../core/attributes/parsers.js';
import type { Vector } from '../../math/vector.js';
import type { Actor } from './steer-rule.js';
import { TargetRule } from './target-rule.js';

/**
 * Heads for the target: round walls if the stage has a `<nav-mesh>`, and otherwise straight.
 *
 * @tag steer-chase
 */
export class SteerChase extends TargetRule {
  /** It stops this many metres from the target's centre, as a companion does. */
  @attribute(number({ min: 0 })) accessor reach = 0;

  steer(actor: Actor, dt: number): Vector | null {
    const target = this.nearestTarget(actor);
    return target && this.along(this.wayTo(actor, target), actor, dt, this.reach);
  }
}
