import type { World } from '@dimforge/rapier3d-compat';
import { combine, copyQuat, inverse, quat, rotate, type Rotation } from '../../../math/rotation.js';
import { add, addScaled, copy, cross, distance, length, scaled, set, vec3 } from '../../../math/vector.js';
import { readout } from '../workarounds/raw-reads.js';
import type { Convex, ConvexShape, Placement } from './convex.js';
import type { Member } from './members.js';

const [arm, spin, scratch, between] = [vec3(), vec3(), vec3(), quat()];

/** The most metres that a point `reach` metres from the centre moves between two rotations. */
export function turnBetween(a: Rotation, b: Rotation, reach: number): number {
  return 2 * reach * length(combine(a, inverse(b, between), between));
}

/** The outline of a dynamic or kinematic collider as a step begins. It is copied out, since Rapier cannot be read in a step. */
export class Mover implements Convex {
  member: Member;
  readonly shape: ConvexShape;
  readonly position = vec3();
  readonly rotation = quat();
  /** How far its centre moves in the step, if nothing stops it. */
  readonly shift = vec3();
  /** How many more metres its corners may move, as it turns. */
  turn = 0;
  /** True if it was asleep when last read, and therefore need not be read again. */
  asleep = false;

  constructor(member: Member) {
    this.member = member;
    this.shape = member.outline.shape;
  }

  /** A copy of its pose. */
  place(): Placement {
    return { position: copy(this.position), rotation: copyQuat(this.rotation) };
  }

  /** Whether each of its points stays within `metres` of an earlier pose until the step ends. */
  staysWithin(metres: number, { position, rotation }: Placement): boolean {
    const moved = distance(this.position, position) + turnBetween(this.rotation, rotation, length(this.shape.half));
    return moved + length(this.shift) + this.turn < metres;
  }

  read(world: World, dt: number): void {
    const { body, outline } = this.member;
    readout.read(world, body);
    const { position: p, rotation: r, velocity: v, spin: s } = readout;
    const { rotation, position, shift } = this;
    rotation.x = r[0];
    rotation.y = r[1];
    rotation.z = r[2];
    rotation.w = r[3];
    add(set(position, p[0], p[1], p[2]), rotate(outline.position, rotation, arm), position);
    combine(rotation, outline.rotation, rotation);
    cross(set(spin, s[0], s[1], s[2]), arm, scratch);
    addScaled(scaled(set(shift, v[0], v[1], v[2]), dt, shift), scratch, dt, shift);
    this.turn = Math.min(1, length(spin) * dt) * length(this.shape.half);
  }
}
