import { distance, frozen, vec3, type Vector } from '../../../math/vector.js';
import type { Graph } from './graph.js';
import { PathMap, type Link, type Waypoint } from './path-map.js';
import { gapBetween, heightAt, nearestIn, trace, type Place, type Polygon } from './polygon.js';

/** Metres within which an actor tries a straight line before it asks a map. */
const NEAR = 10;
/** Goals in one square of this many metres share a map, so that a moving target does not need one in every step. */
const GOAL_GRID = 1;
/** Metres that a path may lie above or below the ground between two of its points. */
const PATH_ERROR = 0.25;
/** The steps for which an unused map is kept. */
const KEPT_STEPS = 30;

/** Where an actor can get to, for a goal. */
export interface Destination {
  readonly place: Place;
  /** False if the goal is off the mesh or on a part that cannot be reached. The place is then the nearest to it. */
  readonly whole: boolean;
}

/** Results by key. Each is dropped once it has not been asked for since the sweep before last. */
class Recent<T> {
  #fresh = new Map<string, T>();
  #old = new Map<string, T>();

  get(key: string, make: () => T): T {
    let value = this.#fresh.get(key);
    if (value === undefined) this.#fresh.set(key, (value = this.#old.get(key) ?? make()));
    return value;
  }

  sweep(): void {
    this.#old = this.#fresh;
    this.#fresh = new Map();
  }
}

const snapped = (value: number, grid: number): number => (Math.floor(value / grid) + 0.5) * grid;

/** Keeps the points of a line that it needs to stay within `PATH_ERROR` of their heights. It leaves out the first. */
function thinned(points: readonly Vector[]): Vector[] {
  const [first, last] = [points[0], points[points.length - 1]];
  const slope = (last.y - first.y) / (gapBetween(first, last) || 1);
  const errors = points.slice(1, -1).map((point) => Math.abs(first.y + slope * gapBetween(first, point) - point.y));
  const worst = Math.max(PATH_ERROR, ...errors);
  const at = errors.indexOf(worst) + 1;
  return at ? [...thinned(points.slice(0, at + 1)), ...thinned(points.slice(at))] : [last];
}

/** Finds ways over one state of a graph. Its caches never change an answer. */
export class Routes {
  readonly graph: Graph;
  readonly links: readonly Link[];
  readonly #landings = new Map<Polygon, Link[]>();
  /** Each polygon's place in the graph's order, and the island that it belongs to. */
  readonly #facts = new Map<Polygon, { readonly id: number; readonly island: number }>();
  readonly #islands: Polygon[][] = [];
  readonly #reachable = new Map<number, Set<number>>();
  readonly #maps = new Recent<PathMap>();
  readonly #nearest = new Recent<Polygon>();
  /** The last goal and its place. The actors of a crowd ask for the same one in turn. */
  #lastGoal: { readonly point: Vector; readonly place: Place | null } | null = null;
  #lastMap: { readonly goal: Place; readonly map: PathMap } | null = null;
  #steps = 0;

