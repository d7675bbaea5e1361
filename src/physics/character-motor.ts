import { toLocal, toWorld } from '../math/pose.js';
import { aboutAxis, combine, inverse, rotate, type Rotation } from '../math/rotation.js';
import { atan2 } from '../math/trig.js';
import {
  NOSE,
  UP,
  ZERO,
  add,
  addScaled,
  approach,
  copy,
  distance,
  dot,
  equal,
  flattened,
  length,
  normalized,
  scaled,
  subtract,
  vec3,
  type Vector,
} from '../math/vector.js';
import { STANDING, type Body, type Built, type Gait, type Stride } from './body.js';
import { CharacterMover } from './character-mover.js';
import { contactOf } from './contact-reader.js';
import type { Contacts } from './contacts.js';
import { obstaclesNear, type Capsule, type Touch } from './obstacle.js';
import type { PhysicsWorld } from './world.js';

/** Metres by which its collider is thinner than a character, so that Rapier does not shove what it leans on. */
export const SKIN = 0.01;
/** Metres of motion that Rapier is not told of, since that would keep awake whatever the character stands on. */
const TREMOR = 0.001;
/** A jump still works this many seconds after running off an edge. */
const COYOTE_SECONDS = 0.1;
const FASTEST_FALL = 55;
/** What moves by more metres than this in one step was put there, and takes no rider along. */
const LONGEST_RIDE = 2;
/** Metres searched past its own reach, since Rapier knows other characters only where the step found them. */
const SEARCH_MARGIN = 0.25;
/** Steps for which a touch lasts. A pushed body runs ahead now and then, which is not the end of the contact. */
const LINGER = { loose: 6, firm: 1 };

/** How far what a character stands on has taken it in one step. */
interface Ride {
  readonly shift: Vector;
  /** Degrees about Y. */
  readonly turn: number;
}

const NO_RIDE: Ride = { shift: ZERO, turn: 0 };

function capsuleOf({ plan }: Built): Capsule {
  const { x, y } = plan.solids[0].size;
  return { radius: x / 2 + SKIN, half: (y - x) / 2 };
}

function rideOf({ ground, foothold }: Stride, position: Vector): Ride {
  if (!ground?.built || !foothold || distance(position, foothold.centre) > LONGEST_RIDE) return NO_RIDE;
  const [before, now] = [foothold.pose, ground.element.node.world];
  const turned = combine(now.rotation, inverse(before.rotation));
  const still = equal(now.rotation, before.rotation);
  const foot = { ...position, y: foothold.level };
  const shift = still ? subtract(now.position, before.position) : subtract(toWorld(now, toLocal(before, foot)), foot);
  if (length(shift) > LONGEST_RIDE) return NO_RIDE;
  const nose = rotate(NOSE, turned);
  return { shift, turn: still ? 0 : atan2(nose.x, nose.z) };
}

/**
 * Moves characters after the world's step, when platforms are where they will be drawn. Rapier's own controller is
 * not used: on level ground it stalls in 1 to 20 of every 100 steps.
 */
export class CharacterMotor {
  readonly #world: PhysicsWorld;
  readonly #contacts: Contacts;
  /** Those that Rapier moved in this step. */
  readonly #lifted = new Set<Body>();

  constructor(world: PhysicsWorld, contacts: Contacts) {
    this.#world = world;
    this.#contacts = contacts;
  }

