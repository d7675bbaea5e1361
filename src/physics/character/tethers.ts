import { ORIGIN } from '../../math/pose.js';
import { combine, rotate } from '../../math/rotation.js';
import {
  RIGHT,
  UP,
  ZERO,
  add,
  addScaled,
  clamp,
  distance,
  dot,
  flattened,
  length,
  normalized,
  scaled,
  subtract,
  vec3,
  type Vector,
} from '../../math/vector.js';
import type { Body } from '../bodies/body.js';
import type { JointFrame } from '../joints/joint-frames.js';
import { collides, lengthOf, type Joint } from '../joints/joint.js';
import type { PhysicsWorld, RigidBody } from '../rapier/world.js';
import type { CharacterState } from './character-state.js';
import type { Intent } from './locomotion.js';

/** Metres that a character may get ahead of a body that it carries. Further than that, the body is stuck. */
const CARRY_SLACK = 0.25;

/** A surface whose normal has less y than this stops a carried body. */
const WALL_NORMAL_Y = 0.7;
/** The share of a carried body's distance from a wall, or overlap with it, that its carrier takes up in a step. */
const WALL_APPROACH = 0.25;

/** A rope is taut from this fraction of its length. */
const TAUT = 0.99;
/** The least cosine between the way that a character tows and a link that passes the pull on. */
const TRAILING = 0.7;

/** A joint, seen from a character at one of its ends. */
export interface Tether {
  readonly joint: Joint;
  /** Null for the world. */
  readonly partner: Body | null;
  readonly near: JointFrame;
  readonly far: JointFrame;
}

export function tethersByCharacter(joints: readonly Joint[]): Map<Body, Tether[]> {
  const tethers = new Map<Body, Tether[]>();
  const tie = (body: Body | null, tether: Tether): unknown =>
    body?.handles?.desc.kind === 'character' && tethers.set(body, [...(tethers.get(body) ?? []), tether]);
  for (const joint of joints) {
    const { plan, frames, built } = joint;
    if (!built) continue;
    tie(plan.own, { joint, partner: plan.other, near: frames.own, far: frames.other });
    tie(plan.other, { joint, partner: plan.own, near: frames.other, far: frames.own });
  }
  return tethers;
}

const spans = ({ joint: { plan } }: Tether): boolean => plan.layout.type === 'rope' || plan.layout.type === 'spring';

/** Whether the partner is a dynamic body that goes wherever the character does. */
export function carries(tether: Tether): boolean {
  return !spans(tether) && tether.partner?.handles?.desc.kind === 'dynamic';
}

/** Whether a joint lets the character pass through `body`. */
export function passesThrough(tethers: readonly Tether[], body: Body): boolean {
  return tethers.some(({ partner, joint: { plan } }) => partner === body && !collides(plan.layout.type, plan.tuning));
}

function anchorOn(body: Body | null, { anchor }: JointFrame): Vector {
  const { position, rotation } = body?.node.world ?? ORIGIN;
  return add(position, rotate(anchor, rotation));
}

/** The point that a tether holds `end` to. On a slider, it is the nearest point of the rail. */
function holdOf({ joint, partner, far }: Tether, character: Body, end: Vector): Vector {
  const { rotation } = partner?.node.world ?? ORIGIN;
  const anchor = anchorOn(partner, far);
  const { layout, tuning, own } = joint.plan;
  if (layout.type !== 'slider') return anchor;
  const rail = scaled(rotate(RIGHT, combine(rotation, far.rotation)), own === character ? 1 : -1);
  const { min, max } = tuning.limits ?? { min: -Infinity, max: Infinity };
  return addScaled(anchor, rail, clamp(dot(subtract(end, anchor), rail), min, max));
}

/** Speeds a body's `point` up to `speed` along `direction`. Returns its impulse, which is no more than `most`. */
function pull(rigid: RigidBody, point: Vector, direction: Vector, speed: number, most: number): number {
  const lag = (): number => speed - dot(rigid.velocityAtPoint(point), direction);
  const before = lag();
  // A small first impulse shows how readily that point gives way, which depends on the body's inertia and locks.
  const first = Math.min((before * rigid.mass()) / 8, most);
  if (first <= 0) return 0;
  rigid.applyImpulseAtPoint(scaled(direction, first), point, true);
  const after = lag();
  const rest = after < before ? clamp((first * after) / (before - after), 0, most - first) : 0;
  rigid.applyImpulseAtPoint(scaled(direction, rest), point, true);
  return first + rest;
}

/**
 * Pulls a body, and with what is left of the impulse `most`, each body that trails it on a taut joint. A light link
 * could pass on only its own momentum.
 */
