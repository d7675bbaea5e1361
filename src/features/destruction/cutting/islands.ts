import { distance, length, type Vector } from '../../../math/vector.js';
import type { Budget } from './budget.js';
import type { Cell } from './cell.js';
import { DisjointSets } from './disjoint-sets.js';
import { fill, type Tile } from './fill.js';
import { areaVectorOf, meanOf, type Polygon } from './polygon.js';

/** The faces of one piece. */
export interface Chunk {
  readonly outer: readonly Polygon[];
  readonly inner: readonly Tile[];
}

/** A connected chunk. */
export interface Island extends Chunk {
  readonly area: number;
  readonly centre: Vector;
}

/** An island with less than this fraction of the area of its cell's largest island stays attached to a neighbour. */
const CHIP = 0.05;

/** Fills a cell's caps, and returns its connected components. */
export function islandsOf({ polygons, caps, corners }: Cell, budget: Budget): Island[] {
  if (!polygons.length && !caps.length) return [];
  const sets = new DisjointSets(corners);
  for (const polygon of polygons) for (const { id } of polygon.corners) sets.join(polygon.corners[0].id, id);
  const tiles = caps.flatMap((cap) => fill(cap, sets, budget));
  const drawn = polygons.filter(({ mesh }) => mesh);
  const outers = sets.group(drawn, (polygon) => polygon.corners[0].id);
  const inners = sets.group(tiles, ({ anchor }) => anchor);
  return [...new Set([...outers.keys(), ...inners.keys()])].flatMap((root) => {
    const [outer, inner] = [outers.get(root) ?? [], inners.get(root) ?? []];
    const faces = [...outer, ...inner];
    const area = faces.reduce((sum, face) => sum + length(areaVectorOf(face.corners)), 0);
    return area ? [{ outer, inner, area, centre: meanOf(faces.map((face) => face.corners[0])) }] : [];
  });
}

/** An island, and the nearest island of its cell that has become a piece. */
interface IslandEntry {
  readonly island: Island;
  readonly cell: readonly IslandEntry[];
  readonly chip: boolean;
  host: IslandEntry | null;
  gap: number;
}

function makeHost(host: IslandEntry): void {
  for (const record of host.cell) {
    const gap = distance(record.island.centre, host.island.centre);
    if (gap < record.gap) Object.assign(record, { host, gap });
  }
}

/**
 * Makes a piece of each cell's largest island. Then adds the islands that are largest and farthest from a piece, until
 * there are `max` pieces. Each remaining island joins the nearest piece of its cell, so none is lost.
 */
export function chunksOf(cells: readonly (readonly Island[])[], max: number): Chunk[] {
  const filled = cells.filter((islands) => islands.length);
  const records = filled.flatMap((islands) => {
    const largest = islands.reduce((a, b) => (b.area > a.area ? b : a));
    const cell: IslandEntry[] = [];
    for (const island of islands)
      cell.push({ island, cell, chip: island.area < CHIP * largest.area, host: null, gap: Infinity });
    makeHost(cell[islands.indexOf(largest)]);
    return cell;
  });
  const claimOf = ({ chip, island, gap }: IslandEntry): number => (chip ? 0 : island.area * gap);
  for (let count = filled.length; count && count < max; count++) {
    const next = records.reduce((a, b) => (claimOf(b) > claimOf(a) ? b : a));
    if (!claimOf(next)) break;
    makeHost(next);
  }
  const groups = new Map<IslandEntry | null, Island[]>();
  for (const { host, island } of records) if (!groups.get(host)?.push(island)) groups.set(host, [island]);
  return [...groups.values()].map((islands) => ({
    outer: islands.flatMap(({ outer }) => outer),
    inner: islands.flatMap(({ inner }) => inner),
  }));
}
