// Fault: Rapier tests a ray against each triangle of a mesh in 32 bits, so one that runs exactly along the edge between
// two can miss both. Round numbers put rays there, as across a road at its first point.
import { addScaled, length, vec3, type Vector } from '../../../math/vector.js';
import type { Hit } from './unindexed-queries.js';

/** Along no axis and no diagonal. */
const ASIDE = vec3(0.53, 0.31, 0.79);
/** The second ray is this far from the first, in metres and as a share of its distance from the origin. */
const SHIFT = { metres: 2e-5, share: 5e-7 };
/** Metres by which its hit must come before the first ray's, and after its start, which may lie just behind a surface. */
const MARGIN = 0.01;

/** Casts from `origin` and from just beside it. */
export function castPastEdges(origin: Vector, castFrom: (origin: Vector) => Hit | null): Hit | null {
  const own = castFrom(origin);
  const beside = castFrom(addScaled(origin, ASIDE, SHIFT.metres + SHIFT.share * length(origin)));
  if (!beside || beside.distance < MARGIN) return own;
  return own && own.distance < beside.distance + MARGIN ? own : beside;
}
