import type { BufferGeometry } from 'three';
import { MeshData } from '../../../assets/shapes/mesh-data.js';
import { clamp, cross, normalized, FORWARD, subtract, UP, type Point, type Vec3 } from '../../../math/vector.js';
import { columnOf, NEXT, rowOf } from '../cells.js';
import type { Blocks } from '../collision/blocks.js';
import { edgesOf, gapBetween, type Polygon } from '../collision/polygons.js';
import type { Atlas, Slot } from './atlas.js';
import { modelPoint, type Relief } from './relief.js';
import type { Cells } from './stacks.js';

/** A block's sides may sample the tile this many pixels in from its edge. */
const EDGE_PIXELS = 1.5;
/** A cell's corners, counter-clockwise from its bottom left. */
const CORNERS = [
  { x: 0, y: 1 },
  { x: 1, y: 1 },
  { x: 1, y: 0 },
  { x: 0, y: 0 },
];

/** What to add to a cell's key for the neighbour past an edge; 0 for an edge that is not on the cell's border. */
function beyond(from: Point, to: Point): number {
  const step = (axis: 'x' | 'y'): number => (from[axis] !== to[axis] || from[axis] % 1 ? 0 : 2 * from[axis] - 1);
  return step('x') * NEXT.column + step('y') * NEXT.row;
}

/** Builds one mesh of a map, from the cells whose slots pass a filter. */
export class TileGeometry {
  readonly #mesh = new MeshData();
  readonly #atlas: Atlas;
  readonly #relief: Relief;
  readonly #takes: (slot: Slot) => boolean;
  #isEmpty = true;

  constructor(atlas: Atlas, relief: Relief, takes: (slot: Slot) => boolean) {
    this.#atlas = atlas;
    this.#relief = relief;
    this.#takes = takes;
  }

  addFlat(cells: Cells): this {
    this.#each(cells, (key, slot) => this.#front(key, slot, CORNERS, 0));
    return this;
  }

  addBlocks(cells: Cells, { outlines }: Blocks): this {
    const { kind, span } = this.#relief;
    /** Whether the neighbouring block hides the side along an edge. */
    const isBuried = (key: number, from: Point, to: Point): boolean => {
      const next = key + beyond(from, to);
      const [stack, parts] = [cells.get(next), outlines.get(next)];
      if (next === key || !stack) return false;
      if (!parts) return this.#atlas.slots.get(stack)?.opaque === true;
      const [across, down] = [columnOf(next) - columnOf(key), rowOf(next) - rowOf(key)];
      const isCorner = (part: Polygon, { x, y }: Point): boolean =>
        part.some((corner) => corner.x === x - across && corner.y === y - down);
      return parts.some((part) => isCorner(part, from) && isCorner(part, to));
    };
    this.#each(cells, (key, slot) => {
      for (const outline of outlines.get(key)?.map((part) => part.toReversed()) ?? [CORNERS]) {
        this.#front(key, slot, outline, span[1]);
        for (const [from, to] of edgesOf(outline)) {
          if (isBuried(key, from, to)) continue;
          const [start, end] = this.#inset(from, to);
          // On a ground, each side of a full block shows the whole tile. Other sides stretch the pixels along their
          // edge.
          const uvs = kind === 'ground' && outline === CORNERS ? CORNERS : [start, end, end, start];
          const [a, b, c, d] = [...this.#placed(key, [from, to], span[0]), ...this.#placed(key, [to, from], span[1])];
          this.#face(slot, [a, b, c, d], normalized(cross(subtract(b, a), subtract(c, a))), uvs);
        }
      }
    });
    return this;
  }

  /** The geometry, or null if no cell was added. */
  finish(): BufferGeometry | null {
    return this.#isEmpty ? null : this.#mesh.toGeometry();
  }

  #each(cells: Cells, visit: (key: number, slot: Slot) => void): void {
    for (const [key, stack] of cells) {
      const slot = this.#atlas.slots.get(stack);
      if (slot?.mean[3] && this.#takes(slot)) visit(key, slot);
    }
  }

  #placed(key: number, points: Polygon, out: number): Vec3[] {
    return points.map(({ x, y }) => modelPoint(this.#relief, columnOf(key) + x, rowOf(key) + y, out));
  }

  /** An edge of a counter-clockwise outline, inset to where the tile has colour. */
  #inset(from: Point, to: Point): Point[] {
    const { cell } = this.#relief;
    const length = gapBetween(from, to) || 1;
    const [across, down] = [cell.x, cell.y].map((pixels) => Math.min(0.5, EDGE_PIXELS / pixels));
    return [from, to].map(({ x, y }) => ({
      x: clamp(x + ((to.y - from.y) / length) * across, 0, 1),
      y: clamp(y - ((to.x - from.x) / length) * down, 0, 1),
    }));
  }

  #front(key: number, slot: Slot, outline: Polygon, out: number): void {
    this.#face(slot, this.#placed(key, outline, out), this.#relief.kind === 'ground' ? UP : FORWARD, outline);
  }

  /** A convex face, counter-clockwise. `uvs` are within the cell. */
  #face(slot: Slot, corners: readonly Vec3[], normal: Vec3, uvs: Polygon): void {
    const { width, height } = this.#atlas.pages[slot.page];
    const { cell } = this.#relief;
    const vertices = corners.map((corner, i) =>
      this.#mesh.vertex(
        corner,
        normal,
        (slot.x + uvs[i].x * cell.x) / width,
        1 - (slot.y + uvs[i].y * cell.y) / height,
      ),
    );
    for (let i = 2; i < vertices.length; i++) this.#mesh.triangle(vertices[0], vertices[i - 1], vertices[i]);
    this.#isEmpty = false;
  }
}
