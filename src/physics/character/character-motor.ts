import { aboutAxis, combine, type Rotation } from '../../math/rotation.js';
import {
  UP,
  ZERO,
  add,
  addScaled,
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
} from '../../math/vector.js';
import type { Body, BodyHandles } from '../bodies/body.js';
import { contactOf } from '../contacts/contact-reader.js';
import type { Contacts } from '../contacts/contacts.js';
import { MIN_KINEMATIC_MOVE } from '../rapier/workarounds/kinematic-jitter.js';
import type { PhysicsWorld } from '../rapier/world.js';
import { CharacterMover } from './character-mover.js';
import { SKIN, STANDING, type CharacterSettings, type CharacterState } from './character-state.js';
import { airborne, intentOf, platformMotionOf, standingOn, withMoves } from './locomotion.js';
import { obstaclesNear, type Capsule, type Obstacle, type ObstacleContact } from './obstacle.js';
import { carries, passesThrough, restrain, type Tether } from './tethers.js';

/** Metres added to the obstacle search, since Rapier's index has other characters where they were before they moved. */
const SEARCH_MARGIN = 0.25;
/**
 * The most acceleration that a sustained push gives a body, in m/s² on top of gravity's magnitude. A full impulse in
 * every step would make a light body rattle and climb when it is against a wall.
 */
const MAX_PUSH_ACCELERATION = 10;
/** Steps for which a contact persists. A pushed body sometimes gets ahead, which should not end the contact. */
const CONTACT_STEPS = { movable: 6, immovable: 1 };
/** A dash runs into a surface if the cosine of its angle to that is above this. */
const HEAD_ON = 0.5;

function capsuleOf({ desc }: BodyHandles): Capsule {
  const { x, y } = desc.shapes[0].size;
  return { radius: x / 2 + SKIN, half: (y - x) / 2 };
}

/**
 * Moves characters after the world's step, when platforms are where they will be drawn. Rapier's own controller is not
 * used, because on level ground it stalls in 1 to 22 of every 100 steps.
 */
export class CharacterMotor {
  /** The joints of each character that has any. */
  tethers: ReadonlyMap<Body, readonly Tether[]> = new Map();
  readonly #world: PhysicsWorld;
  readonly #contacts: Contacts;
  /** The characters that `prepare` had Rapier move in this step. */
  readonly #led = new Set<Body>();

  constructor(world: PhysicsWorld, contacts: Contacts) {
    this.#world = world;
    this.#contacts = contacts;
  }

