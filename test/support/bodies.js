import { byId, stageOf } from './page.js';

export const GROUND = '<ground-plane></ground-plane>';
export const SPACE = 'gravity="0"';
export const DROP = '<ground-plane id="ground"></ground-plane><rigid-body id="box" position="2 2.5 3"></rigid-body>';
export const BOTH = ['collision-start', 'collision-end'];

/** A stage with one `#body`, and its elements by id. */
export async function bodyWith(attributes, stageAttributes = '', more = GROUND) {
  const stage = await stageOf(`${more}<rigid-body id="body" ${attributes}></rigid-body>`, stageAttributes);
  return { stage, ...byId(stage) };
}

/** The height of the highest collider over a point of the ground. */
export const topAt = (stage, x, z = 0) => stage.raycast([x, 50, z], '0 -1 0')?.point.y ?? null;
