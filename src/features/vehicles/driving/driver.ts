import { InputSystem } from '../../../input/input-system.js';
import { clamp, dot, type Point } from '../../../math/vector.js';
import type { Layout } from '../layout/layout.js';
import { RELEASED, type Controls } from '../state.js';
import type { VehicleBody } from '../vehicle-body.js';
import { autopilot } from './autopilot.js';

/** A stick that is pulled back by less than this share of its push sideways only steers. */
const SIDEWAYS = 0.45;

/** In a side view, left and right are the pedals. */
function stickOf(element: VehicleBody, stick: Point): Point {
  const plane = element.planar ? element.ownPlane : null;
  if (plane?.kind !== 'backdrop') return stick;
  const facesRight = dot(element.right, plane.normal) > 0;
  return { x: 0, y: facesRight ? stick.x : -stick.x };
}

function controlsOf(element: VehicleBody, player: number): Controls {
  const input = element.runtime.system(InputSystem);
  const { x, y } = stickOf(element, input.state('move', player));
  // An axis is at most 1 long, but two keys must give full throttle and full lock.
  const stretch = x || y ? Math.sqrt(x * x + y * y) / Math.max(Math.abs(x), Math.abs(y)) : 0;
  const [throttle, brake] = [input.state('throttle', player), input.state('brake', player)];
  const pushed = y < 0 && -y < SIDEWAYS * Math.abs(x) ? 0 : y * stretch;
  const both = throttle.down && brake.down;
  return {
    throttle: clamp(both ? throttle.x : throttle.down || brake.down ? throttle.x - brake.x : pushed, -1, 1),
    steering: clamp(x * stretch, -1, 1),
    brake: both ? clamp(brake.x, 0, 1) : 0,
    handbrake: input.state('jump', player).down,
  };
}

/** Sets the controls from the vehicle's player, or from the velocity that a brain or `move()` asks for. */
export function takeControls(element: VehicleBody, layout: Layout, dt: number): void {
  const { body, state } = element;
  const controls =
    body.player === null ? body.drive && autopilot(element, layout, body.drive, dt) : controlsOf(element, body.player);
  if (controls || state.driven) Object.assign(state, controls ?? RELEASED);
  state.driven = controls !== null;
}
