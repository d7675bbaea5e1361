import { Matrix4, type InstancedMesh, type Mesh } from 'three';

/** Where a mesh is drawn: once, or once for each of its instances. */
export function instanceMatricesOf(mesh: Mesh): Matrix4[] {
  if (!('isInstancedMesh' in mesh)) return [mesh.matrixWorld];
  const { count, instanceMatrix } = mesh as InstancedMesh;
  return Array.from({ length: count }, (_, i) =>
    new Matrix4().fromArray(instanceMatrix.array, i * 16).premultiply(mesh.matrixWorld),
  );
}
