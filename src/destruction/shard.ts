import { BufferAttribute, BufferGeometry, Matrix3, type Material, type Matrix4 } from 'three';
import type { ModelMesh } from '../assets/model.js';
import type { Vector } from '../math/vector.js';

/** One piece of a broken model, around its own centre, in metres. Its geometries have no index. */
export interface Shard {
  /** From the model's origin. */
  readonly centre: Vector;
  /** The faces that it had, by the model's material. */
  readonly outer: readonly { readonly geometry: BufferGeometry; readonly material: Material | null }[];
  /** The faces that the break made. */
  readonly inner: BufferGeometry | null;
  /** Its corners, each once, for its collider. */
  readonly points: Float32Array;
}

/** A mesh as plain arrays of positions, normals and texture coordinates, placed by `matrix`, facing outward. */
export function plainGeometry(mesh: ModelMesh, matrix: Matrix4): BufferGeometry {
  const count = mesh.points.length / 3;
  const indices = mesh.indices.slice();
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(mesh.points.slice(), 3).applyMatrix4(matrix))
    .setIndex(new BufferAttribute(matrix.determinant() < 0 ? indices.reverse() : indices, 1));
  const copy = (name: string, size: number): BufferAttribute => {
    const from = mesh.geometry.getAttribute(name) as BufferAttribute | undefined;
    const values = Float32Array.from(
      { length: count * size },
      (_, i) => from?.getComponent(Math.floor(i / size), i % size) ?? 0,
    );
    return new BufferAttribute(values, size);
  };
  const whole = mesh.matrix ? matrix.clone().multiply(mesh.matrix) : matrix;
  if (!mesh.geometry.hasAttribute('normal')) geometry.computeVertexNormals();
  else geometry.setAttribute('normal', copy('normal', 3).applyNormalMatrix(new Matrix3().getNormalMatrix(whole)));
  return geometry.setAttribute('uv', copy('uv', 2));
}

/** The distinct vertices of some geometries. Rapier's time to make a hull grows with their number. */
export function cornersIn(geometries: readonly BufferGeometry[]): Float32Array {
  const corners = new Map<string, number[]>();
  for (const geometry of geometries) {
    const { array } = geometry.getAttribute('position');
    for (let i = 0; i < array.length; i += 3) {
      const corner = [array[i], array[i + 1], array[i + 2]];
      corners.set(corner.map((value) => Math.round(value * 1e4)).join(), corner);
    }
  }
  return new Float32Array([...corners.values()].flat());
}
