import { emit } from '../../core/runtime/events.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { RADIANS_PER_DEGREE } from '../../math/trig.js';
import { ZERO, copy, distance, length, type Vector } from '../../math/vector.js';
import { bySerial, type Body, type BodyHandles } from '../bodies/body.js';
import { CharacterMotor } from '../character/character-motor.js';
import { tethersByCharacter } from '../character/tethers.js';
import type { Contacts } from '../contacts/contacts.js';
import type { Joint } from '../joints/joint.js';
import { Coasting, type CoastingState } from '../motion/coasting.js';
import { extentOf } from '../motion/extent.js';
import { MotionTable } from '../motion/motion-table.js';
import { Sweeps } from '../motion/sweeps.js';
import { JointKeeper } from './joint-keeper.js';
import { MAX_STEP_TURN, inSubsteps } from './substeps.js';
import { MAX_SPEED, raiseSpeedCap } from './workarounds/speed-cap.js';
import type { PhysicsWorld } from './world.js';

declare module '../../core/runtime/events.js' {
  interface EventDetails {
    jump: { air: boolean };
  }
}

/** Past this many metres from the origin, 32-bit positions are too coarse to simulate. */
const MAX_COORDINATE = 1e6;

/** A body within this fraction of a cap has met it. */
const NEAR_CAP = 0.999;

/** Counts the page's physics steps. A tick would not do to mark a body with, since a restore repeats ticks. */
let reads = 0;

function reportCap({ element }: Body, attribute: string, cap: string): void {
  element.elementRecord.report({ attribute, text: `it has reached the limit of ${cap}, and goes no faster.` });
}

function isInBounds(x: number, y: number, z: number, fallLimit: number): boolean {
  return y >= -fallLimit && Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) < MAX_COORDINATE;
}

export interface StepperState {
  readonly awake: readonly Body[];
  readonly movers: ReadonlyMap<Body, Vector | null>;
  readonly motion: Float32Array;
  readonly coasting: CoastingState;
}

/** Steps one world and its characters, and reads what moved back into the bodies. */
export class Stepper {
  readonly #runtime: Runtime;
  readonly #world: PhysicsWorld;
  readonly #contacts: Contacts;
  readonly #motor: CharacterMotor;
  readonly #motion: MotionTable;
  readonly #coasting: Coasting;
  readonly #sweeps: Sweeps;
  /** The bodies that may move or spin fast in the next step. A zone or a character comes with the place it has left. */
  readonly #movers: Map<Body, Vector | null>;
  readonly #outOfBounds: Body[] = [];
  readonly #jumped: Body[] = [];
  #joints: JointKeeper;
  /** The dynamic bodies that moved in the last step. */
  #awake: Body[];
  #wasAwake: Body[] = [];
  #lastRead = 0;
  #characters: Body[] | null = null;

  constructor(runtime: Runtime, world: PhysicsWorld, contacts: Contacts, state?: StepperState) {
    this.#runtime = runtime;
    this.#world = world;
    this.#contacts = contacts;
    this.#motor = new CharacterMotor(world, contacts);
    this.#motion = new MotionTable(state?.motion);
    this.#coasting = new Coasting(world, contacts, this.#motion, state?.coasting);
    this.#sweeps = new Sweeps(world, contacts);
    this.#movers = new Map(state?.movers);
    this.#joints = new JointKeeper(world, []);
    this.#awake = [...(state?.awake ?? [])];
    if (!state) raiseSpeedCap(world.rapier, world.raw);
  }