function tow(world: PhysicsWorld, first: Body, hold: Vector, heading: Vector, velocity: Vector, most: number): void {
  const train = new Map([[first, [hold, heading]]]);
  const loads: [RigidBody, Vector, Vector][] = [];
  let [mass, momentum] = [0, most];
  for (const [body, [point, direction]] of train) {
    if (body.handles?.desc.kind !== 'dynamic') continue;
    const rigid = world.rigidOf(body.handles);
    loads.push([rigid, point, direction]);
    mass += rigid.mass();
    momentum += rigid.mass() * dot(rigid.linvel(), direction);
    for (const { plan, frames, built } of body.physics?.joints ?? []) {
      const next = plan.own === body ? plan.other : plan.other === body && plan.own;
      if (!built || !next || !plan.other || train.has(next)) continue;
      const ends = [anchorOn(plan.own, frames.own), anchorOn(plan.other, frames.other)];
      const { type } = plan.layout;
      const slack = type === 'rope' && distance(ends[0], ends[1]) < TAUT * lengthOf(plan.tuning, frames);
      const along = normalized(subtract(body.node.world.position, next.node.world.position));
      if (!slack && type !== 'spring' && type !== 'slider' && dot(along, heading) > TRAILING)
        train.set(next, [ends[next === plan.own ? 0 : 1], along]);
    }
  }
  // Links that ran ahead of their load would stretch the chain.
  const together = loads.length > 1 ? momentum / mass : Infinity;
  for (const [rigid, point, direction] of loads)
    most -= pull(rigid, point, direction, Math.min(dot(velocity, direction), together), most);
}

/** Returns `pace` without the part that would press a carried body into a wall. Its joint would win over the wall. */
function besideWalls(world: PhysicsWorld, load: Body, pace: Vector, dt: number): Vector {
  for (const own of load.handles?.colliders ?? []) {
    const others: number[] = [];
    world.raw.narrowPhase.contactPairsWith(own, (other) => others.push(other));
    for (const other of others) {
      const kind = world.bodyOf(other)?.handles?.desc.kind;
      const contact =
        kind === 'fixed' || kind === 'kinematic'
          ? world.colliderOf(other).contactCollider(world.colliderOf(own), CARRY_SLACK)
          : null;
      if (!contact || Math.abs(contact.normal1.y) > WALL_NORMAL_Y) continue;
      const wall = normalized(flattened(contact.normal1, UP));
      pace = addScaled(pace, wall, Math.max(0, (-WALL_APPROACH * contact.distance) / dt - dot(pace, wall)));
    }
  }
  return pace;
}

/**
 * Holds a character within the reach of one joint, and tows the body at the far end of a taut rope. Rapier takes a
 * character for immovable, so it does neither. A spring holds the character once its force equals `strength`.
 * @param carried - Metres that a platform moves the character in this step.
 */
export function restrain(
  world: PhysicsWorld,
  character: Body,
  tether: Tether,
  [stride, intent]: readonly [CharacterState, Intent],
  { strength, flies, carried, dt }: { strength: number; flies: boolean; carried: Vector; dt: number },
): readonly [CharacterState, Intent] {
  const { joint, partner, near } = tether;
  const { layout, tuning } = joint.plan;
  const { position, rotation } = character.node.world;
  if (partner && carries(tether)) intent = { ...intent, pace: besideWalls(world, partner, intent.pace, dt) };
  const velocity = flies ? intent.pace : addScaled(add(intent.pace, stride.drift), UP, intent.climb);
  const start = add(add(position, carried), rotate(near.anchor, rotation));
  const end = addScaled(start, velocity, dt);
  const hold = holdOf(tether, character, end);
  const stretch = layout.type === 'spring' ? strength / tuning.stiffness : 0;
  let reach = spans(tether) ? lengthOf(tuning, joint.frames) + stretch : carries(tether) ? CARRY_SLACK : 0;
  const dynamic = partner?.handles?.desc.kind === 'dynamic';
  // A dynamic body holds a character back, but never drags it.
  if (dynamic) reach = Math.max(reach, length(subtract(start, hold)));
  const offset = subtract(end, hold);
  if (!(length(offset) > reach)) return [stride, intent];

  // On the ground it is held back along the ground, unless the joint is too short for it to stand there.
  const height = offset.y - velocity.y * dt;
  const stands = stride.grounded && !flies && intent.climb < 0 && Math.abs(height) < reach;
  const outward = stands ? flattened(offset, UP) : offset;
  const direction = normalized(outward);
  const tug = Math.max(0, length(outward) - (stands ? Math.sqrt(reach * reach - height * height) : reach)) / dt;
  const leaving = dot(velocity, direction);
  if (dynamic && layout.type === 'rope') tow(world, partner, hold, normalized(offset), velocity, strength * dt);
  if (flies) return [stride, { ...intent, pace: addScaled(intent.pace, direction, -tug) }];
  // In the air it loses its outward speed for good, which makes it swing. The rest of the tug lasts for this step.
  const lost = stands ? ZERO : scaled(direction, -clamp(leaving, 0, tug));
  const { x, z } = subtract(scaled(direction, -tug), lost);
  return [
    { ...stride, drift: add(stride.drift, flattened(lost, UP)) },
    {
      ...intent,
      pace: add(intent.pace, vec3(x, 0, z)),
      climb: intent.climb - direction.y * tug,
      rise: intent.rise + lost.y,
    },
  ];
}
