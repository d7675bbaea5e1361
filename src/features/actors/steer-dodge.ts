import { FORWARD, UP, cross, dot, flattened, length, normalized, scaled, type Vector } from '../../math/vector.js';
import { bodyOf } from '../../physics/bodies/body-link.js';
import { steerableOffsetTo, steerablePart } from './freedom.js';
import type { Actor } from './steer-rule.js';
import { TargetRule } from './target-rule.js';

/** The cosine of the angle within which a target is heading at the actor: about 53°. */
const HEADING_AT = 0.6;
/** Under this many metres a second, a target heads nowhere. */
const SLOWEST = 0.1;
/** Nearer to the target's path than this share of its distance, the actor is on neither side of it. */
const DEAD_AHEAD = 1e-3;

/**
 * Steps sideways out of the path of a target that is heading at it. A driven target heads where it is steered, and any
 * other where it moves.
 *
 * @tag steer-dodge
 */
export class SteerDodge extends TargetRule {
  steer(actor: Actor): Vector | null {
    const target = this.nearestTarget(actor);
    const body = bodyOf(target);
    if (!target || !body) return null;
    const motion = steerablePart(actor, body.drive ?? body.velocity);
    if (length(motion) < SLOWEST) return null;
    const heading = normalized(motion);
    const away = scaled(normalized(steerableOffsetTo(actor, target.node.world.position)), -1);
    if (dot(heading, away) <= HEADING_AT) return null;
    // A flier keeps its height where it can: a small difference in height is no reason to leave the field.
    const sides = [cross(UP, heading), flattened(away, heading), cross(FORWARD, heading)];
    const side = sides.map((way) => steerablePart(actor, way)).find((way) => length(way) > DEAD_AHEAD);
    return side ? scaled(normalized(side), dot(side, away) < 0 ? -1 : 1) : null;
  }
}
