import { BufferAttribute, BufferGeometry, DynamicDrawUsage, Sphere, Vector3 } from 'three';
import { vec3, type Vector } from '../../../math/vector.js';
import { writeCells } from '../heights/grid.js';
import { QUADS, type Chunk, type ChunkTree } from './chunk-tree.js';

const VERTICES = (QUADS + 1) * (QUADS + 1);
const INDICES = 6 * QUADS * QUADS;
const SIZES = { position: 3, normal: 3, uv: 2 };
/** When the buffer is too small, it is made this much larger than is needed. */
const HEADROOM = 1.5;

/** A chunk in the buffer. */
interface Slot {
  readonly chunk: Chunk;
  /** Three rows of three: the strides around it, where they are more than its own. */
  readonly strides: readonly number[];
}

const normal = vec3();

/** The nearest multiple of `stride` that is toward the nearer end of a chunk's edge, so that no triangle folds over. */
function snapped(cell: number, stride: number, step: number): number {
  return (step > QUADS / 2 ? Math.ceil(cell / stride) : Math.floor(cell / stride)) * stride;
}

/**
 * One geometry that holds the chosen chunks, so that all the land is one draw call with any material. Along an edge with
 * a coarser chunk, a chunk's vertices are moved onto that one's, which leaves no crack.
 */
export class ChunkBuffer {
  geometry = new BufferGeometry();
  readonly tree: ChunkTree;
  #slots: Slot[] = [];
  #capacity = 0;

  constructor(tree: ChunkTree) {
    this.tree = tree;
  }

  /** Writes only the chunks that have changed, and returns whether any has. It may replace `geometry`. */
  update(eyes: readonly Vector[]): boolean {
    const wanted = new Map(this.tree.choose(eyes).map((chunk) => [chunk, this.#stridesAround(chunk)]));
    const count = wanted.size;
    if (count > this.#capacity) this.#allocate(Math.ceil(count * HEADROOM));
    const slots = this.#slots;
    let changed = slots.length !== count;
    slots.length = Math.min(slots.length, count);
    const free: number[] = [];
    for (let i = 0; i < count; i++) {
      const slot = slots.at(i);
      const same = slot && wanted.get(slot.chunk)?.every((stride, side) => stride === slot.strides[side]);
      if (same) wanted.delete(slot.chunk);
      else free.push(i);
    }
    let next = 0;
    for (const [chunk, strides] of wanted) {
      const at = free[next++];
      this.#write(at, (slots[at] = { chunk, strides }));
      changed = true;
    }
    this.geometry.setDrawRange(0, count * INDICES);
    return changed;
  }

  #stridesAround({ left, top, stride }: Chunk): number[] {
    const offsets = [-1, 0, stride * QUADS];
    const strides: number[] = [];
    for (const down of offsets)
      for (const across of offsets) strides.push(this.tree.strideAt(left + across, top + down, stride));
    return strides;
  }

  #allocate(capacity: number): void {
    const { width, depth, lowest, highest } = this.tree.grid;
    this.geometry.dispose();
    const geometry = (this.geometry = new BufferGeometry());
    for (const [name, size] of Object.entries(SIZES)) {
      const values = new Float32Array(capacity * VERTICES * size);
      geometry.setAttribute(name, new BufferAttribute(values, size).setUsage(DynamicDrawUsage));
    }
    const indices = new Uint32Array(capacity * INDICES);
    for (let i = 0; i < capacity; i++) writeCells(indices, i * INDICES, i * VERTICES, QUADS, QUADS);
    geometry.setIndex(new BufferAttribute(indices, 1));
    const radius = Math.hypot(width, highest - lowest, depth) / 2;
    geometry.boundingSphere = new Sphere(new Vector3(0, (lowest + highest) / 2, 0), radius);
    this.#capacity = capacity;
    this.#slots = [];
  }

  #write(slot: number, { chunk: { left, top, stride }, strides }: Slot): void {
    const { tree } = this;
    const { grid } = tree;
    const { columns, rows } = grid;
    const attributes = Object.values(this.geometry.attributes) as BufferAttribute[];
    const [positions, normals, uvs] = attributes.map(({ array }) => array);
    const [right, bottom] = [left + stride * QUADS, top + stride * QUADS];
    const ownDrops = tree.dropsAt(stride);
    for (let down = 0, at = slot * VERTICES; down <= QUADS; down++) {
      for (let across = 0; across <= QUADS; across++, at++) {
        let column = left + across * stride;
        let row = top + down * stride;
        let drops = ownDrops;
        if (!(across % QUADS && down % QUADS)) {
          if (down % QUADS) row = snapped(row, strides[across ? 5 : 3], down);
          else if (across % QUADS) column = snapped(column, strides[down ? 7 : 1], across);
          // Every chunk that has this vertex must lower it alike, so the coarsest decides.
          const x = column === left ? 0 : column === right ? 2 : 1;
          const z = row === top ? 0 : row === bottom ? 2 : 1;
          drops = tree.dropsAt(Math.max(strides[3 * z + x], strides[3 + x], strides[3 * z + 1]));
        }
        column = Math.min(column, columns);
        row = Math.min(row, rows);
        const index = row * (columns + 1) + column;
        grid.smoothNormalAt(column, row, normal);
        positions[3 * at] = grid.xOf(column);
        positions[3 * at + 1] = grid.heights[index] - (drops.size ? (drops.get(index) ?? 0) : 0);
        positions[3 * at + 2] = grid.zOf(row);
        normals[3 * at] = normal.x;
        normals[3 * at + 1] = normal.y;
        normals[3 * at + 2] = normal.z;
        uvs[2 * at] = column / columns;
        uvs[2 * at + 1] = 1 - row / rows;
      }
    }
    for (const attribute of attributes) {
      // The ranges are emptied only by an upload, which a stage that is off screen never makes.
      if (attribute.updateRanges.length > this.#capacity) {
        attribute.clearUpdateRanges();
        attribute.addUpdateRange(0, attribute.array.length);
      }
      attribute.addUpdateRange(slot * VERTICES * attribute.itemSize, VERTICES * attribute.itemSize);
      attribute.needsUpdate = true;
    }
  }
}
