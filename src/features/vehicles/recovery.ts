import { formatValue } from '../../core/diagnostics/problems.js';
import { describeMissing, resolve } from '../../core/elements/references.js';
import { eulerFacing, fromEuler } from '../../math/rotation.js';
import { UP, ZERO, addScaled, distance, dot, flattened, length, normalized, type Vector } from '../../math/vector.js';
import type { Route } from '../paths/route.js';
import { ScenePath } from '../paths/scene-path.js';
import { crawlOf } from './handling.js';
import type { Layout } from './layout/layout.js';
import type { Vehicle } from './vehicle.js';

/** Seconds that a vehicle with a driver lies on its side or its roof. */
const OVERTURNED_TIME = 1.5;
/** How many places along a path are tried for one that no other vehicle is in. */
const PLACES = 12;

function put({ element }: Vehicle, position: Vector, nose: Vector): void {
  const { body, sceneNode, state } = element;
  sceneNode.setWorld(position, fromEuler(eulerFacing(nose)), 'placed');
  body.setVelocity(ZERO, ZERO);
  state.overturned = state.stuck = 0;
}

/** Puts a vehicle on a route, facing along it, at the first free place from `metres` on. */
export function putOnRoute(vehicle: Vehicle, { size, ride }: Layout, route: Route, metres: number, offset = 0): void {
  const others = [...vehicle.system.all].filter((other) => other !== vehicle && other.element.body.handles);
  const placeAt = (at: number): Vector => addScaled(route.positionAt(at, offset), UP, ride + size.z / 10);
  const isFree = (at: number): boolean =>
    others.every(
      ({ element, layout }) =>
        distance(element.sceneNode.world.position, placeAt(at)) > 0.55 * (size.z + (layout?.size.z ?? 0)),
    );
  const at = Array.from({ length: PLACES }, (_, i) => metres + i * size.z).find(isFree) ?? metres;
  put(vehicle, placeAt(at), route.directionAt(at));
}

export function recover(vehicle: Vehicle, given: unknown): void {
  const { element, layout } = vehicle;
  if (!layout) return;
  const path = typeof given === 'string' ? resolve(element, given) : given;
  if (path instanceof ScenePath && path.route)
    return putOnRoute(vehicle, layout, path.route, path.route.distanceOf(element.sceneNode.world.position));
  if (given !== null) {
    const cause =
      typeof given === 'string' && !path ? describeMissing(element, given) : 'expected a <scene-path> with points.';
    const named = given instanceof Element ? `<${given.localName}>` : formatValue(given);
    element.elementRecord.report({ text: `recover(${named}): ${cause}` });
  }
  const { forward, up } = element;
  const nose = flattened(forward, UP);
  // Its centre stays where it is, lifted clear of what it lay on.
  const { centre, ride, size } = layout;
  const position = addScaled(element.sceneNode.world.position, up, centre.y);
  put(
    vehicle,
    addScaled(position, UP, ride + (up.y > 0.9 ? 0.1 : 0.3) * size.y),
    length(nose) > 0.1 ? nose : flattened(up, UP),
  );
}

/** Recovers a vehicle that has a driver and has come to rest with its wheels off the ground. Returns true if it did. */
export function rightIfOverturned(vehicle: Vehicle, layout: Layout, dt: number): boolean {
  const { element } = vehicle;
  const { state, body, runtime } = element;
  const lies =
    state.driven &&
    length(body.velocity) < 2 * crawlOf(element, layout) &&
    dot(element.up, normalized(runtime.stage.gravity)) * Math.sign(element.gravityScale) > -0.5 &&
    !state.lifts.every((lift, i) => lift > -(layout.wheels.at(i)?.travel ?? 0)) &&
    runtime.stage.gravity.y * element.gravityScale < 0;
  state.overturned = lies ? state.overturned + dt : 0;
  if (state.overturned < OVERTURNED_TIME) return false;
  recover(vehicle, null);
  return true;
}
