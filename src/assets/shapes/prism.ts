import { ShapeUtils, Vector2, type BufferGeometry } from 'three';
import { vec3, type Point } from '../../math/vector.js';
import { MeshData } from './mesh-data.js';
import { edgesOf, samePoint, normalizeOutline } from './outline.js';

/** Extrudes an outline in the unit square along Z, from −0.5 to 0.5. Each end and each side has the whole texture. */
export function prism(outline: readonly Point[]): BufferGeometry {
  const points = normalizeOutline(outline);
  if (samePoint(points[0], points[points.length - 1])) points.pop();
  const mesh = new MeshData();
  const corners = points.map(({ x, y }) => new Vector2(x, y));
  const triangles = ShapeUtils.triangulateShape(corners, []);
  for (const side of [1, -1]) {
    const at = points.map(({ x, y }) => mesh.vertex(vec3(x, y, side / 2), vec3(0, 0, side), 0.5 + x * side, 0.5 + y));
    for (const [a, b, c] of triangles) mesh.triangle(at[a], at[side > 0 ? b : c], at[side > 0 ? c : b]);
  }
  for (const { from, to, fromNormal, toNormal } of edgesOf([...points, points[0]])) {
    const corner = ({ x, y }: Point, normal: Point, u: number, v: number): number =>
      mesh.vertex(vec3(x, y, 0.5 - u), vec3(normal.x, normal.y, 0), u, v);
    const [a, b] = [corner(from, fromNormal, 0, 0), corner(from, fromNormal, 1, 0)];
    const [c, d] = [corner(to, toNormal, 1, 1), corner(to, toNormal, 0, 1)];
    mesh.triangle(a, b, c);
    mesh.triangle(a, c, d);
  }
  return mesh.toGeometry();
}
