import { clamp, distance, dot, subtract, type Vector } from '../../../math/vector.js';
import { rightOf, type Route } from '../../paths/route.js';
import { crawlOf } from '../handling.js';
import type { Layout } from '../layout/layout.js';
import type { Vehicle } from '../vehicle.js';

/** Seconds before it would reach another vehicle at which it pulls out. */
const NOTICE = 1.8;
/** The room that it leaves beside another vehicle, as a share of its own width. */
const ELBOW = 0.4;

/** In metres and seconds. Lanes are metres to the right of the path. */
interface Intent {
  readonly progress: number;
  /** The lane that it has been heading for, and the one that it would like. */
  readonly lane: number;
  readonly wanted: number;
  /** The road's; 0 for a path with no edges. */
  readonly width: number;
  readonly top: number;
  readonly braking: number;
}

interface Obstacle {
  /** Metres from bumper to bumper; negative once they are side by side. */
  readonly gap: number;
  readonly lane: number;
  readonly speed: number;
  /** The two touch if their lanes are nearer than this. */
  readonly clearance: number;
}

function laneOf(route: Route, at: number, position: Vector): number {
  return dot(subtract(position, route.positionAt(at)), rightOf(route.directionAt(at)));
}

/** The vehicles beside it, and those ahead that it will soon reach. */
function obstaclesFor(vehicle: Vehicle, { size }: Layout, route: Route, { progress, top }: Intent): Obstacle[] {
  const { position } = vehicle.element.sceneNode.world;
  const obstacles: Obstacle[] = [];
  const sight = 3 * size.z + NOTICE * top;
  const heading = route.directionAt(progress);
  for (const other of vehicle.system.all) {
    const { element, layout } = other;
    if (other === vehicle || !layout || !element.body.handles) continue;
    const there = element.sceneNode.world.position;
    const apart = distance(position, there);
    const lengths = (size.z + layout.size.z) / 2;
    if (apart > sight || dot(subtract(there, position), heading) < -1.5 * lengths) continue;
    const at = route.distanceOf(there, progress + apart / 2, apart + lengths);
    const ahead = route.between(progress, at);
    const speed = dot(element.body.velocity, route.directionAt(at));
    const gap = ahead - lengths;
    if (ahead < -1.25 * lengths || gap > size.z + NOTICE * Math.max(0, top - speed)) continue;
    // One on a bridge overhead is not in the way.
    if (Math.abs(there.y - route.positionAt(at).y) > size.y + layout.size.y) continue;
    obstacles.push({ gap, lane: laneOf(route, at, there), speed, clearance: (size.x + layout.size.x) / 2 });
  }
  return obstacles;
}

/** The free lane that is nearest to the wanted one, and the speed at which it will not run into anything meanwhile. */
export function chooseLane(
  vehicle: Vehicle,
  layout: Layout,
  route: Route,
  intent: Intent,
): { lane: number; pace: number } {
  const { size } = layout;
  const edge = intent.width ? Math.max(0, intent.width / 2 - 0.75 * size.x) : Infinity;
  const wanted = clamp(intent.wanted, -edge, edge);
  const obstacles = obstaclesFor(vehicle, layout, route, intent);
  if (!obstacles.length) return { lane: wanted, pace: intent.top };
  const now = laneOf(route, intent.progress, vehicle.element.sceneNode.world.position);
  const elbow = ELBOW * size.x;
  const isFree = (lane: number): boolean =>
    obstacles.every(
      (other) =>
        Math.abs(lane - other.lane) > other.clearance + elbow / 3 &&
        // It cannot cross a vehicle that is beside it.
        (other.gap > 0 || (lane - other.lane) * (now - other.lane) >= 0),
    );
  const cost = (lane: number): number =>
    Math.abs(lane - wanted) + 0.6 * Math.abs(lane - now) + 0.3 * Math.abs(lane - intent.lane);
  const beside = obstacles.flatMap(({ lane, clearance }) => [lane - clearance - elbow, lane + clearance + elbow]);
  const free = [wanted, ...beside.map((lane) => clamp(lane, -edge, edge))]
    .filter(isFree)
    .sort((a, b) => cost(a) - cost(b) || a - b)
    .at(0);
  let pace = intent.top;
  for (const { gap, lane, speed, clearance } of obstacles) {
    if (gap < -size.z / 2 || Math.abs(lane - now) > clearance) continue;
    const following = Math.max(0, speed) + Math.sqrt(intent.braking * Math.max(0, gap - size.z / 2));
    // With a way round it keeps moving, since a vehicle that stands cannot steer.
    pace = Math.min(
      pace,
      free === undefined
        ? following * (gap < size.z / 4 ? 0.9 : 1)
        : Math.max(following, 2 * crawlOf(vehicle.element, layout)),
    );
  }
  return { lane: free ?? clamp(now, -edge, edge), pace };
}
