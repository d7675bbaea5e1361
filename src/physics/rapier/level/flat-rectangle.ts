import { boundsOf, sizeOf } from '../../../math/bounds.js';
import { AXES, add, cross, subtract, vec3, type Vector } from '../../../math/vector.js';

/** The fraction of its size by which a rectangle may be thick, or unfilled. */
const TOLERANCE = 1e-5;

/** Two triangles that cover the same as many do, if those tile a rectangle along the axes, as a divided floor does. */
export function asRectangle(corners: readonly Vector[]): Vector[] | undefined {
  const bounds = boundsOf(corners.flatMap(({ x, y, z }) => [x, y, z]));
  const [{ min, max }, size, facing] = [bounds, sizeOf(bounds), vec3()];
  for (let i = 0; i < corners.length; i += 3)
    add(facing, cross(subtract(corners[i + 1], corners[i]), subtract(corners[i + 2], corners[i])), facing);
  for (let i = 0; i < 3; i++) {
    const [u, v, across] = [i, i + 1, i + 2].map((axis) => AXES[axis % 3]);
    const filled = facing[across] / (2 * size[u] * size[v]);
    if (size[across] > TOLERANCE * size[u] || !(Math.abs(Math.abs(filled) - 1) < TOLERANCE)) continue;
    const two = [min, { ...min, [u]: max[u] }, max, min, max, { ...min, [v]: max[v] }];
    return filled > 0 ? two : two.reverse();
  }
  return undefined;
}
