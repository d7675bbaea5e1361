import { Matrix4, type InstancedMesh, type Mesh } from 'three';

/** A mesh's world matrix or, for an instanced mesh, the world matrix of each instance. */
export function instanceMatricesOf(mesh: Mesh): Matrix4[] {
  if (!('isInstancedMesh' in mesh)) return [mesh.matrixWorld];
  const { count, instanceMatrix } = mesh as InstancedMesh;
  return Array.from({ length: count }, (_, i) =>
    new Matrix4().fromArray(instanceMatrix.array, i * 16).premultiply(mesh.matrixWorld),
  );
}
