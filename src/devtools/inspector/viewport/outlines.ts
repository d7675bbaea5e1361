import { cornersOf } from '../../../math/bounds.js';
import { rotate } from '../../../math/rotation.js';
import { add, cross, dot, normalized, scaled, subtract, vec3, type Vector } from '../../../math/vector.js';
import type { ColliderShape } from '../../../physics/colliders/collider-shape.js';
import type { Triangles } from '../../../physics/rapier/collider-triangles.js';

/** Line segments, as consecutive pairs of endpoints. */
export type Lines = readonly Vector[];

/** An edge of a mesh, with the normals of its one or two faces. */
interface Edge {
  readonly ends: Lines;
  readonly normals: Vector[];
}

/** A collider's outline, in its body's frame. */
interface Outline {
  readonly lines: Lines;
  /** The edges of curved surfaces. Only those on the silhouette are drawn. */
  readonly smooth: readonly Edge[];
}

const CIRCLE_SEGMENTS = 32;
/** Cosines between face normals. Above `COPLANAR` an edge is dropped, and below `SHARP` it is always drawn. */
const COPLANAR = 0.9999;
const SHARP = 0.82;
const BOX_EDGES = [0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7];

const cache = new WeakMap<ColliderShape, Outline>();

/** The edges of a box, from its corners in the order of `cornersOf`. */
export function boxLines(corners: readonly Vector[]): Lines {
  return BOX_EDGES.map((corner) => corners[corner]);
}

function circle(pointAt: (cos: number, sin: number) => Vector): Vector[] {
  return Array.from({ length: CIRCLE_SEGMENTS * 2 }, (_, i) => {
    // Offset by half a segment, so that no point lies where a capsule's hemispheres meet.
    const angle = ((Math.ceil(i / 2) + 0.5) / CIRCLE_SEGMENTS) * 2 * Math.PI;
    return pointAt(Math.cos(angle), Math.sin(angle));
  });
}

function roundLines({ type, size }: ColliderShape): Lines {
  const [radius, half] = [size.x / 2, size.y / 2];
  const ring = (y: number): Vector[] => circle((cos, sin) => vec3(cos * radius, y, sin * radius));
  if (type === 'cylinder' || type === 'cone') {
    const feet = [vec3(radius, -half), vec3(-radius, -half), vec3(0, -half, radius), vec3(0, -half, -radius)];
    const sides = feet.flatMap((foot) => [foot, type === 'cone' ? vec3(0, half) : vec3(foot.x, half, foot.z)]);
    return [...ring(-half), ...sides, ...(type === 'cone' ? [] : ring(half))];
  }
  const waist = type === 'capsule' ? Math.max(0, half - radius) : 0;
  const height = (sin: number): number => sin * radius + Math.sign(sin) * waist;
  return [
    ...ring(waist),
    ...(waist ? ring(-waist) : []),
    ...circle((cos, sin) => vec3(cos * radius, height(sin), 0)),
    ...circle((cos, sin) => vec3(0, height(sin), cos * radius)),
  ];
}

function edgesOf({ vertices, indices }: Triangles, { position, rotation }: ColliderShape): Edge[] {
  if (!indices) return [];
  const pointOf = (i: number): Vector =>
    add(rotate(vec3(vertices[i * 3], vertices[i * 3 + 1], vertices[i * 3 + 2]), rotation), position);
  const edges = new Map<number, Edge>();
  for (let i = 0; i < indices.length; i += 3) {
    const corners = [...indices.subarray(i, i + 3)];
    const points = corners.map(pointOf);
    const normal = normalized(cross(subtract(points[1], points[0]), subtract(points[2], points[0])));
    corners.forEach((from, j) => {
      const to = corners[(j + 1) % 3];
      const key = Math.min(from, to) * vertices.length + Math.max(from, to);
      const other = edges.get(key);
      if (!other) edges.set(key, { ends: [points[j], points[(j + 1) % 3]], normals: [normal] });
      else if (dot(other.normals[0], normal) > COPLANAR) edges.delete(key);
      else other.normals.push(normal);
    });
  }
  return [...edges.values()];
}

function buildOutline(shape: ColliderShape, triangles: () => Triangles[]): Outline {
  const { type, size, model, position, rotation } = shape;
  if (model) {
    const edges = triangles().flatMap((part) => edgesOf(part, shape));
    const isSmooth = ({ normals }: Edge): boolean => normals.length > 1 && dot(normals[0], normals[1]) > SHARP;
    return { lines: edges.flatMap((edge) => (isSmooth(edge) ? [] : edge.ends)), smooth: edges.filter(isSmooth) };
  }
  const half = scaled(size, 0.5);
  const lines = type === 'box' ? boxLines(cornersOf({ min: scaled(half, -1), max: half })) : roundLines(shape);
  return { lines: lines.map((point) => add(rotate(point, rotation), position)), smooth: [] };
}

/** Returns a collider's outline, and caches it. `triangles` is called only for a mesh collider. */
export function outlineOf(shape: ColliderShape, triangles: () => Triangles[]): Outline {
  const outline = cache.get(shape) ?? buildOutline(shape, triangles);
  cache.set(shape, outline);
  return outline;
}

/** The lines to draw from a view direction: the sharp edges, and the silhouette of curved surfaces. */
export function visibleLines({ lines, smooth }: Outline, directionToCamera: Vector): Lines {
  const silhouette = smooth.filter(
    ({ normals }) => dot(normals[0], directionToCamera) * dot(normals[1], directionToCamera) <= 0,
  );
  return silhouette.length ? lines.concat(silhouette.flatMap(({ ends }) => ends)) : lines;
}
