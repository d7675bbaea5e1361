/** A mutable point or direction. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** What a vector property reads as. */
export type Vector = Readonly<Vec3>;
/** What a vector property accepts: `{x, y, z}`, `[1, 2, 3]`, `"1 2 3"`, or one number where it may fill all three. */
export type VectorInput = Vector | readonly number[] | string | number;

/** A point on a plane or on the screen. */
export type Point = Readonly<{ x: number; y: number }>;
/** What a 2D property accepts: `{x, y}`, `[1, 2]` or `"1 2"`. */
export type PointInput = Point | readonly number[] | string | number;

export const AXES = ['x', 'y', 'z'] as const;
export type Axis = (typeof AXES)[number];

export function vec3(x = 0, y = 0, z = 0): Vec3 {
  return { x, y, z };
}

/** A frozen copy to hand to a page. Adding 0 turns −0 into 0. */
export function frozen({ x, y, z }: Vector): Vector {
  return Object.freeze({ x: x + 0, y: y + 0, z: z + 0 });
}

export function frozenPoint(x: number, y: number): Point {
  return Object.freeze({ x: x + 0, y: y + 0 });
}

export const ZERO = frozen(vec3());
export const ONE = frozen(vec3(1, 1, 1));
export const RIGHT = frozen(vec3(1, 0, 0));
export const UP = frozen(vec3(0, 1, 0));
export const FORWARD = frozen(vec3(0, 0, 1));

export function set(out: Vec3, x: number, y: number, z: number): Vec3 {
  out.x = x;
  out.y = y;
  out.z = z;
  return out;
}

export function copy(v: Vector, out = vec3()): Vec3 {
  return set(out, v.x, v.y, v.z);
}

export function add(a: Vector, b: Vector, out = vec3()): Vec3 {
  return set(out, a.x + b.x, a.y + b.y, a.z + b.z);
}

export function subtract(a: Vector, b: Vector, out = vec3()): Vec3 {
  return set(out, a.x - b.x, a.y - b.y, a.z - b.z);
}

export function scaled(v: Vector, factor: number, out = vec3()): Vec3 {
  return set(out, v.x * factor, v.y * factor, v.z * factor);
}

export function addScaled(a: Vector, b: Vector, factor: number, out = vec3()): Vec3 {
  return set(out, a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor);
}

export function multiply(a: Vector, b: Vector, out = vec3()): Vec3 {
  return set(out, a.x * b.x, a.y * b.y, a.z * b.z);
}

/** Divides each component; a zero divisor gives 0. */
export function divide(a: Vector, b: Vector, out = vec3()): Vec3 {
  return set(out, b.x ? a.x / b.x : 0, b.y ? a.y / b.y : 0, b.z ? a.z / b.z : 0);
}

export function absolute(v: Vector, out = vec3()): Vec3 {
  return set(out, Math.abs(v.x), Math.abs(v.y), Math.abs(v.z));
}

export function lerp(a: Vector, b: Vector, t: number, out = vec3()): Vec3 {
  return set(out, a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t);
}

export function dot(a: Vector, b: Vector): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

export function cross(a: Vector, b: Vector, out = vec3()): Vec3 {
  return set(out, a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

export function length(v: Vector): number {
  return Math.sqrt(dot(v, v));
}

export function distance(a: Vector, b: Vector): number {
  const x = a.x - b.x;
  const y = a.y - b.y;
  const z = a.z - b.z;
  return Math.sqrt(x * x + y * y + z * z);
}

/** The direction of `v`; zero stays zero. */
export function normalized(v: Vector, out = vec3()): Vec3 {
  const size = length(v);
  return size ? set(out, v.x / size, v.y / size, v.z / size) : set(out, 0, 0, 0);
}

/** `v` without its part along the unit vector `normal`. */
export function flattened(v: Vector, normal: Vector, out = vec3()): Vec3 {
  return addScaled(v, normal, -dot(v, normal), out);
}

/** Moves `from` toward `to` by at most `maxDistance`. */
export function approach(from: Vector, to: Vector, maxDistance: number, out = vec3()): Vec3 {
  const gap = distance(from, to);
  return gap <= maxDistance ? copy(to, out) : lerp(from, to, maxDistance / gap, out);
}

export function equal(a: Vector, b: Vector): boolean {
  return a.x === b.x && a.y === b.y && a.z === b.z;
}

export function longestSide(v: Vector): number {
  return Math.max(Math.abs(v.x), Math.abs(v.y), Math.abs(v.z));
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(max, Math.max(min, value));
}
