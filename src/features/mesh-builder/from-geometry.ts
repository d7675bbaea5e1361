import { Color, Vector3, type BufferAttribute, type BufferGeometry } from 'three';
import { ModelMesh } from '../../assets/geometry/model.js';
import { samePoint } from '../../assets/shapes/outline.js';
import { boundsOf, sizeOf } from '../../math/bounds.js';
import { distance, dot, frozenPoint, longestSide, normalized } from '../../math/vector.js';
import { edgesAround, type MeshFace, type Polygons } from './polygons.js';

/** Corners that round to the same millionth of the mesh's size are welded into one vertex. */
const WELD_PARTS = 1e6;
/** Two triangles merge into a quad only if their normals differ by at most about 8°. */
const FLAT = 0.99;

/** The quad that two triangles form, or null if they are not the halves of one. */
function quadOf(mesh: Polygons, a: MeshFace, b: MeshFace): MeshFace | null {
  if (a.vertices.length > 3 || a.color !== b.color) return null;
  const theirs = edgesAround(b);
  const at = edgesAround(a).findIndex(([from, to]) => theirs.some((edge) => edge[0] === to && edge[1] === from));
  if (at < 0 || dot(normalized(mesh.areaOf(a)), normalized(mesh.areaOf(b))) < FLAT) return null;
  const from = b.vertices.indexOf(a.vertices[at]);
  const [far, to] = [(from + 1) % 3, (from + 2) % 3];
  // A quad's diagonal is the longest side of at least one half. This rules out the spokes of a triangle fan.
  const isLongest = (face: MeshFace, edge: number): boolean => {
    const sides = edgesAround(face).map(([p, q]) => distance(mesh.vertices[p], mesh.vertices[q]));
    return sides.every((side, i) => i === edge || side * (1 + 1e-5) < sides[edge]);
  };
  if (!isLongest(a, at) && !isLongest(b, to)) return null;
  if (a.uvs && b.uvs && !(samePoint(a.uvs[at], b.uvs[from]) && samePoint(a.uvs[(at + 1) % 3], b.uvs[to]))) return null;
  const joined = <T>(own: readonly T[], other: readonly T[]): T[] => [
    ...own.slice(0, at + 1),
    other[far],
    ...own.slice(at + 1),
  ];
  return { ...a, vertices: joined(a.vertices, b.vertices), uvs: a.uvs && b.uvs && joined(a.uvs, b.uvs) };
}

/** Adds a geometry's triangles, welding coincident corners and merging triangle pairs into quads. */
export function addGeometry(mesh: Polygons, geometry: BufferGeometry): void {
  const { points, indices } = ModelMesh.of(geometry);
  const { uv, color } = geometry.attributes as Partial<Record<string, BufferAttribute>>;
  const fineness = WELD_PARTS / (longestSide(sizeOf(boundsOf(points))) || 1);
  const known = new Map<string, number>();
  const vertexOf = (corner: number): number => {
    const point = new Vector3().fromArray(points, corner * 3);
    const key = [...point].map((value) => Math.round(value * fineness)).join();
    const vertex = known.get(key) ?? mesh.putVertex(point);
    known.set(key, vertex);
    return vertex;
  };
  for (let i = 0; i < indices.length; i += 3) {
    const corners = [...indices.subarray(i, i + 3)];
    const face: MeshFace = {
      vertices: corners.map(vertexOf),
      color: color ? `#${new Color().fromBufferAttribute(color, corners[0]).getHexString()}` : null,
      uvs: uv ? corners.map((corner) => frozenPoint(uv.getX(corner), uv.getY(corner))) : null,
    };
    if (new Set(face.vertices).size < 3) continue;
    const last = mesh.faces.length - 1;
    const quad = last < 0 ? null : quadOf(mesh, mesh.faces[last], face);
    mesh.putFace(quad ?? face, quad ? last : undefined);
  }
}
