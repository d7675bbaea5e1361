import { emit } from '../../core/runtime/events.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { ZERO } from '../../math/vector.js';
import { bySerial, type Body } from '../bodies/body.js';
import { CharacterMotor } from '../character/character-motor.js';
import type { Contacts } from '../contacts/contacts.js';
import type { PhysicsWorld } from './world.js';

declare module '../../core/runtime/events.js' {
  interface EventDetails {
    jump: { air: boolean };
  }
}

/** Past this many metres from the origin, 32-bit positions are too coarse to simulate. */
const MAX_COORDINATE = 1e6;

function isInBounds(x: number, y: number, z: number, fallLimit: number): boolean {
  return y >= -fallLimit && Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) < MAX_COORDINATE;
}

/** Steps one world and its characters, and reads what moved back into the bodies. */
export class Stepper {
  /** The dynamic bodies that moved in the last step. */
  awake: Body[];
  readonly #runtime: Runtime;
  readonly #world: PhysicsWorld;
  readonly #contacts: Contacts;
  readonly #motor: CharacterMotor;
  readonly #outOfBounds: Body[] = [];
  readonly #jumped: Body[] = [];
  #wasAwake: Body[] = [];
  #characters: Body[] | null = null;

  constructor(runtime: Runtime, world: PhysicsWorld, contacts: Contacts, awake: readonly Body[]) {
    this.#runtime = runtime;
    this.#world = world;
    this.#contacts = contacts;
    this.#motor = new CharacterMotor(world, contacts);
    this.awake = [...awake];
  }

  /** Call when a character is added, removed or changed. */
  invalidateCharacters(): void {
    this.#characters = null;
  }

  step(dt: number): void {
    const [world, motor] = [this.#world, this.#motor];
    this.#characters ??= [...world.bodies].filter(({ handles }) => handles?.desc.kind === 'character').sort(bySerial);
    if (world.resting && !this.#characters.length) return;
    for (const body of this.#characters)
      if (body.handles && body.owner.characterSettings)
        motor.prepare(body, body.handles, body.owner.characterSettings(), dt);
    world.step(dt, this.#contacts.queueEvent);
    this.#contacts.collect(world);
    this.#readBodies(world);
    for (const body of this.#characters) {
      if (!body.handles || !body.owner.characterSettings) continue;
      if (motor.step(body, body.handles, body.owner.characterSettings(), dt)) this.#jumped.push(body);
      const { x, y, z } = body.node.world.position;
      if (!isInBounds(x, y, z, this.#runtime.stage.fallLimit)) this.#markOutOfBounds(body);
    }
  }

  report(): void {
    for (const { element, stride } of this.#jumped.splice(0))
      emit(element, 'jump', { air: stride.moves?.airJumped ?? false });
    if (!this.#outOfBounds.length) return;
    for (const body of this.#outOfBounds.splice(0).sort(bySerial)) emit(body.element, 'out-of-bounds', null);
  }

  #readBodies(world: PhysicsWorld): void {
    const { tick, stage } = this.#runtime;
    const { fallLimit } = stage;
    const wasAwake = this.awake;
    this.awake = this.#wasAwake;
    this.#wasAwake = wasAwake;
    for (const body of wasAwake) body.awakeAt = -1;
    world.listAwake(this.awake);
    for (const body of this.awake) {
      body.awakeAt = tick;
      this.#read(world, body, false, fallLimit);
    }
    for (const body of wasAwake)
      if (body.awakeAt !== tick && body.handles?.desc.kind === 'dynamic') this.#read(world, body, true, fallLimit);
  }

  #read(world: PhysicsWorld, body: Body, sleeping: boolean, fallLimit: number): void {
    body.sleeping = sleeping;
    const at = body.handles && world.read(body, body.handles);
    if (!at || !isInBounds(at[0], at[1], at[2], fallLimit)) this.#markOutOfBounds(body);
  }

  #markOutOfBounds(body: Body): void {
    body.setVelocity(ZERO, ZERO);
    body.lost = true;
    this.#outOfBounds.push(body);
  }
}
