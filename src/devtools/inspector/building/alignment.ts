import type { Bounds } from '../../../math/bounds.js';
import { AXES, type Axis, type Vector } from '../../../math/vector.js';
import type { SceneElement } from '../../../scene/scene-element.js';
import type { SceneBackend } from '../../backend/scene-backend.js';
import { worldBounds } from './bounds.js';

/** Metres across the drag within which another object counts as a neighbour. */
const NEIGHBOURHOOD = 4;

/** A shift along one axis of the world that lines the dragged elements up with a neighbour. */
export interface Match {
  readonly shift: number;
  readonly neighbour: SceneElement;
}

/** Lines dragged elements up with the sides and the middles of the objects around them. */
export class Alignment {
  readonly #own: Bounds;
  readonly #others: readonly (readonly [SceneElement, Bounds])[];

  constructor(backend: SceneBackend, dragged: readonly SceneElement[], objects: readonly SceneElement[]) {
    this.#own = worldBounds(backend, dragged);
    this.#others = objects
      .filter((other) => !dragged.some((each) => each.contains(other) || other.contains(each)))
      .map((other) => [other, worldBounds(backend, [other])] as const)
      .filter(([, { min, max }]) => AXES.some((axis) => max[axis] > min[axis]));
  }

  /** The nearest match to `shift` along an axis, if one is within `reach` metres. */
  along(axis: Axis, shift: Vector, reach: number): Match | undefined {
    const own = this.#own;
    let best: Match | undefined;
    for (const [neighbour, { min, max }] of this.#others) {
      const gapAlong = (each: Axis): number =>
        Math.max(min[each] - own.max[each] - shift[each], own.min[each] + shift[each] - max[each]);
      if (AXES.some((each) => gapAlong(each) > NEIGHBOURHOOD)) continue;
      const sides = [min, max].flatMap((side) => [side[axis] - own.min[axis], side[axis] - own.max[axis]]);
      for (const candidate of [...sides, (min[axis] + max[axis] - own.min[axis] - own.max[axis]) / 2]) {
        const error = Math.abs(candidate - shift[axis]);
        if (error < (best ? Math.abs(best.shift - shift[axis]) : reach)) best = { shift: candidate, neighbour };
      }
    }
    return best;
  }
}
