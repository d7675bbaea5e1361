import { cross, distance, dot, lerp, normalized, subtract, type Vector } from '../../../math/vector.js';
import type { Budget } from './budget.js';
import { edgeKey, type Corner, type Edge, type Polygon } from './polygon.js';
import type { Surface } from './surface.js';

/** The face that a cut leaves. Its edges run counter-clockwise around the solid area, and are unordered. */
export interface Cap {
  readonly normal: Vector;
  readonly edges: readonly Edge[];
}

/** What is left of a surface after some cuts. Caps stay outlines until the last cut, so rounding never opens a gap. */
export interface Cell extends Surface {
  readonly caps: readonly Cap[];
}

/** The budget cost of creating a corner, in steps. Testing a polygon against a plane is one step. */
const CORNER_COST = 40;

/** Cuts away what is in front of one plane. */
class Cut {
  readonly #normal: Vector;
  readonly #offset: number;
  readonly #budget: Budget;
  readonly #crossings = new Map<number, Corner>();
  /** The outline of the new cap. */
  readonly #rim: Edge[] = [];
  #nextId = 0;

  constructor(point: Vector, normal: Vector, budget: Budget) {
    this.#normal = normal;
    this.#offset = dot(point, normal);
    this.#budget = budget;
  }

  apply(cell: Cell): Cell {
    this.#nextId = cell.corners;
    this.#budget.spend(cell.polygons.length);
    const polygons: Polygon[] = [];
    for (const polygon of cell.polygons) {
      let kept = 0;
      for (const corner of polygon.corners) if (this.#keeps(corner)) kept++;
      if (kept) polygons.push(kept === polygon.corners.length ? polygon : this.#clipPolygon(polygon));
    }
    const caps = cell.caps.map((cap) => this.#clipCap(cap));
    caps.push({ normal: this.#normal, edges: this.#rim });
    return { polygons, caps: caps.filter(({ edges }) => edges.length), corners: this.#nextId };
  }

  #heightOf({ x, y, z }: Corner): number {
    const normal = this.#normal;
    return x * normal.x + y * normal.y + z * normal.z - this.#offset;
  }

  /** There is no tolerance, so all the faces that share a corner agree on which side it is. */
  #keeps(corner: Corner): boolean {
    return this.#heightOf(corner) <= 0;
  }

  #crossing(kept: Corner, lost: Corner): Corner {
    const key = edgeKey(kept, lost);
    let corner = this.#crossings.get(key);
    if (corner) return corner;
    this.#budget.spend(CORNER_COST);
    const height = this.#heightOf(kept);
    const { x, y, z } = lerp(kept, lost, height / (height - this.#heightOf(lost)));
    this.#crossings.set(key, (corner = { x, y, z, id: this.#nextId++ }));
    return corner;
  }

  #clipPolygon(polygon: Polygon): Polygon {
    const corners: Corner[] = [];
    const exits: Corner[] = [];
    const entries: Corner[] = [];
    let from = polygon.corners[polygon.corners.length - 1];
    for (const to of polygon.corners) {
      const keepsTo = this.#keeps(to);
      if (keepsTo !== this.#keeps(from)) {
        const crossing = keepsTo ? this.#crossing(to, from) : this.#crossing(from, to);
        (keepsTo ? entries : exits).push(crossing);
        corners.push(crossing);
      }
      if (keepsTo) corners.push(to);
      from = to;
    }
    const { mesh, start, solid } = polygon;
    if (solid) exits.forEach((exit, i) => this.#rim.push([entries[i], exit]));
    return { corners, mesh, start, solid };
  }

  #clipCap({ normal, edges: all }: Cap): Cap {
    this.#budget.spend(all.length);
    const edges: Edge[] = [];
    const exits: Corner[] = [];
    const entries: Corner[] = [];
    for (const edge of all) {
      const { 0: from, 1: to } = edge;
      if (this.#keeps(from) && this.#keeps(to)) edges.push(edge);
      else if (this.#keeps(from)) {
        exits.push(this.#crossing(from, to));
        edges.push([from, exits[exits.length - 1]]);
      } else if (this.#keeps(to)) {
        entries.push(this.#crossing(to, from));
        edges.push([entries[entries.length - 1], to]);
      }
    }
    // A closed outline enters as often as it exits. Pairing them in order along the cut closes it again.
    const along = cross(normal, this.#normal);
    for (const crossings of [exits, entries]) crossings.sort((a, b) => dot(a, along) - dot(b, along));
    exits.forEach((exit, i) => {
      edges.push([exit, entries[i]]);
      this.#rim.push([entries[i], exit]);
    });
    return { normal, edges };
  }
}

/** The greatest distance from a point to any corner of the cell's polygons or caps. */
function radiusOf({ polygons, caps }: Cell, point: Vector): number {
  let reach = 0;
  for (const { corners } of polygons) for (const corner of corners) reach = Math.max(reach, distance(corner, point));
  for (const { edges } of caps) for (const { 0: from } of edges) reach = Math.max(reach, distance(from, point));
  return reach;
}

/** The cell's radius is measured again after this many cuts. */
const CUTS_BETWEEN_MEASURES = 8;

/**
 * The part of a surface that is nearer to `seed` than to any other seed.
 * @param others - Nearest first.
 */
export function cellOf(surface: Surface, seed: Vector, others: readonly Vector[], budget: Budget): Cell {
  let cell: Cell = { ...surface, caps: [] };
  let reach = Infinity;
  for (const [i, other] of others.entries()) {
    if (i && i % CUTS_BETWEEN_MEASURES === 0) reach = radiusOf(cell, seed);
    if (distance(seed, other) > 2 * reach) break;
    cell = new Cut(lerp(seed, other, 0.5), normalized(subtract(other, seed)), budget).apply(cell);
  }
  return cell;
}
