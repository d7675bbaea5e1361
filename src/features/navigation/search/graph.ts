import type { Vector } from '../../../math/vector.js';
import { tileKey } from '../baking/piece.js';
import { TILE_CELLS, type BakeSettings, type TileMesh } from '../baking/tile-mesh.js';
import { contains, heightAt, nearestIn, placeAt, sideOf } from './polygon.js';
import type { Edge, Place, Polygon, Vertex } from './polygon.js';

/** A point is on the mesh if it is within this many metres of it, sideways. */
const SNAP = 2;
/** Metres between a point and the ground that count as nothing, since the mesh's heights are approximate. */
const HEIGHT_ERROR = 0.4;
/** How much ground above a point, and ground below it, count as distant. What jumps or falls has its ground below. */
const WEIGHT = { above: 2, below: 0.25 };

interface Patch {
  readonly column: number;
  readonly row: number;
  readonly mesh: TileMesh;
  readonly polygons: readonly Polygon[];
  /** The edges as the tile alone has them, before they are joined to other tiles. */
  readonly ownEdges: readonly (readonly Edge[])[];
}

/** The neighbours of a tile, as steps in columns and rows. */
const AROUND = [
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
] as const;

/** Makes a tile's polygons, and joins those that share an edge. */
function patchOf(key: string, mesh: TileMesh, { cellSize, height }: BakeSettings): Patch {
  const [column, row] = key.split(' ').map(Number);
  const shared = new Map<string, { y: number; vertex: Vertex }[]>();
  const polygons = mesh.map(({ corners, surface }): Polygon => {
    const level = surface.every((y, i) => i % 3 !== 1 || y === surface[1]) ? (surface[1] ?? 0) : null;
    const [outline, box]: [Vertex[], number[]] = [[], [Infinity, Infinity, -Infinity, -Infinity]];
    const polygon = { outline, edges: [], surface, level, box };
    // navcat winds the other way.
    for (let i = corners.length - 2; i >= 0; i -= 2) {
      const [x, z, name] = [corners[i] * cellSize, corners[i + 1] * cellSize, tileKey(corners[i], corners[i + 1])];
      const [y, stack] = [heightAt(polygon, x, z), shared.get(name) ?? []];
      const vertex = stack.find((other) => Math.abs(other.y - y) < height / 2)?.vertex ?? { x, z, corner: false };
      shared.set(name, [...stack, { y, vertex }]);
      outline.push(vertex);
      box.splice(0, 4, Math.min(box[0], x), Math.min(box[1], z), Math.max(box[2], x), Math.max(box[3], z));
    }
    return polygon;
  });
  const owners = new Map<Vertex, Map<Vertex, Polygon>>();
  const sidesOf = ({ outline }: Polygon): Vertex[][] => outline.map((a, i) => [a, outline[(i + 1) % outline.length]]);
  for (const polygon of polygons)
    for (const [a, b] of sidesOf(polygon)) owners.set(a, (owners.get(a) ?? new Map<Vertex, Polygon>()).set(b, polygon));
  const ownEdges = polygons.map((polygon) =>
    sidesOf(polygon).map(([a, b]) => ({ a, b, to: owners.get(b)?.get(a) ?? null })),
  );
  return { column, row, mesh, polygons, ownEdges };
}

/** A corner is where two walls meet around an obstacle. Where the tile has only one of the two, it may be one. */
function markCorners(polygons: readonly Polygon[]): void {
  const walls = new Map<Vertex, Edge[]>();
  for (const { edges } of polygons)
    for (const edge of edges) {
      edge.a.corner = false;
      if (!edge.to) for (const end of [edge.a, edge.b]) walls.set(end, [...(walls.get(end) ?? []), edge]);
    }
  for (const [vertex, edges] of walls) {
    const [before, after] = [edges.find(({ b }) => b === vertex), edges.find(({ a }) => a === vertex)];
    vertex.corner = edges.length > 2 || !before || !after || sideOf(before.a, vertex, after.b.x, after.b.z) < 0;
  }
}

/** The square of how far a place on the mesh is from a point. */
function remoteness(place: Vector, { x, y, z }: Vector): number {
  const rise = Math.max(0, Math.abs(place.y - y) - HEIGHT_ERROR) * (place.y > y ? WEIGHT.above : WEIGHT.below);
  return (place.x - x) * (place.x - x) + (place.z - z) * (place.z - z) + rise * rise;
}

/**
 * The polygons of all tiles, joined at their edges. It depends only on the tiles, and not on the order in which they
 * came, so it is never part of the game's state. navcat's own graph keeps that order, which changes its paths.
 */
export class Graph {
  readonly settings: BakeSettings;
  readonly #side: number;
  readonly #columns = new Map<number, Map<number, Patch>>();
  readonly #patches = new Map<string, Patch>();

  constructor(settings: BakeSettings) {
    this.settings = settings;
    this.#side = TILE_CELLS * settings.cellSize;
  }

