import type { CharacterCollision, Collider, KinematicCharacterController } from '@dimforge/rapier3d-compat';
import { RADIANS_PER_DEGREE, cos } from '../math/trig.js';
import {
  ZERO,
  add,
  copy,
  dot,
  equal,
  length,
  normalized,
  scaled,
  vec3,
  type Vec3,
  type Vector,
} from '../math/vector.js';
import type { Body, Built, Gait } from './body.js';
import { contactOf } from './contact-reader.js';
import type { Contacts } from './contacts.js';
import type { PhysicsWorld } from './world.js';

/** Metres kept between a character and all else. Within Rapier's 2 cm, so that standing on something is a contact. */
export const SKIN = 0.01;
/** A jump still works this many seconds after running off an edge. */
const COYOTE_SECONDS = 0.1;
const FASTEST_FALL = 55;
/** Newtons that a character can push with: a 100 kg crate just slides. */
const PUSH_FORCE = 600;
/** A step must be this many metres deep to be climbed. */
const SHALLOWEST_STEP = 0.05;
/** Surfaces whose normals are steeper than this are walls to push, not floors or ceilings. */
const WALL = 0.7;

/** Moves characters with Rapier's controller, after the world's step, when platforms are where they will be drawn. */
export class CharacterMotor {
  readonly #world: PhysicsWorld;
  readonly #contacts: Contacts;
  readonly #controller: KinematicCharacterController;

  constructor(world: PhysicsWorld, contacts: Contacts) {
    this.#world = world;
    this.#contacts = contacts;
    this.#controller = world.raw.createCharacterController(SKIN);
  }

  step(body: Body, built: Built, gait: Gait, dt: number): void {
    const { node } = body.element;
    const { raw } = this.#world;
    const collider = raw.getCollider(built.colliders[0]);
    const pull = -raw.gravity.y * built.plan.gravityScale;
    const flying = pull === 0;
    let { rise, airTime, jumpWish } = body.stride;
    if (jumpWish > 0 && airTime <= COYOTE_SECONDS && pull > 0) {
      rise = Math.sqrt(2 * pull * gait.jumpHeight);
      airTime = Infinity;
      jumpWish = 0;
    }
    const nextRise = flying ? 0 : Math.max(-FASTEST_FALL, rise - pull * dt);
    const drive = body.drive ?? ZERO;
    const [freeX, freeY, freeZ] = built.plan.moves;
    // The mean of the two speeds follows the parabola exactly, so a jump is as high as it says at any rate.
    const wanted = vec3(
      freeX ? drive.x : 0,
      flying ? (freeY ? drive.y : 0) : (rise + nextRise) / 2,
      freeZ ? drive.z : 0,
    );

    const start = copy(node.world.position);
    const position = this.#ride(body, collider, start, dt);
    this.#configure(gait, !flying && wanted.y <= 0);
    const moved = this.#slide(collider, scaled(wanted, dt));
    if (!freeX) moved.x = 0;
    if (!freeY && flying) moved.y = 0;
    if (!freeZ) moved.z = 0;
    const grounded = !flying && wanted.y <= 0 && this.#controller.computedGrounded();
    copy(wanted, body.velocity);
    const { floor, ceiling } = this.#meet(body, wanted, gait, dt);

    const standing = grounded && (floor !== null || body.stride.grounded);
    body.stride = {
      rise: standing || (ceiling && nextRise > 0) ? 0 : nextRise,
      grounded: standing,
      ground: standing ? (floor ?? body.stride.ground) : null,
      airTime: standing ? 0 : airTime + dt,
      jumpWish: Math.max(0, jumpWish - dt),
    };
    add(position, moved, position);
    scaled(moved, 1 / dt, body.velocity);
    if (!standing && !flying) body.velocity.y = body.stride.rise;
    collider.setTranslation(position);
    if (equal(position, start)) return;
    node.simulate(position, node.world.rotation);
    this.#world.teleport(body, built);
  }

  /** Takes the character as far as what it stands on went in this step. */
  #ride({ stride: { ground } }: Body, collider: Collider, start: Vector, dt: number): Vec3 {
    const position = copy(start);
    if (!ground?.built || ground.built.plan.kind === 'fixed') return position;
    const carried = scaled(this.#world.rigidOf(ground.built).velocityAtPoint(start), dt);
    if (!length(carried)) return position;
    this.#controller.disableAutostep();
    this.#controller.disableSnapToGround();
    add(
      position,
      this.#slide(collider, carried, (other) => this.#world.bodyOf(other.handle) !== ground),
      position,
    );
    collider.setTranslation(position);
    return position;
  }

  #configure({ stepHeight, maxSlope }: Gait, walking: boolean): void {
    const controller = this.#controller;
    controller.setMaxSlopeClimbAngle(maxSlope * RADIANS_PER_DEGREE);
    controller.setMinSlopeSlideAngle(maxSlope * RADIANS_PER_DEGREE);
    controller.disableAutostep();
    controller.disableSnapToGround();
    if (!walking || !stepHeight) return;
    controller.enableAutostep(stepHeight, SHALLOWEST_STEP, false);
    controller.enableSnapToGround(stepHeight);
  }

  #slide(collider: Collider, delta: Vector, filter?: (other: Collider) => boolean): Vec3 {
    const { raw, rapier } = this.#world;
    const { timestep } = raw;
    // The controller adds a platform's motion over one timestep by itself, and `#ride` has done that already.
    raw.timestep = 0;
    this.#controller.computeColliderMovement(
      collider,
      delta,
      rapier.QueryFilterFlags.EXCLUDE_SENSORS,
      collider.collisionGroups(),
      filter,
    );
    raw.timestep = timestep;
    return copy(this.#controller.computedMovement());
  }

  /** Reports and pushes what the last slide ran into. */
  #meet(body: Body, velocity: Vector, { maxSlope }: Gait, dt: number): { floor: Body | null; ceiling: boolean } {
    let floor: Body | null = null;
    let ceiling = false;
    const pushed = new Set<Body>();
    for (let i = 0; i < this.#controller.numComputedCollisions(); i++) {
      const hit = this.#controller.computedCollision(i);
      const other = hit?.collider ? this.#world.bodyOf(hit.collider.handle) : undefined;
      if (!hit || !other?.built) continue;
      this.#contacts.bump(body, other, () => contactOf(this.#world, body, other, hit.witness1, hit.normal1, 0));
      if (hit.normal1.y >= cos(maxSlope) - 1e-3) floor = other;
      else if (hit.normal1.y < -WALL) ceiling = true;
      else if (other.built.plan.kind === 'dynamic' && !pushed.has(other)) this.#push(other.built, hit, velocity, dt);
      pushed.add(other);
    }
    return { floor, ceiling };
  }

  /** Brings a body up to the character's speed, as far as its strength goes. Through the centre, so that crates slide. */
  #push(built: Built, { normal1 }: CharacterCollision, velocity: Vector, dt: number): void {
    const rigid = this.#world.rigidOf(built);
    const away = normalized(vec3(-normal1.x, 0, -normal1.z));
    const lag = dot(velocity, away) - dot(rigid.linvel(), away);
    if (lag > 0) rigid.applyImpulse(scaled(away, Math.min(lag * built.plan.mass, PUSH_FORCE * dt)), true);
  }
}
