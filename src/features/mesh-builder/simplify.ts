import reduce from '../../assets/geometry/simplify.worker.js';
import { runInWorker } from '../../core/workers/off-thread.js';
import type { Point, Vector } from '../../math/vector.js';
import type { MeshFace, Polygons } from './polygons.js';
import { trianglesOf } from './to-geometry.js';

/** Weights for each corner's attributes: an id for its face's colour and use of UVs, then u and v. */
const TRAIT_WEIGHTS = [0, 1, 1];

/** A mesh with fewer triangles and no unused vertices. Colour borders and texture seams are preserved. */
export async function simplified(
  mesh: Polygons,
  share: number,
  error: number,
): Promise<{ faces: MeshFace[]; vertices: Vector[] }> {
  const corners: { position: Vector; vertex: number; color: string | null; uv: Point | undefined }[] = [];
  const indices = mesh.faces.flatMap((face) => {
    const first = corners.length;
    face.vertices.forEach((vertex, i) =>
      corners.push({ position: mesh.vertices[vertex], vertex, color: face.color, uv: face.uvs?.[i] }),
    );
    return trianglesOf(mesh, face).flatMap((triangle) => triangle.map((place) => first + place));
  });
  const materialIds = new Map<string, number>();
  const traits = corners.flatMap(({ color, uv }) => {
    const key = `${color} ${!uv}`;
    if (!materialIds.has(key)) materialIds.set(key, materialIds.size);
    return [materialIds.get(key) ?? 0, uv?.x ?? 0, uv?.y ?? 0];
  });
  const kept = await runInWorker(reduce, {
    positions: Float32Array.from(corners.flatMap(({ position: { x, y, z } }) => [x, y, z])),
    indices: Uint32Array.from(indices),
    traits: Float32Array.from(traits),
    weights: TRAIT_WEIGHTS,
    seamsFrom: 0,
    share,
    error,
  });

  const vertices: Vector[] = [];
  const renumbered: number[] = [];
  const faces = Array.from({ length: kept.length / 3 }, (_, i) => {
    const three = Array.from(kept.subarray(i * 3, i * 3 + 3), (corner) => corners[corner]);
    const uvs = three.flatMap(({ uv }) => uv ?? []);
    return {
      vertices: three.map(({ vertex, position }) => (renumbered[vertex] ??= vertices.push(position) - 1)),
      color: three[0].color,
      uvs: uvs.length === 3 ? uvs : null,
    };
  });
  return { faces, vertices };
}
