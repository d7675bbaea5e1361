// The GJK distance search, in 64 bits. Rapier's cannot be called from inside its step, where the seam filter runs.
import { addScaled, copy, dot, scaled, subtract, vec3, UP, type Vector } from '../../../math/vector.js';
import { supportOf, type Convex } from './convex.js';

export interface Nearest {
  /** Metres from the first shape, without its radius, to the second. */
  readonly distance: number;
  /** The point is on the second shape, and the normal points from there to the first. */
  readonly point: Vector;
  readonly normal: Vector;
}

const MAX_ITERATIONS = 32;
/** The search ends when the distance is known to this fraction. */
const PRECISION = 1e-9;
/** Shapes whose squared distance is less than this intersect. */
const TOUCHING = 1e-14;

/** The simplex: each corner is a point of the second shape, and the vector from there to a point of the first. */
const corners = [0, 1, 2, 3].map(() => ({ point: vec3(), apart: vec3() }));
const [apart, best, trial, edgeA, edgeB] = [vec3(), vec3(), vec3(), vec3(), vec3()];

/** Whether two shapes are within `metres` of each other. */
export function isWithin(first: Convex, second: Convex, metres: number): boolean {
  const limit = metres + first.shape.radius;
  return (nearestPoints(first, 0, second, limit + second.shape.radius)?.distance ?? 0) <= limit;
}

/**
 * Returns null if the shapes intersect. `shrink` applies to the first, as in `supportOf`.
 * @param limit - If given, the search ends once it is known on which side of this the distance is.
 */
export function nearestPoints(first: Convex, shrink: number, second: Convex, limit?: number): Nearest | null {
  const point = vec3();
  let squared = Infinity;
  let separated = false;
  subtract(first.position, second.position, apart);
  if (!dot(apart, apart)) copy(UP, apart);
  for (let iteration = 0, count = 0; iteration < MAX_ITERATIONS; iteration++) {
    const added = corners[3];
    supportOf(second, apart, 0, added.point);
    const w = subtract(supportOf(first, scaled(apart, -1, trial), shrink, added.apart), added.point, added.apart);
    const along = dot(apart, w);
    separated ||= along > 0;
    if (count && squared - along <= PRECISION * squared) break;
    if (count && limit && along > limit * Math.sqrt(squared)) break;
    // The nearest point of the new simplex is on an edge or a triangle that has the added corner.
    let least = dot(w, w);
    let [a, b, shareA, shareB] = [-1, -1, 0, 0];
    copy(w, best);
    for (let i = 0; i < count; i++) {
      subtract(corners[i].apart, w, edgeA);
      const aa = dot(edgeA, edgeA);
      const aw = -dot(edgeA, w);
      for (let j = i; j < count; j++) {
        subtract(corners[j].apart, w, edgeB);
        const ab = dot(edgeA, edgeB);
        const bb = dot(edgeB, edgeB);
        const bw = -dot(edgeB, w);
        const area = aa * bb - ab * ab;
        const s = i === j ? Math.min(1, aw / aa) : (aw * bb - bw * ab) / area;
        const t = i === j ? 0 : (bw * aa - aw * ab) / area;
        if (!(s > 0 && t >= 0 && s + t <= 1)) continue;
        addScaled(addScaled(w, edgeA, s, trial), edgeB, t, trial);
        if (dot(trial, trial) >= least) continue;
        least = dot(copy(trial, best), best);
        a = i;
        b = t ? j : -1;
        shareA = s;
        shareB = t;
      }
    }
    if (least >= squared) break;
    if (least < TOUCHING) return null;
    squared = least;
    copy(best, apart);
    scaled(added.point, 1 - shareA - shareB, point);
    count = 0;
    if (a >= 0) addScaled(point, moveCorner(a, count++), shareA, point);
    if (b >= 0) addScaled(point, moveCorner(b, count++), shareB, point);
    moveCorner(3, count++);
    if (limit && squared <= limit * limit) break;
  }
  const distance = Math.sqrt(squared);
  const { radius } = second.shape;
  if (!separated || distance <= radius) return null;
  const normal = scaled(apart, 1 / distance);
  return { distance: distance - radius, point: addScaled(point, normal, radius, point), normal };
}

/** Swaps two corners, and returns the point of the one that was at `from`. */
function moveCorner(from: number, to: number): Vector {
  const corner = corners[from];
  corners[from] = corners[to];
  corners[to] = corner;
  return corner.point;
}
