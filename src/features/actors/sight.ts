import { rotate } from '../../math/rotation.js';
import { cos } from '../../math/trig.js';
import { FORWARD, dot, length, normalized, subtract } from '../../math/vector.js';
import type { Body } from '../../physics/bodies/body.js';
import { raycast } from '../../physics/queries/raycast.js';
import type { SceneElement } from '../../scene/scene-element.js';
import { steerablePart } from './freedom.js';
import type { Actor } from './steer-rule.js';

const hides = ({ handles, drive }: Body): boolean => handles?.desc.kind !== 'character' && !drive;

/** Whether a target is within an angle around the actor's front, with nothing but actors between their centres. */
export function sees(actor: Actor, target: SceneElement, degrees: number): boolean {
  const { position, rotation } = actor.sceneNode.world;
  const offset = subtract(target.sceneNode.world.position, position);
  const { physics } = actor.body;
  if (degrees < 360 && dot(normalized(steerablePart(actor, offset)), rotate(FORWARD, rotation)) < cos(degrees / 2))
    return false;
  // The ray stops short, so that the floor does not hide a marker which lies on it.
  const options = { maxDistance: length(offset) - 0.01, ignore: [actor, target] };
  return !physics || options.maxDistance <= 0 || !raycast(physics, position, normalized(offset), options, hides);
}
