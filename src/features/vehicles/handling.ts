// The handling model. It works in accelerations, so mass does not change it, and its springs and rates follow from the
// vehicle's size and from gravity.
import { inverse, rotate } from '../../math/rotation.js';
import { RADIANS_PER_DEGREE, cos } from '../../math/trig.js';
import {
  UP,
  add,
  addScaled,
  clamp,
  copy,
  cross,
  dot,
  flattened,
  length,
  normalized,
  scaled,
} from '../../math/vector.js';
import { set, subtract, vec3, type Vec3, type Vector } from '../../math/vector.js';
import { DEFAULT_BODY_DESC } from '../../physics/bodies/body.js';
import type { Footing } from './ground.js';
import type { Layout, Wheel } from './layout/layout.js';
import type { VehicleBody } from './vehicle-body.js';

/** The share of a spring's travel by which the vehicle's weight presses it. */
const SAG = 0.65;
/** Full lock asks for this share of the grip. The trailing tyres hold more than the leading, so the vehicle never spins. */
const CORNERING = 0.9;
const TRAILING_GRIP = 1.2;
/** The share of the grip that the brakes use. */
export const BRAKING = 0.75;
/** Rolling and engine drag, as a share of the weight. */
const COASTING = 0.2;
const REVERSE_SPEED = 0.4;
/** The share of the acceleration that is lost at top speed. */
const TAPER = 0.55;
/** The handbrake: how much faster it turns, the grip at the rear and at its most, and its drag as a share of the weight. */
const DRIFT = { turn: 2, loose: 0.2, grip: 1.7, drag: 0.35 };
/** Tangents of the angle of a slide: where it counts as a skid, where the rear grips in full again, and its limit. */
const SLIDE = { skid: 0.14, held: 0.5, limit: 1.2 };
/** The share of the load that moves to the outer wheels at the limit of grip. Well under 1, so that it cannot roll over. */
const LEAN = 0.55;
/** Seconds from straight ahead to full lock. */
const STEERING_TIME = 0.16;

/** A vehicle's velocity at its layout's centre and its spin in radians a second, both in its own frame. */
export interface Motion {
  readonly velocity: Vec3;
  readonly spin: Vec3;
}

/** One wheel's contact, in the vehicle's frame. */
export interface Contact {
  readonly footing: Footing;
  readonly groundVelocity: Vector;
  /** The change of velocity that it gave the vehicle in this step. */
  readonly push: Vec3;
}

const [linear, angular, ground, over, normal, arm, moving, heading, side, lever] = Array.from({ length: 10 }, () =>
  vec3(),
);

/** The length of the gravity that acts on it. */
export function gravityOf({ runtime, gravityScale }: VehicleBody): number {
  return length(runtime.stage.gravity) * Math.abs(gravityScale);
}

/** A walking pace for a vehicle of this size: 1.5 m/s for a car. */
export function crawlOf(element: VehicleBody, { size }: Layout): number {
  return 0.25 * Math.sqrt(gravityOf(element) * size.z) || 1;
}

/** One over the radius of the turn at full lock. */
export function tightestTurn(element: VehicleBody, { fullLock }: Layout, speed: number, boost = 1): number {
  return speed
    ? Math.min(fullLock, (boost * CORNERING * element.grip * gravityOf(element)) / (speed * speed))
    : fullLock;
}

function gripOn({ handles }: Footing): number {
  return Math.min(1, handles.desc.friction / DEFAULT_BODY_DESC.friction);
}

/** How much a spring and its damper oppose a velocity within one step. */
function resistanceOf({ travel, damping }: Wheel, gravity: number, dt: number): number {
  const stiffness = gravity / (SAG * travel);
  return stiffness * dt * dt + 2 * damping * Math.sqrt(stiffness) * dt;
}

/** The change of velocity along the ground's normal from a spring and its damper, solved implicitly, and the bump stop. */
function springOf(wheel: Wheel, lift: number, rising: number, gravity: number, dt: number): number {
  const { travel } = wheel;
  const load = gravity * (1 + lift / (SAG * travel));
  const resistance = resistanceOf(wheel, gravity, dt);
  const spring = load > 0 ? (load * dt - resistance * rising) / (1 + resistance) : 0;
  const past = lift - travel;
  const stop = (past > 0 ? Math.min((0.2 * past) / dt, Math.sqrt(gravity * travel)) : past / dt) - rising;
  return Math.max(0, spring, stop);
}

