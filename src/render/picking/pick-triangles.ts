import { Box3, Triangle, Vector3, type Ray } from 'three';
import type { ModelMesh } from '../../assets/geometry/model.js';

/** The branching factor of a mesh's bounding volume hierarchy (BVH), and the most triangles in a leaf. */
const BRANCHES = 16;

/**
 * A BVH node over a range of triangles. Triangles with nearby indices are usually near in space, so nothing is sorted.
 */
interface BvhNode {
  readonly box: Box3;
  readonly first: number;
  readonly end: number;
  readonly children: readonly BvhNode[];
}

const trees = new WeakMap<ModelMesh, BvhNode>();
const triangle = new Triangle();
const hitPoint = new Vector3();

function load({ points, indices }: ModelMesh, index: number): Triangle {
  triangle.a.fromArray(points, indices[index * 3] * 3);
  triangle.b.fromArray(points, indices[index * 3 + 1] * 3);
  triangle.c.fromArray(points, indices[index * 3 + 2] * 3);
  return triangle;
}

function buildNode(mesh: ModelMesh, first: number, end: number): BvhNode {
  const box = new Box3();
  const children: BvhNode[] = [];
  if (end - first <= BRANCHES) {
    for (let i = first; i < end; i++) {
      const { a, b, c } = load(mesh, i);
      box.expandByPoint(a).expandByPoint(b).expandByPoint(c);
    }
  } else {
    const size = Math.max(BRANCHES, Math.ceil((end - first) / BRANCHES));
    for (let i = first; i < end; i += size) children.push(buildNode(mesh, i, Math.min(i + size, end)));
    for (const child of children) box.union(child.box);
  }
  return { box, first, end, children };
}

/** Calls `onTriangle` for the triangles in each leaf whose box, in model space, it `reaches`. The triangle is reused. */
export function visitTriangles(
  mesh: ModelMesh,
  reaches: (box: Box3) => boolean,
  onTriangle: (triangle: Triangle, index: number) => void,
): void {
  const visit = ({ box, first, end, children }: BvhNode): void => {
    if (!reaches(box)) return;
    if (children.length) children.forEach(visit);
    else for (let i = first; i < end; i++) onTriangle(load(mesh, i), i);
  };
  const tree = trees.get(mesh) ?? buildNode(mesh, 0, mesh.indices.length / 3);
  trees.set(mesh, tree);
  visit(tree);
}

/** Calls `onHit` for each triangle that a ray in model space hits. The callback's arguments are reused. */
export function intersectTriangles(
  mesh: ModelMesh,
  ray: Ray,
  twoSided: boolean,
  onHit: (point: Vector3, triangle: Triangle) => void,
): void {
  visitTriangles(
    mesh,
    (box) => ray.intersectsBox(box),
    ({ a, b, c }) => ray.intersectTriangle(a, b, c, !twoSided, hitPoint) && onHit(hitPoint, triangle),
  );
}
