import type { Mesh, Object3D } from 'three';
import { instanceMatricesOf } from '../../../assets/geometry/mesh-instances.js';
import { ModelMesh } from '../../../assets/geometry/model.js';

/** The vertices of each mesh in a copy of a file's nodes, in the model's space, as the copy is posed now. */
export function posedPoints(copy: Object3D): Float32Array[] {
  const { parent } = copy;
  copy.parent = null;
  copy.updateMatrixWorld(true);
  const meshes = (copy.getObjectsByProperty('isMesh', true) as Mesh[]).filter(({ geometry }) =>
    geometry.hasAttribute('position'),
  );
  const points = meshes.flatMap((mesh) =>
    instanceMatricesOf(mesh).map((matrix) => new ModelMesh(mesh, null, matrix).points),
  );
  copy.parent = parent;
  copy.updateMatrixWorld(true);
  return points;
}