  constructor(graph: Graph, links: readonly Link[]) {
    this.graph = graph;
    this.links = links;
    for (const link of links)
      this.#landings.set(link.to.polygon, [...(this.#landings.get(link.to.polygon) ?? []), link]);
    for (const first of graph.polygons) {
      if (this.#facts.has(first)) continue;
      const members = new Set([first]);
      for (const polygon of members) {
        this.#facts.set(polygon, { id: this.#facts.size, island: this.#islands.length });
        for (const { to } of polygon.edges) if (to) members.add(to);
      }
      this.#islands.push([...members]);
    }
  }

  /** Call in each step, so that maps which nobody asks for are freed. */
  age(): void {
    if (++this.#steps % KEPT_STEPS) return;
    this.#maps.sweep();
    this.#nearest.sweep();
  }

  /** @param slack - Metres beside the mesh within which a goal counts as reached, beyond the mesh's own clearance. */
  destinationOf(from: Place, goal: Vector, slack: number): Destination {
    const last = this.#lastGoal;
    const known = last && last.point.x === goal.x && last.point.y === goal.y && last.point.z === goal.z;
    const under = known ? last.place : this.graph.locate(goal);
    if (!known) this.#lastGoal = { point: frozen(goal), place: under };
    const { radius, cellSize, height } = this.graph.settings;
    const connected = under && this.#reachableFrom(from.polygon).has(this.#islandOf(under.polygon));
    const place = connected ? under : nearestIn(this.#nearestReachable(from.polygon, goal), goal);
    // In a corner, the clearance from two walls adds up.
    const beside = gapBetween(place, goal) <= slack + (radius + cellSize) * Math.SQRT2;
    const below = goal.y - place.y;
    return {
      place,
      whole: beside && below > -height / 2 - slack && (Boolean(connected) || below < height / 2 + slack),
    };
  }

  /** The first point to head for, on the way to a place that can be reached. */
  waypointTo(from: Place, goal: Place): Waypoint | null {
    const direct = gapBetween(from, goal) < NEAR && this.#isClear(from, goal);
    const { x, y, z, polygon } = goal;
    return direct ? { x, y, z, polygon, left: 0, next: null, jumps: false } : this.#mapTo(goal).waypointFrom(from);
  }

  /** The points of the shortest way between two points, or null if there is no whole way. */
  pathBetween(start: Vector, goal: Vector, slack: number): Vector[] | null {
    const from = this.graph.locate(start);
    const { place, whole } = from ? this.destinationOf(from, goal, slack) : { place: null, whole: false };
    const first = from && place && whole ? new PathMap(place, this.#landings).waypointFrom(from) : null;
    return from && first && this.pointsFrom(from, first);
  }

  /** The points from a place by a waypoint to its goal, with more between them where the ground rises or falls. */
  pointsFrom(from: Place, first: Waypoint): Vector[] {
    const points: Vector[] = [from];
    let at: Place & { jumps?: boolean } = from;
    for (let next: Waypoint | null = first; next; at = next, next = next.next) {
      const line: Vector[] = [at];
      if (!at.jumps) trace(at, at.polygon, next.x, next.z, (place) => line.push(place));
      if (distance(at, next) > 1e-6) points.push(...thinned([...line, next]));
    }
    return points.map(frozen);
  }

  #isClear(from: Place, to: Place): boolean {
    const { wall, polygon } = trace(from, from.polygon, to.x, to.z);
    return !wall && Math.abs(heightAt(polygon, to.x, to.z) - to.y) < this.graph.settings.height / 2;
  }

  #mapTo(goal: Place): PathMap {
    if (this.#lastMap?.goal === goal) return this.#lastMap.map;
    const middle = vec3(snapped(goal.x, GOAL_GRID), 0, snapped(goal.z, GOAL_GRID));
    const key = `${this.#facts.get(goal.polygon)?.id} ${middle.x} ${middle.z}`;
    const map = this.#maps.get(key, () => new PathMap(nearestIn(goal.polygon, middle), this.#landings));
    this.#lastMap = { goal, map };
    return map;
  }

  #islandOf(polygon: Polygon): number {
    return this.#facts.get(polygon)?.island ?? 0;
  }

  /** A polygon's own island, and those that links lead to. */
  #reachableFrom(polygon: Polygon): ReadonlySet<number> {
    const start = this.#islandOf(polygon);
    let islands = this.#reachable.get(start);
    if (islands) return islands;
    this.#reachable.set(start, (islands = new Set([start])));
    for (const island of islands)
      for (const { from, to } of this.links)
        if (this.#islandOf(from.polygon) === island) islands.add(this.#islandOf(to.polygon));
    return islands;
  }

  #nearestReachable(start: Polygon, goal: Vector): Polygon {
    const grid = GOAL_GRID / 4;
    const point = vec3(snapped(goal.x, grid), snapped(goal.y, grid), snapped(goal.z, grid));
    return this.#nearest.get(`${this.#islandOf(start)} ${point.x} ${point.y} ${point.z}`, () => {
      let [best, least] = [start, Infinity];
      for (const island of this.#reachableFrom(start))
        for (const polygon of this.#islands[island]) {
          const { box } = polygon;
          if (Math.max(box[0] - point.x, box[1] - point.z, point.x - box[2], point.z - box[3]) >= least) continue;
          const gap = distance(nearestIn(polygon, point), point);
          if (gap < least) [best, least] = [polygon, gap];
        }
      return best;
    });
  }
}
