import { sizeOf } from '../../math/bounds.js';
import { absolute, length, multiply } from '../../math/vector.js';
import type { BodyDesc } from '../bodies/body.js';
import { reachOf } from '../colliders/collider-shape.js';

/** Metres apart at which Rapier finds a contact. */
const CONTACT_DISTANCE = 0.02;
/** Metres. A wide, thin body such as a plank counts as this deep, so that it is not fast at a walking pace. */
const PLANK_DEPTH = 0.1;

/** A body's size, in metres. */
export interface Extent {
  /** The radius of a sphere about its origin that holds it. */
  readonly reach: number;
  /** Half its thickness. A body that moves further than this in a step is fast: it could pass through another. */
  readonly depth: number;
}

const extents = new WeakMap<BodyDesc, Extent>();

export function extentOf(desc: BodyDesc): Extent {
  const known = extents.get(desc);
  if (known) return known;
  let [reach, depth] = [0, CONTACT_DISTANCE];
  for (const shape of desc.shapes) {
    const { x, y, z } = shape.model ? absolute(multiply(sizeOf(shape.model.bounds), shape.size)) : shape.size;
    reach = Math.max(reach, length(shape.position) + reachOf(shape));
    depth = Math.max(depth, Math.min(x, y, z) / 2, Math.min(reach / 4, PLANK_DEPTH));
  }
  const extent = { reach, depth };
  extents.set(desc, extent);
  return extent;
}
