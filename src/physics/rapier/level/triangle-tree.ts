import type { Model } from '../../../assets/geometry/model.js';
import { ONE, vec3, type Vector } from '../../../math/vector.js';
import { bake } from '../../colliders/bake.js';

const LEAF_SIZE = 8;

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
    this.#root = this.#split(0, count);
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
  #split(first: number, end: number): Branch {
    const [boxes, order] = [this.#boxes, this.#order];
    const box = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
    for (let i = first; i < end; i++) {
      for (let axis = 0, at = order[i] * 6; axis < 3; axis++, at++) {
        if (boxes[at] < box[axis]) box[axis] = boxes[at];
        if (boxes[at + 3] > box[axis + 3]) box[axis + 3] = boxes[at + 3];
      }
    }
    if (end - first <= LEAF_SIZE) return { box, first, end, children: [] };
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
    if (Math.min(middle - first, end - middle) < (end - first) / 16) {
      order.subarray(first, end).sort((a, b) => centreOf(a) - centreOf(b) || a - b);
      middle = (first + end) >> 1;
    }
    return { box, first, end, children: [this.#split(first, middle), this.#split(middle, end)] };
  }
}