  /** Call before a body's pending pose, velocity or impulse is passed to Rapier. */
  notice(body: Body, handles: BodyHandles): void {
    const { kind, sensor } = handles.desc;
    if (kind === 'dynamic' || kind === 'kinematic') this.#movers.set(body, null);
    else if (body.move === 'jump') this.#movers.delete(body);
    else if (sensor && body.move === 'glide' && !this.#movers.has(body))
      this.#movers.set(body, this.#world.rigidOf(handles).translation());
  }

  /** Call when a character is added, removed or changed. */
  invalidateCharacters(): void {
    this.#characters = null;
  }

  step(dt: number, joints: readonly Joint[]): void {
    const [world, motor] = [this.#world, this.#motor];
    this.#characters ??= [...world.bodies].filter(({ handles }) => handles?.desc.kind === 'character').sort(bySerial);
    if (world.resting && !this.#characters.length) return;
    if (joints !== this.#joints.joints) {
      this.#joints = new JointKeeper(world, joints);
      motor.tethers = tethersByCharacter(joints);
    }
    this.#joints.wake();
    for (const body of this.#characters)
      if (body.handles && body.owner.characterSettings)
        motor.prepare(body, body.handles, body.owner.characterSettings(), dt);
    this.#stepWorld(dt, this.#characters);
    this.#readBodies(dt);
    for (const body of this.#characters) {
      if (!body.handles || !body.owner.characterSettings) continue;
      const from = copy(body.node.world.position);
      if (motor.step(body, body.handles, body.owner.characterSettings(), dt)) this.#jumped.push(body);
      const { position } = body.node.world;
      const { x, y, z } = position;
      if (distance(from, position) > extentOf(body.handles.desc).depth) this.#movers.set(body, from);
      if (!isInBounds(x, y, z, this.#runtime.stage.fallLimit)) this.#markOutOfBounds(body);
    }
  }

  report(): void {
    for (const { element, stride } of this.#jumped.splice(0))
      emit(element, 'jump', { air: stride.moves?.airJumped ?? false });
    const { dt } = this.#runtime;
    for (const body of [...this.#movers.keys()]) {
      if (body.handles?.desc.kind !== 'dynamic' || body.velocityChanged) continue;
      const maxSpin = MAX_STEP_TURN / RADIANS_PER_DEGREE / dt;
      if (length(body.velocity) > NEAR_CAP * MAX_SPEED) reportCap(body, 'velocity', `${MAX_SPEED} m/s`);
      if (length(body.spin) > NEAR_CAP * maxSpin) reportCap(body, 'spin', `${Math.round(maxSpin)}° a second`);
    }
    if (!this.#outOfBounds.length) return;
    for (const body of this.#outOfBounds.splice(0).sort(bySerial)) emit(body.element, 'out-of-bounds', null);
  }

  save(): StepperState {
    return {
      awake: [...this.#awake],
      movers: new Map(this.#movers),
      motion: this.#motion.save(),
      coasting: this.#coasting.save(),
    };
  }

  #stepWorld(dt: number, characters: readonly Body[]): void {
    const [world, movers] = [this.#world, this.#movers];
    const spinners: Body[] = [];
    for (const body of movers.keys()) {
      const desc = body.handles?.desc;
      if (desc?.kind !== 'dynamic') continue;
      spinners.push(body);
      if (length(body.velocity) * dt <= extentOf(desc).depth) movers.delete(body);
    }
    if (movers.size) this.#sweeps.begin(movers, dt);
    const moved = (): Body[] => [...movers.keys(), ...characters].sort(bySerial);
    inSubsteps(world, dt, spinners, moved, (part) => {
      this.#joints.holdLimits();
      world.step(part, this.#contacts.queueEvent);
      this.#contacts.collect(world);
    });
    this.#sweeps.end();
    movers.clear();
  }

  #readBodies(dt: number): void {
    const { fallLimit } = this.#runtime.stage;
    const [last, read] = [this.#lastRead, (this.#lastRead = ++reads)];
    let stillAwake = 0;
    const [wasAwake, awake] = [this.#awake, this.#wasAwake];
    [this.#wasAwake, this.#awake] = [wasAwake, awake];
    this.#world.listAwake(awake);
    for (const body of awake) {
      const { handles } = body;
      if (body.awakeAt === last) stillAwake++;
      body.awakeAt = read;
      if (!handles) continue;
      this.#read(body, handles, false, fallLimit);
      if (this.#motion.record(handles, dt)) this.#movers.set(body, null);
    }
    this.#coasting.keepAwake(dt);
    if (stillAwake === wasAwake.length) return;
    for (const body of wasAwake) {
      const { handles } = body;
      if (body.awakeAt === read || handles?.desc.kind !== 'dynamic') continue;
      if (this.#coasting.resume(body, handles, dt)) awake.push(body);
      else this.#read(body, handles, true, fallLimit);
    }
  }

  #read(body: Body, handles: BodyHandles, sleeping: boolean, fallLimit: number): void {
    body.sleeping = sleeping;
    const at = this.#world.read(body, handles);
    if (!at || !isInBounds(at[0], at[1], at[2], fallLimit)) this.#markOutOfBounds(body);
  }

  #markOutOfBounds(body: Body): void {
    body.setVelocity(ZERO, ZERO);
    body.lost = true;
    this.#outOfBounds.push(body);
  }
}
