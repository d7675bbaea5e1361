import { add, dot, normalized, scaled, vec3, type Vector } from '../../math/vector.js';
import { edgeKey, edgesAround, meanOf, type MeshEdge, type MeshFace, type Polygons } from './polygons.js';

/** Limits a vertex on a sharp ridge to four times the extrusion distance. */
const MIN_MITER_COSINE = 0.25;
const PARALLEL = 0.9999;

function flipped({ vertices, color, uvs }: MeshFace): MeshFace {
  return { vertices: [...vertices].reverse(), color, uvs: uvs && [...uvs].reverse() };
}

/** Splits faces into edge-connected regions. */
function regionsOf(mesh: Polygons, faces: readonly number[], byEdge: ReadonlyMap<number, number>): Set<number>[] {
  const left = new Set(faces);
  const regions: Set<number>[] = [];
  for (const first of left) {
    const region = new Set([first]);
    for (const face of region) {
      left.delete(face);
      for (const [from, to] of edgesAround(mesh.faces[face])) {
        const neighbour = byEdge.get(edgeKey(to, from)) ?? -1;
        if (left.has(neighbour)) region.add(neighbour);
      }
    }
    regions.push(region);
  }
  return regions;
}

/** The offset of each vertex that moves every adjacent face out by the distance. */
function offsetsOf(mesh: Polygons, faces: readonly MeshFace[], by: number | Vector): Map<number, Vector> {
  const around = new Map<number, Vector[]>();
  for (const face of faces) {
    const normal = normalized(mesh.areaOf(face));
    for (const vertex of face.vertices) {
      const normals = around.get(vertex) ?? [];
      if (normals.every((known) => dot(known, normal) < PARALLEL)) around.set(vertex, [...normals, normal]);
    }
  }
  const offset = (normals: Vector[]): Vector => {
    if (typeof by !== 'number') return by;
    const mean = meanOf(normals);
    return scaled(normalized(mean), by / Math.max(MIN_MITER_COSINE, dot(mean, normalized(mean))));
  };
  return new Map([...around].map(([vertex, normals]) => [vertex, offset(normals)]));
}

/** @returns The new faces around the sides. */
export function extrudeFaces(mesh: Polygons, chosen: readonly number[], by: number | Vector): number[] {
  const byEdge = mesh.facesByEdge();
  const across = ([from, to]: MeshEdge): number => byEdge.get(edgeKey(to, from)) ?? -1;
  return regionsOf(mesh, chosen, byEdge).flatMap((region) => {
    const faces = [...region].map((index) => mesh.faces[index]);
    const rim = faces.flatMap((face) =>
      edgesAround(face).flatMap((edge) => (region.has(across(edge)) ? [] : [{ edge, color: face.color }])),
    );
    // An unconnected sheet leaves a copy behind, and so becomes a closed mesh.
    const loose = rim.length > 0 && rim.every(({ edge }) => across(edge) < 0);
    const area = faces.reduce((sum, face) => add(sum, mesh.areaOf(face)), vec3());
    const backward = loose && (typeof by === 'number' ? by : dot(by, area)) < 0;
    const outward = (face: MeshFace): MeshFace => (backward ? flipped(face) : face);

    const onRim = new Set(rim.map(({ edge }) => edge[0]));
    const moved: number[] = [];
    for (const [vertex, offset] of offsetsOf(mesh, faces, by))
      moved[vertex] = mesh.putVertex(
        add(mesh.vertices[vertex], offset),
        loose || onRim.has(vertex) ? undefined : vertex,
      );
    [...region].forEach((index, i) => {
      mesh.putFace(outward({ ...faces[i], vertices: faces[i].vertices.map((vertex) => moved[vertex]) }), index);
      if (loose) mesh.putFace(outward(flipped(faces[i])));
    });
    return rim.map(({ edge: [a, b], color }) =>
      mesh.putFace(outward({ vertices: [a, b, moved[b], moved[a]], color, uvs: null })),
    );
  });
}

/** @returns The far edge of each new face. */
export function extrudeEdges(mesh: Polygons, edges: readonly MeshEdge[], offset: Vector): MeshEdge[] {
  const byEdge = mesh.facesByEdge();
  const copies: number[] = [];
  const moved = (vertex: number): number => (copies[vertex] ??= mesh.putVertex(add(mesh.vertices[vertex], offset)));
  return edges.map(([from, to]) => {
    const along = byEdge.get(edgeKey(from, to));
    const owner = along ?? byEdge.get(edgeKey(to, from));
    // Traverse the edge in the opposite direction to the adjacent face, so that both have the same winding.
    const [a, b] = along === undefined ? [from, to] : [to, from];
    const color = owner === undefined ? null : mesh.faces[owner].color;
    mesh.putFace({ vertices: [a, b, moved(b), moved(a)], color, uvs: null });
    return [moved(from), moved(to)];
  });
}
