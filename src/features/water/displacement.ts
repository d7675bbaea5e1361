import { emptyBounds, enclose, type Bounds } from '../../math/bounds.js';
import {
  add,
  addScaled,
  cross,
  dot,
  lerp,
  ONE,
  scaled,
  subtract,
  UP,
  vec3,
  type Vec3,
  type Vector,
} from '../../math/vector.js';

/** A closed mesh. */
export interface Polyhedron {
  readonly points: readonly Vector[];
  readonly indices: readonly number[];
  /** Multiplies its volume. It is negative if the triangles face inward. */
  readonly weight: number;
}

export type Solid = Polyhedron | { readonly centre: Vector; readonly radius: number };

/** The part of some solids that is below a plane. */
export interface Displacement {
  volume: number;
  /** The volume times its centre. */
  readonly moment: Vec3;
  /** The area that the plane cuts out of the solids. */
  area: number;
  readonly bounds: Bounds;
}

const [edgeA, edgeB, across, apex, first, second] = [vec3(), vec3(), vec3(), vec3(), vec3(), vec3()];

/**
 * Sums the tetrahedra from each submerged triangle to one point on the plane. The cut itself lies in that plane, so it
 * adds no volume, and its area is what the other faces leave open.
 */
function addPolyhedron(
  { points, indices, weight }: Polyhedron,
  normal: Vector,
  level: number,
  sum: Displacement,
): void {
  const depths = points.map((point) => level - dot(point, normal));
  // A solid that is all under has no cut, and any point will do. One that is near keeps the precision.
  addScaled(points[0], normal, depths.every((depth) => depth > 0) ? 0 : depths[0], apex);
  const addTriangle = (a: Vector, b: Vector, c: Vector): void => {
    cross(subtract(b, a, edgeA), subtract(c, a, edgeB), across);
    const volume = (weight * dot(subtract(a, apex, edgeA), across)) / 6;
    sum.volume += volume;
    enclose(enclose(enclose(sum.bounds, a), b), c);
    sum.area -= (weight * dot(across, normal)) / 2;
    addScaled(sum.moment, add(add(a, b, edgeA), add(c, apex, edgeB), edgeA), volume / 4, sum.moment);
  };
  const cut = (from: number, to: number, out: Vec3): Vector =>
    lerp(points[from], points[to], depths[from] / (depths[from] - depths[to]), out);
  for (let i = 0; i < indices.length; i += 3) {
    const wet =
      Number(depths[indices[i]] > 0) + Number(depths[indices[i + 1]] > 0) + Number(depths[indices[i + 2]] > 0);
    if (!wet) continue;
    // Start at the corner that is alone on its side of the plane.
    let turn = 0;
    while (wet < 3 && depths[indices[i + turn]] > 0 !== (wet === 1)) turn++;
    const [a, b, c] = [indices[i + turn], indices[i + ((turn + 1) % 3)], indices[i + ((turn + 2) % 3)]];
    if (wet === 3) addTriangle(points[a], points[b], points[c]);
    else if (wet === 1) addTriangle(points[a], cut(a, b, first), cut(a, c, second));
    else {
      addTriangle(cut(a, b, first), points[b], points[c]);
      addTriangle(first, points[c], cut(a, c, second));
    }
  }
}

function addBall(centre: Vector, radius: number, normal: Vector, level: number, sum: Displacement): void {
  const height = Math.min(level - dot(centre, normal) + radius, 2 * radius);
  if (height <= 0) return;
  const dry = 2 * radius - height;
  const volume = (Math.PI * height * height * (3 * radius - height)) / 3;
  sum.volume += volume;
  sum.area += Math.PI * height * dry;
  const half = height < radius ? Math.sqrt(height * dry) : radius;
  for (const side of [-half, half]) enclose(sum.bounds, addScaled(centre, ONE, side));
  add(
    sum.moment,
    scaled(addScaled(centre, normal, (-3 * dry * dry) / (4 * (3 * radius - height))), volume),
    sum.moment,
  );
}

/** What of the solids lies below the plane of the points p with p · normal = level. */
export function displacementOf(solids: readonly Solid[], normal: Vector, level: number): Displacement {
  const sum = { volume: 0, moment: vec3(), area: 0, bounds: emptyBounds() };
  for (const solid of solids) {
    if ('radius' in solid) addBall(solid.centre, solid.radius, normal, level, sum);
    else addPolyhedron(solid, normal, level, sum);
  }
  sum.area = Math.max(sum.area, 0);
  return sum;
}

export function volumeOf(solid: Solid): number {
  return displacementOf([solid], UP, Infinity).volume;
}
