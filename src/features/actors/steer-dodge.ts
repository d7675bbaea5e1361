import { FORWARD, UP, cross, dot, flattened, length, normalized, scaled, type Vector } from '../../math/vector.js';
import { bodyOf } from '../../physics/bodies/body-link.js';
import { steerableOffsetTo, steerablePart } from './freedom.js';
import type { Actor } from './steer-rule.js';
import { TargetRule } from './target-rule.js';

/** The cosine of the angle within which a target is heading at the actor: about 53°. */
const HEADING_AT = 0.6;
/** A target slower than this, in metres a second, has no heading. */
const MIN_SPEED = 0.1;
/** Within this fraction of its distance from the target's path, the actor counts as straight ahead. */
const DEAD_AHEAD = 1e-3;

/**
 * Steps sideways out of the path of a target that is heading at the actor. A driven target's heading is the way that it
 * is steered; any other target's is the way that it moves.
 *
 * @tag steer-dodge
 */
export class SteerDodge extends TargetRule {
  steer(actor: Actor): Vector | null {
    const target = this.nearestTarget(actor);
    const body = bodyOf(target);
    if (!target || !body) return null;
    const motion = steerablePart(actor, body.drive ?? body.velocity);
    if (length(motion) < MIN_SPEED) return null;
    const heading = normalized(motion);
    const away = scaled(normalized(steerableOffsetTo(actor, target.sceneNode.world.position)), -1);
    if (dot(heading, away) <= HEADING_AT) return null;
    // Prefer a horizontal dodge, so that a small difference in height does not send a flier up or down.
    const sides = [cross(UP, heading), flattened(away, heading), cross(FORWARD, heading)];
    const side = sides
      .map((direction) => steerablePart(actor, direction))
      .find((direction) => length(direction) > DEAD_AHEAD);
    return side ? scaled(normalized(side), dot(side, away) < 0 ? -1 : 1) : null;
  }
}
