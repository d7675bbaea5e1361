import type { BufferGeometry } from 'three';
import { MeshData } from '../../assets/mesh-data.js';
import { clamp, cross, normalized, subtract, type Point, type Vec3 } from '../../math/vector.js';
import type { Atlas, Slot } from './atlas.js';
import type { Blocks } from './blocks.js';
import { columnOf, NEXT, rowOf } from './cells.js';
import { edgesOf, gapBetween, type Polygon } from './polygons.js';
import { modelPoint, type Relief } from './relief.js';
import type { Cells } from './stacks.js';

/** A block's sides may take the colours of the pixels this far in from its edge. */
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

/** One mesh of a map, with the cells whose slots it takes. */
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
    this.#each(cells, (key, slot) => this.#face(slot, this.#placed(key, CORNERS, 0), CORNERS));
    return this;
  }

  addBlocks(cells: Cells, { outlines }: Blocks): this {
    const { kind, span } = this.#relief;
    const isFilled = (key: number): boolean => {
      const stack = cells.get(key);
      return stack !== undefined && !outlines.has(key) && this.#atlas.slots.get(stack)?.opaque === true;
    };
    this.#each(cells, (key, slot) => {
      for (const outline of outlines.get(key)?.map((part) => part.toReversed()) ?? [CORNERS]) {
        this.#face(slot, this.#placed(key, outline, span[1]), outline);
        for (const [from, to] of edgesOf(outline)) {
          if (isFilled(key + beyond(from, to)) && beyond(from, to)) continue;
          const [start, end] = this.#inset(from, to);
          // Seen from above, a whole tile is a wall's material. Otherwise it is a cut through the block.
          const uvs = kind === 'ground' && outline === CORNERS ? CORNERS : [start, end, end, start];
          this.#face(slot, [...this.#placed(key, [from, to], span[0]), ...this.#placed(key, [to, from], span[1])], uvs);
        }
      }
    });
    return this;
  }

  /** Null if it has no cell. */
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

  /** An edge of a counter-clockwise outline, moved in to where the tile has its colours. */
  #inset(from: Point, to: Point): Point[] {
    const { cell } = this.#relief;
    const length = gapBetween(from, to) || 1;
    const [across, down] = [cell.x, cell.y].map((pixels) => Math.min(0.5, EDGE_PIXELS / pixels));
    return [from, to].map(({ x, y }) => ({
      x: clamp(x + ((to.y - from.y) / length) * across, 0, 1),
      y: clamp(y - ((to.x - from.x) / length) * down, 0, 1),
    }));
  }

  /** A convex face, counter-clockwise. `uvs` are within the cell. */
  #face(slot: Slot, corners: readonly Vec3[], uvs: Polygon): void {
    const { width, height } = this.#atlas.pages[slot.page];
    const { cell } = this.#relief;
    const normal = normalized(cross(subtract(corners[1], corners[0]), subtract(corners[2], corners[0])));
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
