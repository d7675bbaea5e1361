import { rotate } from '../../../math/rotation.js';
import { FORWARD, RIGHT, clamp, dot, length, type Vector } from '../../../math/vector.js';
import { crawlOf, gravityOf, tightestTurn } from '../handling.js';
import type { Layout } from '../layout/layout.js';
import { RELEASED, type Controls } from '../state.js';
import type { VehicleBody } from '../vehicle-body.js';

/** Seconds of getting nowhere after which it backs up, and seconds for which it does. */
const PATIENCE = 0.9;
const BACKING = 1.3;
/** Seconds ahead that it aims. */
const FORESIGHT = 0.42;
/** A goal that stays beside it is inside its turning circle. That time counts this much. */
const CIRCLING = 0.2;

/** Metres ahead of a vehicle of the point that it steers to reach. */
export function lookAheadOf({ size }: Layout, speed: number): number {
  return Math.max(1.3 * size.z, FORESIGHT * Math.abs(speed));
}

/** Works the controls to drive at a velocity. It steers along the arc to a point in that direction: pure pursuit. */
export function autopilot(element: VehicleBody, layout: Layout, wanted: Vector, dt: number): Controls {
  const { state, body, sceneNode } = element;
  const forward = rotate(FORWARD, sceneNode.world.rotation);
  const [ahead, aside] = [dot(wanted, forward), -dot(wanted, rotate(RIGHT, sceneNode.world.rotation))];
  const level = Math.sqrt(ahead * ahead + aside * aside);
  if (!level || !element.speed) {
    state.stuck = 0;
    return { ...RELEASED, brake: 1 };
  }
  const speed = dot(body.velocity, forward);
  const crawl = crawlOf(element, layout);
  const side = aside < 0 ? -1 : 1;
  if (state.stuck < 0) {
    state.stuck = Math.min(0, state.stuck + dt);
    const throttle = -Math.min(1, (8 * crawl) / element.speed);
    const steering = ahead < 0 ? -side : clamp((-3 * aside) / level, -1, 1);
    return { ...RELEASED, throttle: speed > crawl ? -1 : throttle, steering };
  }
  const curvature = (2 * (ahead > 0 ? aside / level : side)) / lookAheadOf(layout, speed);
  const cornering = Math.sqrt((0.85 * element.grip * gravityOf(element)) / (Math.abs(curvature) || Number.MIN_VALUE));
  const pace = Math.min(length(wanted), element.speed, ahead > level / 2 ? cornering : 4 * crawl);
  const blocked = Math.abs(speed) < Math.min(crawl, pace) / 3;
  state.stuck = blocked ? state.stuck + dt : ahead < level / 2 ? state.stuck + CIRCLING * dt : 0;
  if (state.stuck > PATIENCE) state.stuck = -BACKING;
  const brake = clamp((speed - pace) / crawl - 0.1, 0, 0.85);
  return {
    throttle: brake ? 0 : pace / element.speed,
    steering: clamp(curvature / (tightestTurn(element, layout, speed) || 1), -1, 1),
    brake,
    handbrake: false,
  };
}
