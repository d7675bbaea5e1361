import type { Model } from '../../assets/geometry/model.js';
import { sameData } from '../../core/snapshots/same-data.js';
import type { BodyDesc } from './body.js';

function sameNumbers(a: Float32Array | Uint32Array, b: Float32Array | Uint32Array): boolean {
  return a.length === b.length && a.every((value, i) => value === b[i]);
}

/** Compares by content, since a model may have been freed and reloaded, as when a restore brings an element back. */
function sameShape(a: Model | null, b: Model | null): boolean {
  if (a === b) return true;
  if (!a || a.meshes.length !== b?.meshes.length) return false;
  return a.meshes.every(
    ({ points, indices }, i) => sameNumbers(points, b.meshes[i].points) && sameNumbers(indices, b.meshes[i].indices),
  );
}

/** Whether a body that was built from one description also matches the other. */
export function sameDesc(a: BodyDesc, b: BodyDesc): boolean {
  if (sameData(a, b)) return true;
  if (a.shapes.length !== b.shapes.length) return false;
  const shapes = a.shapes.map((shape, i) => ({ ...shape, model: b.shapes[i].model }));
  return sameData({ ...a, shapes }, b) && a.shapes.every(({ model }, i) => sameShape(model, b.shapes[i].model));
}
