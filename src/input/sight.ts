import { eulerFacing, fromEuler, rotate, type Rotation } from '../math/rotation.js';
import { FORWARD, ZERO, add, frozen, subtract, vec3, type Vector } from '../math/vector.js';
import type { Ray } from './devices/pointer-input.js';

/** Angles are rounded to this many parts of a degree, and positions of a metre, so that a still view repeats exactly. */
const PARTS = { degree: 64, metre: 1024 };

/** A player's line of sight. */
export interface Sight {
  /** The element that a first-person view looks out from. */
  readonly body: Element | null;
  /** From the body's centre or, with none, in the world. A relative origin stays right while a peer's input is late. */
  readonly origin: Vector;
  /** In degrees. With both at 0, it looks along −Z. */
  readonly pitch: number;
  readonly yaw: number;
}

export const AHEAD: Sight = { body: null, origin: ZERO, pitch: 0, yaw: 0 };

export function rounded(value: number, parts = PARTS.degree): number {
  return Math.round(value * parts) / parts;
}

function centreOf(body: (Element & { worldPosition?: Vector }) | null): Vector {
  return body?.worldPosition ?? ZERO;
}

/** The line of sight of a camera with this pose. */
export function sightFrom(position: Vector, rotation: Rotation, body: Element | null): Sight {
  const { x, y, z } = subtract(position, centreOf(body));
  const angles = eulerFacing(rotate(FORWARD, rotation));
  const origin = vec3(...[x, y, z].map((part) => rounded(part, PARTS.metre) || 0));
  return { body, origin, pitch: rounded(angles.x) || 0, yaw: rounded(angles.y) || 0 };
}

export function rayOf({ body, origin, pitch, yaw }: Sight): Ray {
  const back = rotate(FORWARD, fromEuler(vec3(pitch, yaw, 0)));
  return Object.freeze({ origin: frozen(add(centreOf(body), origin)), direction: frozen(subtract(ZERO, back)) });
}
