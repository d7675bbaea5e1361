import type { Vector } from '../../math/vector.js';

/** An indexed triangle mesh. */
export type Triangles = [points: Float32Array, indices: Uint32Array];

/** Merges meshes into one and scales it. A mirroring scale reverses the winding. */
export function bake(
  meshes: readonly { points: Float32Array; indices: Uint32Array }[],
  { x, y, z }: Vector,
): Triangles {
  const points = new Float32Array(meshes.reduce((sum, mesh) => sum + mesh.points.length, 0));
  const indices = new Uint32Array(meshes.reduce((sum, mesh) => sum + mesh.indices.length, 0));
  const scale = [x, y, z];
  let [point, index] = [0, 0];
  for (const mesh of meshes) {
    for (const corner of mesh.indices) indices[index++] = corner + point / 3;
    for (const value of mesh.points) points[point] = value * scale[point++ % 3];
  }
  return [points, x * y * z < 0 ? indices.reverse() : indices];
}
