import { distance } from '../../../math/vector.js';
import { EPSILON, gapBetween, nearestOn, placeAt, polygonsAt, sideOf } from './polygon.js';
import type { Edge, Place, Polygon, Vertex } from './polygon.js';
import { PriorityQueue } from './queue.js';

/** Metres by which two lengths must differ to count as different. */
const TIE = 1e-6;
/** Metres that a jump costs beyond its length, so that an actor walks where that is as short. */
const JUMP_COST = 1;
/** Ends a search over polygons from a damaged save, which may not be convex. */
const MAX_EVENTS = 5e6;

/** A jump or a drop between two places. */
export interface Link {
  readonly from: Place;
  readonly to: Place;
}

/** A point where a shortest path bends, or jumps, or ends. */
export interface Waypoint extends Place {
  /** Metres from here to the goal. */
  readonly left: number;
  /** Null at the goal. */
  readonly next: Waypoint | null;
  /** True if the way to `next` is a link. */
  readonly jumps: boolean;
}

/** The part of a polygon that sees a waypoint: all of it, or the wedge through a stretch of one edge. */
interface View {
  /** No way through this view is shorter. */
  readonly key: number;
  readonly polygon: Polygon;
  readonly waypoint: Waypoint;
  readonly through: Edge | null;
  readonly a: Readonly<{ x: number; z: number }>;
  readonly b: Readonly<{ x: number; z: number }>;
  /** For a view from a corner or a link: which. */
  readonly origin: Vertex | Link | null;
}

function sees({ through, waypoint, a, b }: View, x: number, z: number): boolean {
  return !through || (sideOf(waypoint, a, x, z) >= -EPSILON && sideOf(waypoint, b, x, z) <= EPSILON);
}

/**
 * The shortest way to one goal from everywhere: a continuous Dijkstra search, pruned as in Xin and Wang's improvement of
 * Chen and Han's algorithm. A crowd with one goal shares one map, and no actor keeps a path. It grows only as far as it
 * is asked, and gives the same answers however far it has grown.
 */
export class PathMap {
  readonly #landings: ReadonlyMap<Polygon, readonly Link[]>;
  readonly #queue = new PriorityQueue<View>();
  readonly #views = new Map<Polygon, View[]>();
  /** The shortest known way from each vertex and link, in metres. */
  readonly #lengths = new Map<Vertex | Link, number>();
  readonly #done = new Set<Vertex | Link>();
  #events = 0;

  /** @param landings - The links that end in each polygon. */
  constructor(goal: Place, landings: ReadonlyMap<Polygon, readonly Link[]>) {
    this.#landings = landings;
    this.#addWaypoint({ ...goal, left: 0, next: null, jumps: false }, null);
  }

  /** The first point to head for from a place, or null if there is no way. */
  waypointFrom(from: Place): Waypoint | null {
    let best: Waypoint | null = null;
    let least = Infinity;
    let views = this.#views.get(from.polygon);
    if (!views) this.#views.set(from.polygon, (views = []));
    for (let seen = 0; ;) {
      for (; seen < views.length; seen++) {
        const view = views[seen];
        const length = view.waypoint.left + gapBetween(view.waypoint, from);
        if (length > least - TIE || !sees(view, from.x, from.z)) continue;
        least = length;
        best = view.waypoint;
      }
      const view = this.#queue.least <= least && this.#events++ < MAX_EVENTS ? this.#queue.pop() : undefined;
      if (!view) return best;
      if (!view.through) this.#spread(view);
      else if (!this.#isBeaten(view.waypoint, view.through, view.a, view.b)) this.#enter(view);
    }
  }

  #addWaypoint(waypoint: Waypoint, origin: View['origin']): void {
    const { left: key, polygon } = waypoint;
    this.#queue.push({ key, polygon, waypoint, through: null, a: waypoint, b: waypoint, origin });
  }

  /** Looks out from a waypoint, into each polygon that it touches. */
  #spread(view: View): void {
    if (view.origin && this.#done.has(view.origin)) return;
    if (view.origin) this.#done.add(view.origin);
    const { x, z } = view.waypoint;
    for (const polygon of polygonsAt(view.polygon, view.waypoint)) {
      // Each tile has its own vertex for a corner on a border.
      for (const { a } of polygon.edges) if (a.x === x && a.z === z) this.#done.add(a);
      this.#enter({ ...view, polygon });
    }
  }

  #enter(view: View): void {
    const { polygon, waypoint } = view;
    if (!this.#views.get(polygon)?.push(view)) this.#views.set(polygon, [view]);
    for (const { a } of polygon.edges) {
      const left = waypoint.left + gapBetween(waypoint, a);
      if (sees(view, a.x, a.z) && this.#shortens(a, left) && a.corner)
        this.#addWaypoint({ ...placeAt(polygon, a.x, a.z), left, next: waypoint, jumps: false }, a);
    }
    for (const link of this.#landings.get(polygon) ?? []) {
      const { from, to } = link;
      const landing = { ...to, left: waypoint.left + gapBetween(waypoint, to), next: waypoint, jumps: false };
      const left = landing.left + distance(from, to) + JUMP_COST;
      if (sees(view, to.x, to.z) && this.#shortens(link, left))
        this.#addWaypoint({ ...from, left, next: landing, jumps: true }, link);
    }
    for (const edge of polygon.edges)
      if (edge.to && sideOf(edge.a, edge.b, waypoint.x, waypoint.z) > EPSILON) this.#lookThrough(view, edge, edge.to);
  }

  #shortens(from: Vertex | Link, length: number): boolean {
    if (length > (this.#lengths.get(from) ?? Infinity) - TIE) return false;
    this.#lengths.set(from, length);
    return true;
  }

  /** Queues the view into the next polygon, through the part of an edge that `view` sees. */
  #lookThrough(view: View, through: Edge, polygon: Polygon): void {
    const { waypoint } = view;
    const { a: start, b: end } = through;
    let [from, to] = [0, 1];
    for (let side = view.through ? 1 : -3; side >= -1; side -= 2) {
      const limit = side > 0 ? view.a : view.b;
      const atStart = side * sideOf(waypoint, limit, start.x, start.z);
      const atEnd = side * sideOf(waypoint, limit, end.x, end.z);
      if (atStart < 0 && atEnd < 0) return;
      if (atStart < 0) from = Math.max(from, atStart / (atStart - atEnd));
      else if (atEnd < 0) to = Math.min(to, atStart / (atStart - atEnd));
    }
    if (to - from < EPSILON) return;
    const a = from ? { x: start.x + (end.x - start.x) * from, z: start.z + (end.z - start.z) * from } : start;
    const b = to < 1 ? { x: start.x + (end.x - start.x) * to, z: start.z + (end.z - start.z) * to } : end;
    if (this.#isBeaten(waypoint, through, a, b)) return;
    const key = waypoint.left + gapBetween(waypoint, nearestOn(a, b, waypoint.x, waypoint.z));
    this.#queue.push({ key, polygon, waypoint, through, a, b, origin: null });
  }

  /** Whether all of a stretch of an edge has a shorter way, by one of the edge's ends, than by the waypoint. */
  #isBeaten(waypoint: Waypoint, edge: Edge, a: View['a'], b: View['b']): boolean {
    const left = waypoint.left - 2 * TIE;
    return (
      (this.#lengths.get(edge.a) ?? Infinity) + gapBetween(edge.a, b) < left + gapBetween(waypoint, b) ||
      (this.#lengths.get(edge.b) ?? Infinity) + gapBetween(edge.b, a) < left + gapBetween(waypoint, a)
    );
  }
}
