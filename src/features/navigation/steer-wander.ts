import { attribute } from '../../core/attributes/attribute.js';
import { number, range, type Range } from '../../core/attributes/parsers.js';
import { ZERO, addScaled, copy, length, vec3, type Vector } from '../../math/vector.js';
import { steerablePart } from '../actors/freedom.js';
import { SteerRule, type Actor } from '../actors/steer-rule.js';

interface Stroll {
  home?: Vector;
  goal?: Vector;
  /** Seconds left: to reach the goal, since something may be in the way, or with none, to rest. */
  left?: number;
}

const PAUSE: Range = Object.freeze({ min: 0.5, max: 2 });
/** Metres within which a goal is reached. */
const REACH = 0.3;

/**
 * Roams between random points around the place where it first steered, and rests at each.
 *
 * @tag steer-wander
 */
export class SteerWander extends SteerRule {
  /** The farthest that a point is from that place, in metres. */
  @attribute(number({ min: 0 })) accessor radius = 5;

  /** Seconds to rest at each point: a number, or a range like "1 3". */
  @attribute(range({ min: 0 })) accessor wait: Range = PAUSE;

  steer(actor: Actor, dt: number): Vector {
    const stroll: Stroll = this.memory;
    const { random } = this.runtime;
    const home = (stroll.home ??= copy(actor.sceneNode.world.position));
    stroll.left = (stroll.left ?? 0) - dt;
    if (!stroll.goal && stroll.left <= 0) {
      const offset = steerablePart(actor, vec3(random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)));
      if (actor.body.handles?.desc.kind === 'kinematic' && !actor.planar) Object.assign(offset, { y: 0 });
      const goal = addScaled(home, offset, this.radius / Math.max(1, length(offset)));
      const { left } = this.findWay(actor, goal);
      // A point just behind a long wall would lead far from home. Another is drawn in the next step.
      if (left > 3 * this.radius + 2 * length(addScaled(home, actor.sceneNode.world.position, -1))) return ZERO;
      Object.assign(stroll, { goal, left: 1 + (2 * left) / ((this.speed ?? actor.speed) || 1) });
    }
    if (!stroll.goal) return ZERO;
    const way = this.findWay(actor, stroll.goal);
    if (way.left > REACH && stroll.left > 0) return this.along(way, actor, dt);
    delete stroll.goal;
    stroll.left = random.between(this.wait.min, this.wait.max);
    return ZERO;
  }
}
