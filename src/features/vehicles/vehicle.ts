import { inverse, rotate } from '../../math/rotation.js';
import { RADIANS_PER_DEGREE } from '../../math/trig.js';
import { ZERO, add, clamp, copy, cross, divide, dot, equal } from '../../math/vector.js';
import { normalized, scaled, subtract, vec3, type Vector } from '../../math/vector.js';
import { bodyOf } from '../../physics/bodies/body-link.js';
import type { BodyDesc, BodyHandles } from '../../physics/bodies/body.js';
import { zeroLockedAxes } from '../../physics/rapier/workarounds/locked-axes.js';
import type { PhysicsWorld } from '../../physics/rapier/world.js';
import type { SceneElement } from '../../scene/scene-element.js';
import { BodyElement } from '../bodies/body-element.js';
import { steerRotation } from './drawing/wheel-pose.js';
import { takeControls } from './driving/driver.js';
import { LIGHT, findFootings, type Footing } from './ground.js';
import { crawlOf, fly, roll, type Contact, type Motion } from './handling.js';
import { layoutOf, type Layout } from './layout/layout.js';
import { rightIfOverturned } from './recovery.js';
import { PARKED, RELEASED, type VehicleState } from './state.js';
import type { VehicleBody } from './vehicle-body.js';
import type { VehicleSystem } from './vehicle-system.js';

/** The share of top speed at which each gear ends. */
const GEARS = [0.36, 0.68, 1];
/** Seconds in which the engine covers about two thirds of a change of speed. */
const REV_TIME = 0.12;
/** The share of its speed that it keeps through a prop that it breaks. */
const THROUGH_PROP = 0.9;

/** Simulates one `<vehicle-body>`. Its state is the element's `state` and its body; all that it keeps is derived. */
export class Vehicle {
  readonly element: VehicleBody;
  readonly system: VehicleSystem;
  layout: Layout | null = null;
  /** The state before the last step, which frames interpolate from. */
  previous: VehicleState;
  /** What it began to touch in this step. */
  readonly struck: SceneElement[] = [];
  /** The velocity and spin with which it went into this step. */
  #launch: [Vector, Vector] = [ZERO, ZERO];
  #centreOfMass: [BodyHandles | null, Vector] = [null, ZERO];

  constructor(element: VehicleBody, system: VehicleSystem) {
    this.element = element;
    this.system = system;
    this.previous = element.state;
  }

  /** Gives a rigid body's description the colliders of the bodywork alone. */
  describe(desc: BodyDesc): BodyDesc {
    const { body } = this.element;
    this.layout = layoutOf(this.element);
    body.physics?.steer(body, true);
    return { ...desc, shapes: this.layout.shapes };
  }

  /** Restores a state or, with none, the one that the attributes give. */
  load(state?: VehicleState): void {
    const { element } = this;
    const starts = Object.keys(RELEASED).map((name) => [name, element.elementRecord.properties.start(name)]);
    const last = element.state;
    this.previous = element.state = state ? { ...state } : { ...PARKED, ...(Object.fromEntries(starts) as object) };
    this.#showState(last);
  }

  /** Runs before the physics step. */
  step(dt: number): void {
    const { element, layout } = this;
    const { body, state } = element;
    // A pose, a velocity or an impulse from earlier in this step.
    if (body.velocityChanged || body.pushes.length || body.move !== 'none') body.physics?.catchUp();
    const world = body.physics?.world;
    if (!layout || !world || !body.handles) return;
    const last = (this.previous = { ...state });
    takeControls(element, layout, dt);
    if (rightIfOverturned(this, layout, dt)) return;
    const speed = this.#move(world, body.handles, layout, dt);
    if (speed === undefined) return;
    state.grounded = speed !== null;
    if (!state.handbrake) state.rolled += (speed ?? dot(body.velocity, element.forward)) * dt;
    this.#rev(speed, dt);
    this.#moveWheelTags(layout);
    this.#showState(last);
  }

  /** A fixed prop stops what hits it and breaks only afterwards, so a vehicle gets its speed back. */
  report(): void {
    const broke = (other: SceneElement): boolean =>
      other instanceof BodyElement && other.destroyed && bodyOf(other)?.handles?.desc.kind === 'fixed';
    const { body } = this.element;
    const [velocity, spin] = this.#launch;
    if (this.struck.splice(0).some(broke) && !body.velocityChanged && body.move === 'none')
      body.setVelocity(scaled(velocity, THROUGH_PROP), scaled(spin, 1 / RADIANS_PER_DEGREE));
  }