/** What the pedals ask for: an acceleration along the nose, and a deceleration. */
function pedalsOf(element: VehicleBody, speed: number, crawl: number, dt: number): [engine: number, brakes: number] {
  const { state, speed: top, grip } = element;
  const gravity = gravityOf(element);
  const full = BRAKING * grip * gravity;
  const wanted = state.throttle * top * (state.throttle < 0 ? REVERSE_SPEED : 1);
  const pace = Math.abs(speed);
  const brakes = full * Math.abs(state.brake);
  // With no throttle it stops from a crawl, and so stays where it is parked.
  const parking = Math.max(state.handbrake ? DRIFT.drag * gravity : 0, full * clamp(2 - pace / crawl, 0, 1));
  const drag = COASTING * gravity * (1 + (top ? Math.min(8, (pace * pace) / (top * top)) : 8));
  if (!wanted) return [0, Math.max(brakes, parking, drag)];
  if (wanted * speed < 0 && pace > crawl / 2) return [0, Math.max(brakes, full * Math.abs(state.throttle))];
  const lacking = Math.abs(wanted) - speed * Math.sign(wanted);
  if (lacking < 0) return [0, Math.max(brakes, Math.min(drag, -lacking / dt))];
  const power = (element.acceleration ?? gravity) * (1 - TAPER * Math.min(1, pace / top) * Math.min(1, pace / top));
  const engine = clamp(power * (state.handbrake ? 0.7 : 1) * (1 - Math.abs(state.brake)), 0, lacking / dt);
  return [engine * Math.sign(wanted), brakes];
}

/**
 * Advances a vehicle whose wheels may touch the ground. Each wheel bears an equal share of the mass, as if it all sat at
 * the hubs, so each can be solved alone and none is favoured.
 * @param motion - It already includes this step's gravity, and is changed in place.
 * @returns Its speed over the ground, or null if no wheel bears on it.
 */
