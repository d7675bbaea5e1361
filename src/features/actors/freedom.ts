import { UP, ZERO, flattened, length, normalized, subtract, vec3, type Vector } from '../../math/vector.js';
import { ALL_FREE } from '../../physics/bodies/body.js';
import type { BodyElement } from '../bodies/body-element.js';
import type { Actor } from './steer-rule.js';

/** The direction in which gravity, and not steering, moves an actor. It is zero for an actor that flies. */
export function fallDirectionOf({ body, gravityScale, runtime }: BodyElement): Vector {
  const { gravity } = runtime.stage;
  const kind = body.handles?.desc.kind;
  if (kind === 'character') return gravityScale && gravity.y ? UP : ZERO;
  return kind === 'dynamic' && gravityScale && length(gravity) ? normalized(gravity) : ZERO;
}

/** The part of a direction that an actor can steer along: not up or down unless it flies, and not off its plane. */
export function steerablePart(actor: Actor, direction: Vector): Vector {
  const [x, y, z] = actor.body.handles?.desc.moves ?? ALL_FREE;
  return flattened(vec3(x ? direction.x : 0, y ? direction.y : 0, z ? direction.z : 0), fallDirectionOf(actor));
}

/** The offset from an actor to a point in the world, along the axes that the actor can steer on. */
export function steerableOffsetTo(actor: Actor, point: Vector): Vector {
  return steerablePart(actor, subtract(point, actor.sceneNode.world.position));
}