  /**
   * Call before the world's step. Applies the character's weight to a dynamic platform, and lifts the character with
   * it. Rapier treats a character as immovable, so it would otherwise stop a rising platform.
   */
  prepare(body: Body, handles: BodyHandles, settings: CharacterSettings, dt: number): void {
    if (this.tethers.get(body)?.some(carries)) this.#leadLoad(body, handles, dt);
    const { ground, foothold } = body.stride;
    if (ground?.handles?.desc.kind !== 'dynamic' || !foothold) return;
    const { position } = body.node.world;
    const [platform, foot] = [this.#world.rigidOf(ground.handles), { ...position, y: foothold.level }];
    if (settings.weight) platform.applyImpulseAtPoint(scaled(this.#world.gravity, settings.weight * dt), foot, true);
    const lift = platform.velocityAtPoint(foot).y * dt;
    if (lift < MIN_KINEMATIC_MOVE) return;
    this.#world.rigidOf(handles).setNextKinematicTranslation(addScaled(position, UP, lift));
    this.#led.add(body);
  }

  /** Returns whether the character jumped. */
  step(body: Body, handles: BodyHandles, settings: CharacterSettings, dt: number): boolean {
    const { position: start } = body.node.world;
    const { moves, turns, gravityScale } = handles.desc;
    const gravity = moves[1] ? -this.#world.gravity.y * gravityScale : 0;
    const ride = platformMotionOf(body.stride, start);
    let [stride, intent] = [body.stride, intentOf(body.stride, body.drive ?? ZERO, settings, gravity, dt)];
    for (const tether of this.tethers.get(body) ?? []) {
      const pull = { strength: settings.strength, flies: !gravity, carried: ride.shift, dt };
      [stride, intent] = restrain(this.#world, body, tether, [stride, intent], pull);
    }
    const { pace, climb } = intent;

    const capsule = capsuleOf(handles);
    const travel = length(ride.shift) + (length(pace) + length(stride.drift) + Math.abs(climb)) * dt;
    const side = capsule.radius + travel + SEARCH_MARGIN;
    const near = this.#obstaclesNear(body, handles, vec3(side, side + capsule.half + settings.stepHeight, side));
    const mover = new CharacterMover(start, capsule, near, settings, moves, !gravity);
    const { position, contacts } = mover;
    mover.ignoreDynamicOverlaps(pace);
    if (stride.ground && length(ride.shift)) mover.ride(ride.shift, stride.ground);
    const carried = scaled(subtract(position, start), 1 / dt);
    mover.leaveCrowd(handles.serial);
    mover.depenetrate();
    // A push from a kinematic body counts toward the velocity. Depenetration from the ground does not.
    const shoved = [...contacts.values()].some(({ obstacle }) => obstacle.kind === 'kinematic');
    const from = shoved ? copy(start) : addScaled(position, carried, -dt);

    const ownVelocity = mover.allowed(gravity ? add(pace, stride.drift) : pace);
    if (stride.foothold && climb < 0) mover.level = stride.foothold.level + position.y - stride.foothold.centre.y;
    const walkedOn = gravity ? mover.walk(scaled(ownVelocity, dt)) : mover.fly(scaled(ownVelocity, dt));
    const stop = gravity && !walkedOn ? mover.rise(climb * dt) : null;
    const floor = walkedOn ?? (climb < 0 ? stop : null);
    const touchesFloor = mover.collectRestingContacts();

    if (!walkedOn) ownVelocity.y += climb;
    add(ownVelocity, carried, body.velocity);
    const dashBegins = intent.moves.dash?.knockBack === false && !equal(pace, stride.pace);
    for (const [other, contact] of contacts) {
      // A dash hits what the character already leans on.
      const anew = dashBegins && dot(contact.normal, normalized(pace)) < -HEAD_ON;
      this.#handleContact(body, contact, other !== floor?.obstacle.body, anew, settings, dt);
    }

    let next: CharacterState;
    if (!gravity) next = { ...STANDING, pace, grounded: touchesFloor };
    else if (floor) next = standingOn(floor, position, intent);
    else next = airborne(stride, stop ? { ...intent, rise: 0 } : intent, carried, contacts.values());
    body.stride = withMoves(next, intent, stride);
    scaled(subtract(position, from), 1 / dt, body.velocity);
    if (floor) body.velocity.y = carried.y;
    else if (gravity && (stop || !contacts.size || climb > 0)) body.velocity.y = body.stride.rise;
    this.#place(body, handles, position, turns[1] ? ride.turn : 0);
    return intent.jumps;
  }

  #obstaclesNear(body: Body, handles: BodyHandles, halfExtents: Vector): Obstacle[] {
    const near = obstaclesNear(this.#world, body, handles, halfExtents);
    const tethers = this.tethers.get(body);
    return tethers ? near.filter((obstacle) => !passesThrough(tethers, obstacle.body)) : near;
  }

  /**
   * Has Rapier move a character on at its last velocity, so that what it carries keeps up. It does not while a dynamic
   * body is in the way, which Rapier would shove with no regard for `strength`.
   */
  #leadLoad(body: Body, handles: BodyHandles, dt: number): void {
    if (length(body.velocity) * dt < MIN_KINEMATIC_MOVE) return;
    const { position } = body.node.world;
    const capsule = capsuleOf(handles);
    const side = capsule.radius + SEARCH_MARGIN;
    const blocks = (obstacle: Obstacle): boolean =>
      obstacle.kind === 'dynamic' && obstacle.contactWith(position, capsule, 3 * SKIN) !== null;
    if (this.#obstaclesNear(body, handles, vec3(side, side + capsule.half, side)).some(blocks)) return;
    this.#world.rigidOf(handles).setNextKinematicTranslation(addScaled(position, body.velocity, dt));
    this.#led.add(body);
  }

  #place(body: Body, handles: BodyHandles, position: Vector, turn: number): void {
    const { sceneNode } = body.element;
    const moved = turn !== 0 || !equal(position, sceneNode.world.position);
    const rotation: Rotation = turn ? combine(aboutAxis(UP, turn), sceneNode.world.rotation) : sceneNode.world.rotation;
    if (moved)
      sceneNode.simulate([position.x, position.y, position.z], [rotation.x, rotation.y, rotation.z, rotation.w]);
    const led = this.#led.delete(body);
    if (led || (moved && distance(position, this.#world.rigidOf(handles).translation()) > MIN_KINEMATIC_MOVE))
      this.#world.teleport(body, handles);
  }

  /** Reports a contact with the character's velocity from before the impact, and pushes a dynamic body. */
  #handleContact(
    body: Body,
    { obstacle, point, normal }: ObstacleContact,
    pushes: boolean,
    anew: boolean,
    settings: CharacterSettings,
    dt: number,
  ): void {
    const other = obstacle.body;
    const dynamic = obstacle.kind === 'dynamic';
    const linger = dynamic || obstacle.kind === 'character' ? CONTACT_STEPS.movable : CONTACT_STEPS.immovable;
    const wasTouching = this.#contacts.touch(
      body,
      other,
      linger,
      () => contactOf(this.#world, body, other, point, normal, 0),
      anew,
    );
    if (!dynamic || !pushes || !other.handles) return;
    // Accelerate the body up to the character's speed, limited by its strength. The impulse is horizontal and goes
    // through the centre of mass, so that crates slide.
    const rigid = this.#world.rigidOf(other.handles);
    const away = scaled(normalized(body.stride.grounded ? flattened(normal, UP) : normal), -1);
    const closing = dot(body.velocity, away);
    const lag = closing - dot(rigid.linvel(), away);
    const maxSpeedGain = wasTouching ? (MAX_PUSH_ACCELERATION + length(this.#world.gravity)) * dt : Infinity;
    const impulse = Math.min(Math.min(lag, maxSpeedGain) * other.handles.desc.mass, settings.strength * dt);
    if (closing > 0 && impulse > 0) rigid.applyImpulse(scaled(away, impulse), true);
  }
}