  /** In a fixed order. */
  get polygons(): Polygon[] {
    const patches = [...this.#patches.values()].sort((a, b) => a.row - b.row || a.column - b.column);
    return patches.flatMap(({ polygons }) => polygons);
  }

  get isEmpty(): boolean {
    return !this.#patches.size;
  }

  /** Takes in the tiles that differ from those that it has. Returns whether any did. */
  update(meshes: ReadonlyMap<string, TileMesh>): boolean {
    const changed: Patch[] = [];
    for (const [key, patch] of this.#patches) {
      if (meshes.get(key) === patch.mesh) continue;
      this.#patches.delete(key);
      this.#columns.get(patch.column)?.delete(patch.row);
      changed.push(patch);
    }
    for (const [key, mesh] of meshes) {
      if (!mesh.length || this.#patches.has(key)) continue;
      const patch = patchOf(key, mesh, this.settings);
      this.#patches.set(key, patch);
      const rows = this.#columns.get(patch.column) ?? new Map<number, Patch>();
      this.#columns.set(patch.column, rows.set(patch.row, patch));
      changed.push(patch);
    }
    const near = changed.flatMap(({ column, row }) =>
      [[0, 0], ...AROUND].map(([x, z]) => this.#at(column + x, row + z)),
    );
    for (const patch of new Set(near)) if (patch) this.#join(patch);
    return changed.length > 0;
  }

  /** The ground that a point stands on, is above, or is just beside. Null if there is none near. */
  locate(point: Vector): Place | null {
    const { x, z } = point;
    const side = this.#side;
    for (const polygon of this.#at(Math.floor(x / side), Math.floor(z / side))?.polygons ?? []) {
      const { box } = polygon;
      if (x < box[0] || z < box[1] || x > box[2] || z > box[3] || !contains(polygon, x, z)) continue;
      const place = placeAt(polygon, x, z);
      if (Math.abs(place.y - point.y) <= HEIGHT_ERROR) return place;
    }
    const reach = SNAP + this.settings.radius;
    let best: Place | null = null;
    let least = Infinity;
    for (let row = Math.floor((z - reach) / side), rows = 0; row * side <= z + reach && rows++ < 16; row++)
      for (let column = Math.floor((x - reach) / side), n = 0; column * side <= x + reach && n++ < 16; column++)
        for (const polygon of this.#at(column, row)?.polygons ?? []) {
          const { box } = polygon;
          const gap = Math.max(0, box[0] - x, box[1] - z, x - box[2], z - box[3]);
          if (gap > reach || gap * gap >= least) continue;
          const place = nearestIn(polygon, point);
          const score = remoteness(place, point);
          if (score >= least || Math.max(Math.abs(place.x - x), Math.abs(place.z - z)) > reach) continue;
          least = score;
          best = place;
        }
    return best;
  }

  #at(column: number, row: number): Patch | undefined {
    return this.#columns.get(column)?.get(row);
  }

  #join(patch: Patch): void {
    patch.polygons.forEach((polygon, i) => {
      polygon.edges = patch.ownEdges[i].flatMap((edge) => (edge.to ? edge : this.#across(patch, polygon, edge)));
    });
    markCorners(patch.polygons);
  }

  /** Splits an edge on a tile's border into the stretches that meet each polygon of the next tile, and walls. */
  #across({ column, row }: Patch, polygon: Polygon, edge: Edge): Edge[] {
    const { a, b } = edge;
    const { cellSize, height } = this.settings;
    const [fixed, along] = a.x === b.x ? (['x', 'z'] as const) : (['z', 'x'] as const);
    const first = (fixed === 'x' ? column : row) * TILE_CELLS;
    const step = a[fixed] === first * cellSize ? -1 : a[fixed] === (first + TILE_CELLS) * cellSize ? 1 : 0;
    const next = fixed === 'x' ? this.#at(column + step, row) : this.#at(column, row + step);
    if (!step || !next || a[fixed] !== b[fixed]) return [edge];
    const sign = Math.sign(b[along] - a[along]);
    const rank = (vertex: Vertex): number => vertex[along] * sign;
    const openings = next.polygons.flatMap((to, i) =>
      next.ownEdges[i].flatMap((other): Edge[] => {
        if (other.to || other.a[fixed] !== a[fixed] || other.b[fixed] !== a[fixed]) return [];
        const start = rank(other.b) > rank(a) ? { ...other.b } : a;
        const end = rank(other.a) < rank(b) ? { ...other.a } : b;
        const [x, z] = [(start.x + end.x) / 2, (start.z + end.z) / 2];
        const meets = rank(start) < rank(end) && Math.abs(heightAt(polygon, x, z) - heightAt(to, x, z)) < height * 0.75;
        return meets ? [{ a: start, b: end, to }] : [];
      }),
    );
    const edges: Edge[] = [];
    let at = a;
    for (const opening of openings.sort((one, other) => rank(one.a) - rank(other.a))) {
      if (rank(opening.b) <= rank(at)) continue;
      if (rank(opening.a) > rank(at)) edges.push({ a: at, b: (at = opening.a), to: null });
      edges.push({ a: at, b: (at = opening.b), to: opening.to });
    }
    return at === b ? edges : [...edges, { a: at, b, to: null }];
  }
}
