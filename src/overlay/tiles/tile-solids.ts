import { NO_TURN } from '../../math/rotation.js';
import { absolute, lerp, multiply, subtract, vec3, type Vector } from '../../math/vector.js';
import type { Solid } from '../../physics/solids.js';
import type { CellBox } from './cells.js';
import { modelPoint, type Relief } from './tile-model.js';

/** Rapier misbehaves at zero. */
const NARROWEST = 0.001;

/** @param scale - From the model's space to metres. */
export function solidsOf(boxes: readonly CellBox[], relief: Relief, scale: Vector): Solid[] {
  const [back, front] = relief.span;
  return boxes.map(({ column, row, columns, rows }) => {
    const from = multiply(modelPoint(relief, column, row, back), scale);
    const to = multiply(modelPoint(relief, column + columns, row + rows, front), scale);
    const { x, y, z } = absolute(subtract(to, from));
    const size = vec3(Math.max(x, NARROWEST), Math.max(y, NARROWEST), Math.max(z, NARROWEST));
    return { type: 'box', position: lerp(from, to, 0.5), rotation: NO_TURN, size, model: null };
  });
}
