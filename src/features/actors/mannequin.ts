import { MeshStandardMaterial } from 'three';
import { Cache, type Lease } from '../../assets/cache/cache.js';
import { Model, ModelMesh } from '../../assets/geometry/model.js';
import { acquireShape } from '../../assets/shapes/shapes.js';
import { ONE, type Vector } from '../../math/vector.js';

/** The visor's size, and how far its centre is below the top of the head and in front of the axis, in body widths. */
const VISOR = { width: 0.8, height: 0.46, depth: 0.6, down: 0.56, forward: 0.28 };

const mannequins = new Cache<Model>((model) => model.dispose());

/** A capsule in the unit box, with a visor that shows which way it faces. */
export function acquireMannequin(size: Vector): Lease<Model> {
  const width = Math.min(1, Math.min(size.x, size.z) / size.y);
  return mannequins.acquire(width, () => {
    const [capsule, sphere] = [acquireShape('capsule', size, null), acquireShape('sphere', ONE, null)];
    const [body, visor] = [capsule, sphere].map(({ value }) => value.meshes[0].geometry.clone());
    capsule.release();
    sphere.release();
    visor.scale(VISOR.width, VISOR.height * width, VISOR.depth).translate(0, 0.5 - VISOR.down * width, VISOR.forward);
    return new Model([
      ModelMesh.of(body),
      ModelMesh.of(visor, new MeshStandardMaterial({ color: '#1c2230', roughness: 0.25 })),
    ]);
  });
}
