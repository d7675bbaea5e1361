import { atan2, cos, sin } from './trig.js';
import { set, vec3, type Vec3, type Vector } from './vector.js';

/** A mutable unit quaternion. */
export interface Quat {
  x: number;
  y: number;
  z: number;
  w: number;
}
export type Rotation = Readonly<Quat>;

export function quat(x = 0, y = 0, z = 0, w = 1): Quat {
  return { x, y, z, w };
}

export const NO_ROTATION: Rotation = Object.freeze(quat());

function setQuat(out: Quat, x: number, y: number, z: number, w: number): Quat {
  out.x = x;
  out.y = y;
  out.z = z;
  out.w = w;
  return out;
}

export function copyQuat(q: Rotation, out = quat()): Quat {
  return setQuat(out, q.x, q.y, q.z, q.w);
}

export function inverse(q: Rotation, out = quat()): Quat {
  return setQuat(out, -q.x, -q.y, -q.z, q.w);
}

/** The rotation `b`, then `a`. */
export function combine(a: Rotation, b: Rotation, out = quat()): Quat {
  return setQuat(
    out,
    a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
    a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
    a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
    a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
  );
}

export function rotate(v: Vector, q: Rotation, out = vec3()): Vec3 {
  const x = 2 * (q.y * v.z - q.z * v.y);
  const y = 2 * (q.z * v.x - q.x * v.z);
  const z = 2 * (q.x * v.y - q.y * v.x);
  return set(
    out,
    v.x + q.w * x + q.y * z - q.z * y,
    v.y + q.w * y + q.z * x - q.x * z,
    v.z + q.w * z + q.x * y - q.y * x,
  );
}

/** A rotation about a unit axis, counter-clockwise when seen from its tip. */
export function aboutAxis(axis: Vector, degrees: number, out = quat()): Quat {
  const s = sin(degrees / 2);
  return setQuat(out, axis.x * s, axis.y * s, axis.z * s, cos(degrees / 2));
}

/** Roll (z), then pitch (x), then yaw (y), in degrees. */
export function fromEuler({ x, y, z }: Vector, out = quat()): Quat {
  const sx = sin(x / 2);
  const cx = cos(x / 2);
  const sy = sin(y / 2);
  const cy = cos(y / 2);
  const sz = sin(z / 2);
  const cz = cos(z / 2);
  return setQuat(
    out,
    sx * cy * cz + cx * sy * sz,
    cx * sy * cz - sx * cy * sz,
    cx * cy * sz - sx * sy * cz,
    cx * cy * cz + sx * sy * sz,
  );
}

/** Below this cosine of the pitch, yaw and roll share an axis, and the whole angle is assigned to yaw. */
const GIMBAL_LOCK = 1e-6;

export function toEuler({ x, y, z, w }: Rotation): Vec3 {
  const forwardX = 2 * (x * z + w * y);
  const forwardZ = w * w + z * z - x * x - y * y;
  const level = Math.sqrt(forwardX * forwardX + forwardZ * forwardZ);
  const pitch = atan2(2 * (w * x - y * z), level);
  if (level < GIMBAL_LOCK) return vec3(pitch, atan2(2 * (w * y - x * z), w * w + x * x - y * y - z * z), 0);
  return vec3(pitch, atan2(forwardX, forwardZ), atan2(2 * (x * y + w * z), w * w + y * y - x * x - z * z));
}

/** The angles that point +Z along `direction`, with no roll. */
export function eulerFacing({ x, y, z }: Vector): Vec3 {
  return vec3(atan2(-y, Math.sqrt(x * x + z * z)), atan2(x, z), 0);
}

/**
 * Normalized lerp from `a` to `b` along the shorter arc. Its speed is not constant, which is invisible within a step.
 */
export function blend(a: Rotation, b: Rotation, t: number, out = quat()): Quat {
  const toward = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -t : t;
  const from = 1 - t;
  const x = a.x * from + b.x * toward;
  const y = a.y * from + b.y * toward;
  const z = a.z * from + b.z * toward;
  const w = a.w * from + b.w * toward;
  const size = Math.sqrt(x * x + y * y + z * z + w * w);
  return setQuat(out, x / size, y / size, z / size, w / size);
}
