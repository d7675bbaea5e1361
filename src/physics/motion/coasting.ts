// Fault: Rapier puts to sleep whatever has been slower than 0.1 m/s for half a second, even if nothing slows it.
import type { Pose } from '../../math/pose.js';
import { combine, inverse } from '../../math/rotation.js';
import { RADIANS_PER_DEGREE } from '../../math/trig.js';
import { distance, length, scaled } from '../../math/vector.js';
import type { Body, BodyHandles } from '../bodies/body.js';
import type { Contacts } from '../contacts/contacts.js';
import type { PhysicsWorld } from '../rapier/world.js';
import { extentOf } from './extent.js';
import type { MotionTable } from './motion-table.js';

/**
 * The kinds of motion that go on: the least speed, in metres a second, and the most that the velocity may change in a
 * second, as a fraction of itself. A pile that has settled still sways at 6 cm/s, but its velocities change by 0.6 and
 * more. So among other dynamic bodies only steady motion counts. Alone, a body may also swing or gather speed.
 */
const STEADY = { speed: 2e-5, change: 0.06 };
const SMOOTH = { speed: 1e-3, change: 6 };

/** Each coasting body's pose after the last step, or null if it turned out to be stuck and may sleep. */
export type CoastingState = ReadonlyMap<Body, Pose | null>;

/** Keeps slow bodies moving. It looks at a body only once Rapier has put it to sleep, so piles sleep no later. */
export class Coasting {
  readonly #world: PhysicsWorld;
  readonly #contacts: Contacts;
  readonly #table: MotionTable;
  readonly #bodies: Map<Body, Pose | null>;

  constructor(world: PhysicsWorld, contacts: Contacts, table: MotionTable, state?: CoastingState) {
    this.#world = world;
    this.#contacts = contacts;
    this.#table = table;
    this.#bodies = new Map(state);
  }

  /** Call before reading a body that has just fallen asleep. If it should go on, this wakes it and returns true. */
  resume(body: Body, handles: BodyHandles, dt: number): boolean {
    const stuck = this.#bodies.get(body) === null;
    this.#bodies.delete(body);
    if (stuck || !this.#goesOn(body, handles, dt)) return false;
    const rigid = this.#world.rigidOf(handles);
    rigid.setLinvel(body.velocity, true);
    rigid.setAngvel(scaled(body.spin, RADIANS_PER_DEGREE), true);
    this.#world.markChanged();
    this.#bodies.set(body, body.node.save().world);
    return true;
  }

  /** Call after reading the bodies that a step has moved, and before `resume`. */
  keepAwake(dt: number): void {
    for (const [body, before] of this.#bodies) {
      const { handles } = body;
      if (handles?.desc.kind !== 'dynamic') this.#bodies.delete(body);
      else if (before) this.#review(body, handles, before, dt);
    }
  }

  save(): CoastingState {
    return new Map(this.#bodies);
  }

  #review(body: Body, handles: BodyHandles, before: Pose, dt: number): void {
    const now = body.node.save().world;
    this.#bodies.set(body, now);
    if (!this.#goesOn(body, handles, dt)) {
      if (this.#contacts.touchesDynamic(body)) this.#bodies.delete(body);
      return;
    }
    // A body under a heavy load can have a velocity that the solver cancels in every step.
    const turned = 2 * length(combine(now.rotation, inverse(before.rotation))) * extentOf(handles.desc).reach;
    if (distance(now.position, before.position) + turned > (this.#table.speedOf(handles) * dt) / 4)
      this.#world.rigidOf(handles).wakeUp();
    else this.#bodies.set(body, null);
  }

  #goesOn(body: Body, handles: BodyHandles, dt: number): boolean {
    const speed = this.#table.speedOf(handles);
    const change = this.#table.changeOf(handles) / (speed * dt) - handles.desc.damping;
    if (speed > STEADY.speed && change < STEADY.change) return true;
    return speed > SMOOTH.speed && change < SMOOTH.change && !this.#contacts.touchesDynamic(body);
  }
}
