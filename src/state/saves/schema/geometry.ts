import type { Rotation } from '../../../math/rotation.js';
import { clamp, frozen, vec3, type Vector } from '../../../math/vector.js';
import { transform, plain, record, refine, type Schema } from './schema.js';

/** Components are clamped to this, because the physics engine squares them as 32-bit floats. */
const MAX_COMPONENT = 1e15;

function numbers(length: number): Schema<number[]> {
  return transform(
    plain<number[]>(
      `a list of ${length} numbers`,
      (json) => Array.isArray(json) && json.length === length && json.every(Number.isFinite),
    ),
    (parts: number[]) => parts,
    (parts) => parts.map((part) => clamp(part, -MAX_COMPONENT, MAX_COMPONENT)),
  );
}

export const vector = transform(
  numbers(3),
  ({ x, y, z }: Vector) => [x, y, z],
  ([x, y, z]): Vector => frozen(vec3(x, y, z)),
);

export const rotation = transform(
  refine(numbers(4), 'a unit quaternion', (parts) => Math.abs(parts.reduce((sum, n) => sum + n * n, -1)) < 0.01),
  ({ x, y, z, w }: Rotation) => [x, y, z, w],
  ([x, y, z, w]): Rotation => ({ x, y, z, w }),
);

export const pose = record({ position: vector, rotation, scale: vector });
