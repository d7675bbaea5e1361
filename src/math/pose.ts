import { blend, combine, copyQuat, inverse, quat, rotate, type Quat, type Rotation } from './rotation.js';
import {
  FORWARD,
  RIGHT,
  UP,
  add,
  copy,
  divide,
  dot,
  lerp,
  multiply,
  set,
  subtract,
  vec3,
  type Vec3,
  type Vector,
} from './vector.js';

/** A transform: scale, then rotation, then position. */
export interface Pose {
  readonly position: Vec3;
  readonly rotation: Quat;
  readonly scale: Vec3;
}

export function pose(): Pose {
  return { position: vec3(), rotation: quat(), scale: vec3(1, 1, 1) };
}

export const ORIGIN: Pose = pose();

const axis = vec3();
const stretched = vec3();
const inherited = vec3();
const undone = quat();

export function copyPose(from: Pose, out = pose()): Pose {
  copy(from.position, out.position);
  copyQuat(from.rotation, out.rotation);
  copy(from.scale, out.scale);
  return out;
}

export function toWorld(frame: Pose, point: Vector, out = vec3()): Vec3 {
  return add(rotate(multiply(point, frame.scale, out), frame.rotation, out), frame.position, out);
}

export function toLocal(frame: Pose, point: Vector, out = vec3()): Vec3 {
  return divide(rotate(subtract(point, frame.position, out), inverse(frame.rotation, undone), out), frame.scale, out);
}

function scaleAlong(direction: Vector, scale: Vector, rotation: Rotation): number {
  multiply(rotate(direction, rotation, axis), scale, stretched);
  const size = Math.sqrt(dot(stretched, stretched));
  return dot(stretched, axis) < 0 ? -size : size;
}

/**
 * A parent's scale along the axes of a rotated child. Shear is dropped, since no collider can have it, so the picture
 * and the collider stay the same shape.
 */
function inheritedScale(scale: Vector, rotation: Rotation): Vector {
  if (scale.x === scale.y && scale.y === scale.z) return scale;
  if (!rotation.x && !rotation.y && !rotation.z) return scale;
  const x = scaleAlong(RIGHT, scale, rotation);
  return set(inherited, x, scaleAlong(UP, scale, rotation), scaleAlong(FORWARD, scale, rotation));
}

/** The world pose of `local` under `parent`. `out` must not be either input. */
export function compose(parent: Pose, local: Pose, out = pose()): Pose {
  toWorld(parent, local.position, out.position);
  combine(parent.rotation, local.rotation, out.rotation);
  multiply(inheritedScale(parent.scale, local.rotation), local.scale, out.scale);
  return out;
}

/** Sets the position and rotation of `out` to those of `world` as seen from `parent`. */
export function locate(parent: Pose, world: Pose, out: Pose): Pose {
  toLocal(parent, world.position, out.position);
  combine(inverse(parent.rotation, undone), world.rotation, out.rotation);
  return out;
}

/** The inverse of `compose`. */
export function relative(parent: Pose, world: Pose, out = pose()): Pose {
  locate(parent, world, out);
  divide(world.scale, inheritedScale(parent.scale, out.rotation), out.scale);
  return out;
}

export function interpolate(from: Pose, to: Pose, t: number, out: Pose): Pose {
  lerp(from.position, to.position, t, out.position);
  blend(from.rotation, to.rotation, t, out.rotation);
  lerp(from.scale, to.scale, t, out.scale);
  return out;
}
