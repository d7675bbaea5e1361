import { attribute } from '../../core/attributes/attribute.js';
import { number, parser, point, vector } from '../../core/attributes/parsers.js';
import { emit } from '../../core/runtime/events.js';
import type { Point, Vector } from '../../math/vector.js';
import { worldPointOf } from '../actors/steer-patrol.js';
import type { Actor } from '../actors/steer-rule.js';
import { TargetRule } from '../actors/target-rule.js';

/**
 * Goes to a `point` or to the `target`, once. It then no longer applies, until either is changed, so several in a row
 * make a route.
 *
 * @tag steer-to
 * @fires path-end - The actor has arrived: `{other}`, the actor.
 */
export class SteerTo extends TargetRule {
  /** Three numbers, like the actor's `position`, or two, like its `at`. It takes the place of `target`. */
  @attribute(parser('a point like "1 0 2" or "1 2"', (input) => vector().parse(input) ?? point().parse(input)))
  accessor point: Vector | Point | null = null;

  /** The actor has arrived within this many metres. */
  @attribute(number({ min: 0 })) accessor reach = 0.5;

  steer(actor: Actor, dt: number): Vector | null {
    const { memory, point, target } = this;
    if (memory.reached !== undefined && memory.reached === this.#errand) return null;
    delete memory.reached;
    const goal = point ? worldPointOf(actor, point) : target && this.nearestTarget(actor);
    if (!goal) return null;
    const way = this.wayTo(actor, goal);
    if (!way.whole || way.left > Math.max(this.reach - way.beyond, (this.speed ?? actor.speed) * dt))
      return this.along(way, actor, dt);
    memory.reached = this.#errand;
    emit(this, 'path-end', { other: actor });
    return null;
  }

  get #errand(): string {
    return JSON.stringify(this.point ?? this.target);
  }
}
