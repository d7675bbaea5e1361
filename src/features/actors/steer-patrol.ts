import { attribute } from '../../core/attributes/attribute.js';
import { boolean, list, number, parser, point, vector, type Parser } from '../../core/attributes/parsers.js';
import { toWorld } from '../../math/pose.js';
import { ZERO, type Point, type Vector } from '../../math/vector.js';
import { SteerRule, type Actor } from './steer-rule.js';

interface PatrolState {
  /** The number of points reached in the current lap. */
  leg?: number;
  /** Steps still to wait. */
  rest?: number;
}

/** The whole list is parsed as 3D points and then as 2D points, since "1,5 2" alone could be either. */
function route(): Parser<readonly (Vector | Point)[]> {
  const expected = 'points between semicolons, all like "1 0 2" or all like "1 2"';
  const [inSpace, onPlane] = [list(vector(), 1, expected), list(point(), 1, expected)];
  return parser(expected, (input) => inSpace.parse(input) ?? onPlane.parse(input));
}

/**
 * Moves from point to point in a loop, starting with the first. After another rule has interrupted it, it continues to
 * the point that it was heading for.
 *
 * @tag steer-patrol
 */
export class SteerPatrol extends SteerRule {
  /**
   * Points between semicolons. Either all are three numbers, like the actor's `position`, or all are two, like its
   * `at`.
   */
  @attribute(route())
  accessor points: readonly (Vector | Point)[] | null = null;

  /** A point is reached within this many metres. Height does not count for an actor that falls. */
  @attribute(number({ min: 0 })) accessor reach = 0.5;

  /** Seconds to stand at each point. */
  @attribute(number({ min: 0 })) accessor wait = 0;

  /** At the last point it retraces its route instead of going straight to the first. */
  @attribute(boolean()) accessor alternate = false;

  steer(actor: Actor, dt: number): Vector | null {
    const { points, memory } = this;
    const round: PatrolState = memory;
    if (!points) {
      if (!this.hasAttribute('points')) this.elementRecord.report({ text: 'needs points, like points="-5 0; 5 0".' });
      return null;
    }
    const legs = this.alternate ? Math.max(1, 2 * points.length - 2) : points.length;
    // A step longer than `reach` could overshoot the point for ever.
    const reach = Math.max(this.reach, (this.speed ?? actor.speed) * dt);
    for (let tried = 0; tried < legs; tried++) {
      if (round.rest) {
        round.rest--;
        break;
      }
      const leg = (round.leg ?? 0) % legs;
      const way = this.wayTo(actor, worldPointOf(actor, points[leg < points.length ? leg : legs - leg]));
      if (way.left > reach) return way.direction;
      round.leg = (leg + 1) % legs;
      round.rest = Math.round(this.wait / dt);
    }
    return ZERO;
  }
}

/** A point in the world, from one like the actor's `position` or like its `at`. */
export function worldPointOf(actor: Actor, point: Vector | Point): Vector {
  const { sceneNode, ownPlane } = actor;
  return 'z' in point
    ? toWorld(sceneNode.frame, point)
    : ownPlane.worldOf(point, ownPlane.heightOf(sceneNode.world.position));
}