export function roll(
  element: VehicleBody,
  layout: Layout,
  { velocity, spin }: Motion,
  contacts: readonly (Contact | null)[],
  dt: number,
): number | null {
  const { state, grip } = element;
  const { wheels, centre, size, halfTrack, halfBase, pivot } = layout;
  const gravity = gravityOf(element);
  const crawl = crawlOf(element, layout);
  const toLocal = inverse(element.sceneNode.world.rotation);
  const touching = contacts.filter((contact) => contact !== null);
  copy(velocity, over);
  for (const { groundVelocity } of touching) addScaled(over, groundVelocity, -1 / touching.length, over);
  const speed = over.z;
  const sideways = over.x + spin.y * (pivot - centre.z);
  // The steered wheels follow a slide, as a driver's countersteer does, so steering sets the rate of turn even in a drift.
  const following = clamp(speed / crawl - 1, 0, 1);
  const slide = following && (following * sideways) / speed;
  const drifting = state.handbrake && speed > crawl;
  const deeper = state.turn * slide > 0 ? clamp((SLIDE.limit - Math.abs(slide)) / (SLIDE.limit - 0.3), 0, 1) : 1;
  const curvature = -state.turn * deeper * tightestTurn(element, layout, speed, drifting ? DRIFT.turn : 1);
  // In a turn the nose is always one step ahead of the velocity, which is not a slide.
  const countersteer = slide + following * curvature * speed * dt;
  const driven = wheels.filter(({ drives }) => drives).length / wheels.length;
  // A trailer has no engine to hold it back.
  const [engine, brakes] = driven ? pedalsOf(element, speed, crawl, dt) : [0, BRAKING * grip * gravity * state.brake];
  const [across, along] = [Math.max(halfTrack, size.z / 8), Math.max(halfBase, size.z / 8)];
  for (const sum of [linear, angular, ground]) set(sum, 0, 0, 0);
  let grounded = false;
  let scrub = 0;
  wheels.forEach((wheel, i) => {
    const contact = contacts[i];
    if (!contact) return;
    const { footing, groundVelocity, push } = contact;
    rotate(footing.normal, toLocal, normal);
    set(arm, wheel.hub.x - centre.x, 0, wheel.hub.z - centre.z);
    subtract(add(velocity, cross(spin, arm, moving), moving), groundVelocity, moving);
    const spring = springOf(wheel, footing.lift, dot(moving, normal), gravity, dt);
    if (!spring && footing.lift < -wheel.travel) return;
    grounded = true;
    add(ground, normal, ground);
    const lock = (countersteer + curvature * (wheel.hub.z - pivot)) / Math.max(0.3, 1 - curvature * arm.x);
    normalized(flattened(set(heading, wheel.steers ? clamp(lock, -4, 4) : 0, 0, 1), normal, heading), heading);
    cross(normal, heading, side);
    const surface = gripOn(footing);
    const trailing = wheel.rear === speed >= 0;
    const loose = wheel.rear ? Math.min(DRIFT.grip, DRIFT.loose + Math.abs(countersteer) / SLIDE.held) : DRIFT.grip;
    const axle = drifting ? loose : trailing ? TRAILING_GRIP : 1;
    const powered = wheel.drives && driven < 1 && engine ? 0.9 : 1;
    // Half of the grip does not depend on the load, so that a crest or a bump does not take it all.
    const bearing = (gravity * dt + Math.min(spring, 2 * gravity * dt)) / 2;
    const hold = grip * surface * bearing * powered * axle;
    const slipping = dot(moving, side);
    const lateral = clamp(-slipping, -hold, hold);
    scrub = Math.max(scrub, Math.abs(slipping + lateral));
    const traction = wheel.drives ? (engine * dt * Math.sqrt(surface)) / driven : 0;
    const stopping = brakes * dt * surface;
    const forward = traction + clamp(-dot(moving, heading) - traction, -stopping, stopping);
    addScaled(scaled(side, lateral, push), heading, forward, push);
    // Tyre forces make it lean, but never enough to lift a wheel. The springs resist that within the step too.
    const lean = LEAN / (1 + resistanceOf(wheel, gravity, dt));
    angular.x -= lean * halfBase * clamp(push.z / grip, -gravity * dt, gravity * dt);
    angular.z += lean * halfTrack * clamp(push.x / grip, -gravity * dt, gravity * dt);
    addScaled(push, normal, spring, push);
    add(angular, cross(arm, push, lever), angular);
    add(linear, scaled(push, 1 / wheels.length, push), linear);
  });
  state.turn += clamp(state.steering - state.turn, -dt / STEERING_TIME, dt / STEERING_TIME);
  const shown = Math.max(tightestTurn(element, layout, speed), 0.4 * layout.fullLock);
  state.toe = clamp(slide - state.turn * shown * layout.wheelbase, -1, 1);
  const locked = speed > 4 * crawl && (state.handbrake || brakes > 0.9 * BRAKING * grip * gravity);
  state.skidding =
    grounded && (locked || scrub > Math.max(crawl, SLIDE.skid * speed) || Math.abs(countersteer) > SLIDE.skid);
  if (!(grounded as boolean)) return null;
  add(velocity, linear, velocity);
  scaled(angular, 1 / wheels.length, angular);
  spin.x += angular.x / (along * along);
  spin.y += angular.y / (along * along + across * across);
  spin.z += angular.z / (across * across);
  // Wheels in one line cannot keep it upright, so a motorbike is balanced.
  const rate = 3 * Math.sqrt(gravity / size.z);
  const tilt = cross(UP, normalized(ground));
  if (halfTrack < across) spin.z = settle(spin.z, tilt.z, 2 * rate, dt);
  if (halfBase < along) spin.x = settle(spin.x, tilt.x, 2 * rate, dt);
  return speed;
}

/** The spin after a step of a critically damped spring that turns it by `error` radians. */
function settle(spin: number, error: number, rate: number, dt: number): number {
  return (spin + rate * rate * error * dt) / (1 + 2 * rate * dt + rate * rate * dt * dt);
}

/** In the air it turns its wheels toward the ground. `up` is in its own frame. */
export function fly(element: VehicleBody, { size }: Layout, { spin }: Motion, up: Vector, dt: number): void {
  // Once it is further over than this, it has crashed.
  if (up.y < cos(80)) return;
  const rate = 2 * Math.sqrt(gravityOf(element) / size.z);
  const tilt = cross(UP, up);
  const steered = -element.state.turn * 15 * RADIANS_PER_DEGREE * rate * 0.5;
  set(
    spin,
    settle(spin.x, tilt.x, rate, dt),
    steered + settle(spin.y - steered, 0, rate, dt),
    settle(spin.z, tilt.z, rate, dt),
  );
}
