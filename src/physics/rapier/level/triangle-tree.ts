import type { Model } from '../../../assets/geometry/model.js';
import { ONE, vec3, type Vector } from '../../../math/vector.js';
import { bake } from '../../colliders/bake.js';
import { BACK, FRONT, ROUGH, kindOf } from './field.js';
import { smoothnessOf, type Smoothness } from './smoothness.js';

const LEAF_SIZE = 8;
const CHUNK_SIZE = 64;

interface Branch {
  /** The least x, y and z, then the greatest. */
  readonly box: number[];
  readonly first: number;
  readonly end: number;
  readonly children: readonly Branch[];
}

const trees = new WeakMap<Model, TriangleTree>();

/** A bounding volume hierarchy of a model's triangles, in the model's own space. All its copies share it. */
export class TriangleTree {
  readonly #points: Float32Array;
  readonly #indices: Uint32Array;
  /** Six numbers for each triangle, as in `Branch`. */
  readonly #boxes: Float32Array;
  /** The triangles, sorted so that each branch has a range of them. */
  readonly #order: Uint32Array;
  /** For each triangle, where in that order the branch of its chunks begins. */
  readonly #chunks: Uint32Array;
  readonly #smoothness: Smoothness;
  readonly #root: Branch;

  private constructor({ meshes }: Model) {
    const [points, indices] = ([this.#points, this.#indices] = bake(meshes, ONE));
    const count = indices.length / 3;
    const boxes = (this.#boxes = new Float32Array(count * 6));
    this.#order = new Uint32Array(count).map((_, i) => i);
    for (let i = 0; i < count; i++) {
      for (let axis = 0; axis < 3; axis++) {
        const a = points[indices[i * 3] * 3 + axis];
        const b = points[indices[i * 3 + 1] * 3 + axis];
        const c = points[indices[i * 3 + 2] * 3 + axis];
        boxes[i * 6 + axis] = Math.min(a, b, c);
        boxes[i * 6 + axis + 3] = Math.max(a, b, c);
      }
    }
    this.#chunks = new Uint32Array(count);
    this.#smoothness = smoothnessOf([points, indices]);
    this.#root = this.#split(0, count, count + CHUNK_SIZE);
  }

  static of(model: Model): TriangleTree {
    const tree = trees.get(model) ?? new TriangleTree(model);
    trees.set(model, tree);
    return tree;
  }

  /** A triangle's corners at a scale, in the 32 bits that Rapier has them in. */
  cornersOf(triangle: number, { x, y, z }: Vector): Vector[] {
    const points = this.#points;
    return [0, 1, 2].map((corner) => {
      const at = this.#indices[triangle * 3 + corner] * 3;
      return vec3(Math.fround(points[at] * x), Math.fround(points[at + 1] * y), Math.fround(points[at + 2] * z));
    });
  }

  /**
   * The chunks in which a body at a point meets some triangles.
   * @param singly - Gives each triangle a chunk of its own. Those are numbered after the branches.
   */
  chunksOf(triangles: readonly number[], { x, y, z }: Vector, singly: boolean): number[] {
    const { planes, joins } = this.#smoothness;
    const chunks = new Set<number>();
    for (const triangle of triangles) {
      const at = 4 * triangle;
      const side = x * planes[at] + y * planes[at + 1] + z * planes[at + 2] < planes[at + 3] ? BACK : FRONT;
      const first = singly ? joins.length + triangle : this.#chunks[triangle];
      chunks.add(~(3 * first + (joins[triangle] < 3 ? ROUGH : side)));
    }
    return [...chunks];
  }

  trianglesOf(chunk: number): number[] {
    const first = Math.floor(~chunk / 3);
    if (first >= this.#order.length) return [first - this.#order.length];
    return [...this.#order.subarray(first, first + CHUNK_SIZE)].filter(
      (triangle) =>
        this.#chunks[triangle] === first && this.#smoothness.joins[triangle] < 3 === (kindOf(chunk) === ROUGH),
    );
  }

  /** The triangles whose bounds a box meets while it moves by `sweep`. */
  sweep(centre: Vector, extents: Vector, sweep: Vector): number[] {
    const [from, half, along] = [centre, extents, sweep].map(({ x, y, z }) => [x, y, z]);
    const meets = (box: ArrayLike<number>, at: number): boolean => {
      let enter = 0;
      let leave = 1;
      for (let axis = 0; axis < 3; axis++) {
        const low = box[at + axis] - half[axis] - from[axis];
        const high = box[at + axis + 3] + half[axis] - from[axis];
        const step = along[axis];
        if (!step && (low > 0 || high < 0)) return false;
        if (!step) continue;
        enter = Math.max(enter, (step > 0 ? low : high) / step);
        leave = Math.min(leave, (step > 0 ? high : low) / step);
      }
      return enter <= leave;
    };
    const found: number[] = [];
    const visit = ({ box, first, end, children }: Branch): void => {
      if (!meets(box, 0)) return;
      if (children.length) children.forEach(visit);
      else for (let i = first; i < end; i++) if (meets(this.#boxes, this.#order[i] * 6)) found.push(this.#order[i]);
    };
    visit(this.#root);
    return found;
  }

  /** Splits at the middle of the longest side. If that leaves one side nearly empty, it splits by count. */
  #split(first: number, end: number, parentSize: number): Branch {
    const [boxes, order] = [this.#boxes, this.#order];
    const box = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
    for (let i = first; i < end; i++) {
      for (let axis = 0, at = order[i] * 6; axis < 3; axis++, at++) {
        if (boxes[at] < box[axis]) box[axis] = boxes[at];
        if (boxes[at + 3] > box[axis + 3]) box[axis + 3] = boxes[at + 3];
      }
    }
    const size = end - first;
    if (size <= CHUNK_SIZE && parentSize > CHUNK_SIZE) for (let i = first; i < end; i++) this.#chunks[order[i]] = first;
    if (size <= LEAF_SIZE) return { box, first, end, children: [] };
    const sides = [0, 1, 2].map((axis) => box[axis + 3] - box[axis]);
    const axis = Math.max(0, sides.indexOf(Math.max(...sides)));
    const centreOf = (triangle: number): number => boxes[triangle * 6 + axis] + boxes[triangle * 6 + axis + 3];
    let middle = first;
    for (let i = first; i < end; i++) {
      const triangle = order[i];
      if (centreOf(triangle) >= box[axis] + box[axis + 3]) continue;
      order[i] = order[middle];
      order[middle++] = triangle;
    }
    if (Math.min(middle - first, end - middle) < size / 16) {
      order.subarray(first, end).sort((a, b) => centreOf(a) - centreOf(b) || a - b);
      middle = (first + end) >> 1;
    }
    return { box, first, end, children: [this.#split(first, middle, size), this.#split(middle, end, size)] };
  }
}