  /** Before the world's step. To Rapier a character is immovable, so it would stop a loose platform that is rising. */
  prepare(body: Body, built: Built, gait: Gait, dt: number): void {
    const { ground, foothold } = body.stride;
    if (ground?.built?.plan.kind !== 'dynamic' || !foothold) return;
    const { position } = body.element.node.world;
    const [platform, foot] = [this.#world.rigidOf(ground.built), { ...position, y: foothold.level }];
    if (gait.weight) platform.applyImpulseAtPoint(scaled(this.#world.raw.gravity, gait.weight * dt), foot, true);
    const lift = platform.velocityAtPoint(foot).y * dt;
    if (lift < TREMOR) return;
    this.#world.rigidOf(built).setNextKinematicTranslation(addScaled(position, UP, lift));
    this.#lifted.add(body);
  }

  step(body: Body, built: Built, gait: Gait, dt: number): void {
    const { stride } = body;
    const { position: start } = body.element.node.world;
    const { moves, gravityScale } = built.plan;
    const pull = moves[1] ? -this.#world.raw.gravity.y * gravityScale : 0;
    const drive = body.drive ?? ZERO;
    const steerable = (velocity: Vector): Vector => (pull ? flattened(velocity, UP) : velocity);
    const pace = approach(steerable(stride.pace), steerable(drive), (gait.acceleration ?? Infinity) * dt);
    const jumps = stride.jumpWish > 0 && stride.airTime <= COYOTE_SECONDS && pull > 0 && gait.jumpHeight > 0;
    const rise = jumps ? Math.sqrt(2 * pull * gait.jumpHeight) : stride.rise;
    const nextRise = Math.max(-FASTEST_FALL, rise - pull * dt);
    // The mean of the two speeds follows the parabola exactly, so a jump is as high as it says at any rate.
    const climb = pull ? (rise + nextRise) / 2 : 0;
    const ride = rideOf(stride, start);

    const capsule = capsuleOf(built);
    const travel = length(ride.shift) + (length(pace) + length(stride.drift) + Math.abs(climb)) * dt;
    const side = capsule.radius + travel + SEARCH_MARGIN;
    const near = obstaclesNear(this.#world, body, built, vec3(side, side + capsule.half + gait.stepHeight, side));
    const mover = new CharacterMover(start, capsule, near, gait, moves, !pull);
    const { position } = mover;
    mover.standFirm(pace);
    if (stride.ground && length(ride.shift)) mover.ride(ride.shift, stride.ground);
    const carried = scaled(subtract(position, start), 1 / dt);
    mover.makeRoom();
    // Being shoved is motion; being put out of the ground is not.
    const shoved = [...mover.met.values()].some(({ obstacle }) => obstacle.kind === 'kinematic');
    const from = shoved ? copy(start) : addScaled(position, carried, -dt);

    const own = mover.allowed(pull ? add(pace, stride.drift) : pace);
    if (stride.foothold && climb < 0) mover.level = stride.foothold.level + position.y - stride.foothold.centre.y;
    const walkedOn = pull ? mover.walk(scaled(own, dt)) : null;
    if (!pull) mover.fly(scaled(own, dt));
    const stop = pull && !walkedOn ? mover.rise(climb * dt) : null;
    const floor = walkedOn ?? (climb < 0 ? stop : null);
    const touched = mover.feel();
    if (!walkedOn) own.y += climb;
    add(own, carried, body.velocity);
    for (const touch of mover.met.values())
      this.#meet(body, touch, touch.obstacle.body !== floor?.obstacle.body, gait, dt);

    const jumpWish = jumps ? 0 : Math.max(0, stride.jumpWish - dt);
    if (!pull) body.stride = { ...STANDING, pace, grounded: touched !== null };
    else if (floor) {
      const ground = floor.obstacle.body;
      const foothold = { pose: ground.element.node.save().world, centre: position, level: floor.point.y };
      body.stride = { ...STANDING, pace, jumpWish, grounded: true, ground, foothold, airTime: 0 };
    } else {
      // It leaves a platform with the platform's motion, until a wall takes that away.
      let drift = add(stride.drift, flattened(carried, UP));
      for (const { normal } of mover.met.values()) {
        const wall = normalized(flattened(normal, UP));
        if (!stride.grounded && dot(drift, wall) < 0) drift = flattened(drift, wall);
      }
      const airTime = climb > 0 ? Infinity : stride.airTime + dt;
      body.stride = { ...STANDING, pace, jumpWish, drift, airTime, rise: stop ? 0 : nextRise + Math.max(0, carried.y) };
    }
    scaled(subtract(position, from), 1 / dt, body.velocity);
    if (floor) body.velocity.y = carried.y;
    else if (pull && (stop || !mover.met.size || climb > 0)) body.velocity.y = body.stride.rise;
    this.#place(body, built, position, built.plan.turns[1] ? ride.turn : 0);
  }

  #place(body: Body, built: Built, position: Vector, turn: number): void {
    const { node } = body.element;
    const moved = turn !== 0 || !equal(position, node.world.position);
    const rotation: Rotation = turn ? combine(aboutAxis(UP, turn), node.world.rotation) : node.world.rotation;
    if (moved) node.simulate(position, rotation);
    const lifted = this.#lifted.delete(body);
    if (lifted || (moved && distance(position, this.#world.rigidOf(built).translation()) > TREMOR))
      this.#world.teleport(body, built);
  }

  /** Reports a touch, with the velocity that the character came at. */
  #meet(body: Body, { obstacle, point, normal }: Touch, pushes: boolean, gait: Gait, dt: number): void {
    const other = obstacle.body;
    const loose = obstacle.kind === 'dynamic';
    const linger = loose || obstacle.kind === 'character' ? LINGER.loose : LINGER.firm;
    this.#contacts.bump(body, other, linger, () => contactOf(this.#world, body, other, point, normal, 0));
    if (!loose || !pushes || !other.built) return;
    // Up to the character's speed, as far as its strength goes. Through the centre and level, so that crates slide.
    const rigid = this.#world.rigidOf(other.built);
    const away = scaled(normalized(body.stride.grounded ? flattened(normal, UP) : normal), -1);
    const closing = dot(body.velocity, away);
    const lag = closing - dot(rigid.linvel(), away);
    const impulse = Math.min(lag * other.built.plan.mass, gait.strength * dt);
    if (closing > 0 && impulse > 0) rigid.applyImpulse(scaled(away, impulse), true);
  }
}