  /** Returns its speed over the ground, null in the air, or undefined if it sleeps on. */
  #move(world: PhysicsWorld, handles: BodyHandles, layout: Layout, dt: number): number | null | undefined {
    const { element } = this;
    const { body, state } = element;
    const { desc } = handles;
    const { rotation } = body.node.world;
    const toLocal = inverse(rotation);
    const fall = rotate(scaled(world.gravity, desc.gravityScale * dt), toLocal);
    const rigid = world.rigidOf(handles);
    if (this.#centreOfMass[0] !== handles) this.#centreOfMass = [handles, copy(rigid.localCom())];
    const offset = subtract(layout.centre, this.#centreOfMass[1]);
    const spin = rotate(scaled(body.spin, RADIANS_PER_DEGREE), toLocal);
    const motion: Motion = { spin, velocity: add(add(rotate(body.velocity, toLocal), cross(spin, offset)), fall) };
    const ahead = (Math.max(0, -motion.velocity.y) + 0.5 * Math.abs(motion.velocity.z)) * dt;
    const footings = findFootings(world, body, handles, layout, ahead, state.lifts);
    const contacts = footings.map((footing): Contact | null => {
      return footing && { footing, groundVelocity: rotate(this.#velocityOf(world, footing), toLocal), push: vec3() };
    });
    const lifts = layout.wheels.map(({ travel }, i) => clamp(footings[i]?.lift ?? -Infinity, -travel, travel));
    const urged = state.throttle !== 0 && element.speed > 0 && Math.abs(state.brake) < 1;
    const undisturbed = (contact: Contact | null, i: number): boolean =>
      Math.abs(lifts[i] - state.lifts[i]) < layout.wheels[i].travel / 20 &&
      equal(contact?.groundVelocity ?? ZERO, ZERO);
    if (body.sleeping && !urged && state.turn === state.steering && contacts.every(undisturbed)) return undefined;
    state.lifts = lifts;

    const speed = roll(element, layout, motion, contacts, dt);
    const airborne = speed === null;
    if (airborne) {
      subtract(motion.velocity, fall, motion.velocity);
      if (!equal(fall, ZERO)) fly(element, layout, motion, normalized(scaled(fall, -1)), dt);
    }
    // In the air it turns about its real centre of mass, whose velocity stays as it is.
    const velocity = airborne ? copy(body.velocity) : rotate(subtract(motion.velocity, cross(spin, offset)), rotation);
    this.#launch = [zeroLockedAxes(velocity, desc.moves), zeroLockedAxes(rotate(spin, rotation), desc.turns)];
    const wakes = urged || body.sleeping || (!airborne && Math.abs(speed) > crawlOf(element, layout));
    // Rapier spreads gravity over the step. Against springs that act at its start, that makes a parked vehicle creep.
    rigid.setGravityScale(airborne ? desc.gravityScale : 0, false);
    rigid.setLinvel(this.#launch[0], wakes);
    rigid.setAngvel(this.#launch[1], wakes);
    if (wakes) world.markChanged();
    for (const contact of contacts) if (contact?.footing.handles.desc.kind === 'dynamic') this.#press(contact, desc);
    return speed;
  }

  /** Light ground counts as still, since the wheels themselves would shake it. */
  #velocityOf(world: PhysicsWorld, { handles, point }: Footing): Vector {
    const { kind, mass } = handles.desc;
    const moves = kind === 'kinematic' || (kind === 'dynamic' && mass >= LIGHT * this.element.mass);
    return moves ? world.rigidOf(handles).velocityAtPoint(point) : ZERO;
  }

  /** Gives dynamic ground the wheel's reaction. Light ground gets only a weight that it can bear. */
  #press({ footing: { body, handles, point, normal }, push }: Contact, { mass }: BodyDesc): void {
    const reaction = scaled(rotate(push, this.element.sceneNode.world.rotation), -1);
    const own = handles.desc.mass;
    body.push(own >= LIGHT * mass ? scaled(reaction, mass) : scaled(normal, dot(reaction, normal) * own), ZERO, point);
  }

  #rev(speed: number | null, dt: number): void {
    const { state, speed: top } = this.element;
    const share = Math.min(1, Math.abs(speed ?? 0) / (top || Infinity));
    const pedal = Math.abs(state.throttle);
    const geared = (share / (GEARS.find((end) => share <= end) ?? 1)) * (0.75 + 0.25 * pedal);
    const wanted = speed === null || !top ? pedal : Math.max(geared, 0.2 * pedal);
    state.revs += ((wanted - state.revs) * dt) / (dt + REV_TIME);
    if (state.revs < 0.02 && !pedal && wanted < 0.01) state.revs = 0;
  }

  #moveWheelTags({ wheels }: Layout): void {
    const { state, sceneNode } = this.element;
    wheels.forEach((wheel, i) => {
      const { tag, hub } = wheel;
      if (!tag) return;
      const position = divide(vec3(hub.x, hub.y + state.lifts[i], hub.z), sceneNode.world.scale);
      tag.sceneNode.moveBone(
        { ...tag.sceneNode.local, position, rotation: steerRotation(wheel, state.toe) },
        'animated',
      );
    });
  }

  #showState(last: VehicleState): void {
    const { state, elementRecord } = this.element;
    if (state.grounded !== last.grounded) elementRecord.setState('grounded', state.grounded);
    if (state.skidding !== last.skidding) elementRecord.setState('skidding', state.skidding);
  }
}
