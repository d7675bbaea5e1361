import type { Pose } from '../../math/pose.js';
import { combine, inverse, quat, rotate } from '../../math/rotation.js';
import { subtract, vec3, type Vector } from '../../math/vector.js';
import type { ColliderShape } from '../../physics/colliders/collider-shape.js';

const [from, along, centre] = [vec3(), vec3(), vec3()];
const [toWorld, toBox] = [quat(), quat()];

/**
 * Casts a ray at a box collider from outside it. Most flat ground is a box, and this is several times quicker than a
 * call into Rapier.
 */
export function castAtBox(
  body: Pose,
  { position, rotation, size }: ColliderShape,
  origin: Vector,
  direction: Vector,
  limit: number,
): { timeOfImpact: number; normal: Vector } | null {
  inverse(combine(body.rotation, rotation, toWorld), toBox);
  subtract(subtract(origin, body.position, from), rotate(position, body.rotation, centre), from);
  rotate(from, toBox, from);
  rotate(direction, toBox, along);
  // The distances at which the ray comes between each pair of faces, and at which it leaves the first pair.
  const [x, y, z] = [
    toFace(from.x, along.x, -size.x),
    toFace(from.y, along.y, -size.y),
    toFace(from.z, along.z, -size.z),
  ];
  const leave = Math.min(
    toFace(from.x, along.x, size.x),
    toFace(from.y, along.y, size.y),
    toFace(from.z, along.z, size.z),
  );
  const enter = Math.max(x, y, z);
  if (!(enter > 0 && enter <= Math.min(leave, limit))) return null;
  const normal =
    enter === y
      ? vec3(0, -Math.sign(along.y))
      : enter === x
        ? vec3(-Math.sign(along.x))
        : vec3(0, 0, -Math.sign(along.z));
  return { timeOfImpact: enter, normal: rotate(normal, toWorld, normal) };
}

/** The distance to a slab's far face or, for a negative `side`, its near one. It is infinite for a ray along the slab. */
function toFace(start: number, rate: number, side: number): number {
  return (side / 2 - (rate < 0 ? -start : start)) / Math.abs(rate);
}
