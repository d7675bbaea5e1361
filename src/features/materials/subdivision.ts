import { BufferAttribute, BufferGeometry } from 'three';
import { Cache, type Lease } from '../../assets/cache/cache.js';
import { Model, ModelMesh } from '../../assets/geometry/model.js';

/** A shape is divided less often if it would have more triangles than this. */
const MAX_TRIANGLES = 131_072;

const models = new Cache<Model>((model) => model.dispose());

/** Cuts each edge of each triangle into `parts`. */
function subdivide({ geometry, indices }: ModelMesh, parts: number): BufferGeometry {
  const weights: number[][] = [];
  const pattern: number[] = [];
  for (let row = 0; row <= parts; row++) {
    for (let column = 0; column <= parts - row; column++) {
      const here = weights.push([parts - row - column, column, row].map((steps) => steps / parts)) - 1;
      const above = here + parts - row + 1;
      if (column < parts - row) pattern.push(here, here + 1, above);
      if (column < parts - row - 1) pattern.push(here + 1, above + 1, above);
    }
  }
  const triangles = indices.length / 3;
  const result = new BufferGeometry();
  for (const [name, source] of Object.entries(geometry.attributes)) {
    const { itemSize } = source;
    const values = new Float32Array(triangles * weights.length * itemSize);
    for (let i = 0; i < values.length; i++) {
      const vertex = Math.floor(i / itemSize);
      const first = 3 * Math.floor(vertex / weights.length);
      values[i] = weights[vertex % weights.length].reduce(
        (sum, weight, corner) => sum + weight * source.getComponent(indices[first + corner], i % itemSize),
        0,
      );
    }
    result.setAttribute(name, new BufferAttribute(values, itemSize));
  }
  const index = Uint32Array.from(
    { length: triangles * pattern.length },
    (_, i) => Math.floor(i / pattern.length) * weights.length + pattern[i % pattern.length],
  );
  return result.setIndex(new BufferAttribute(index, 1));
}

/** Leases a built-in shape with more vertices, for a vertex shader to move. Null if it has enough already. */
export function acquireSubdivided(model: Model, wanted: number): Lease<Model> | null {
  const [mesh] = model.meshes;
  const parts = Math.min(wanted, Math.floor(Math.sqrt((3 * MAX_TRIANGLES) / mesh.indices.length)));
  if (parts < 2) return null;
  return models.acquire(`${mesh.geometry.id} ${parts}`, () => new Model([ModelMesh.of(subdivide(mesh, parts))]));
}
