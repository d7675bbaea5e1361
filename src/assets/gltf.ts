import { LoaderUtils, LoadingManager, Matrix4, type Material, type Mesh, type Object3D, type Texture } from 'three';
import type { AnimationClip, BufferGeometry, InstancedMesh, SkinnedMesh, WebGLRenderer } from 'three';
import { GLTFLoader, type GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { causeOf } from '../core/problems.js';
import { addDecoders } from './decoders.js';
import { Model, ModelMesh } from './model.js';

const MOST_MEGABYTES = 256;
const COMPONENTS: Partial<Record<string, number>> = { VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };
/** By glTF's codes for short, unsigned short, unsigned int and float. */
const COMPONENT_BYTES: Partial<Record<number, number>> = { 5122: 2, 5123: 2, 5125: 4, 5126: 4 };

const isMesh = (object: Object3D): object is Mesh => 'isMesh' in object;

function meshesOf(scene: Object3D): ModelMesh[] {
  const meshes: ModelMesh[] = [];
  scene.traverse((object) => {
    if (!isMesh(object) || !object.geometry.hasAttribute('position')) return;
    // The loader gives each primitive a mesh of its own, so there is one material.
    const material = object.material as Material;
    if (!('isInstancedMesh' in object)) {
      meshes.push(new ModelMesh(object, material, object.matrixWorld));
      return;
    }
    const copies = object as InstancedMesh;
    for (let i = 0; i < copies.count; i++) {
      const matrix = new Matrix4().fromArray(copies.instanceMatrix.array, i * 16);
      meshes.push(new ModelMesh(copies, material, matrix.premultiply(copies.matrixWorld)));
    }
  });
  return meshes;
}

function canBeInstanced(scene: Object3D): boolean {
  let plain = true;
  scene.traverse((object) => {
    const { isSkinnedMesh, morphTargetInfluences } = object as Partial<SkinnedMesh>;
    if (isSkinnedMesh || morphTargetInfluences || 'isLine' in object || 'isPoints' in object) plain = false;
  });
  return plain;
}

/** A parsed glTF file. */
export class GltfModelData extends Model {
  readonly clips: readonly AnimationClip[];
  readonly #scene: Object3D;

  constructor({ scene, animations }: GLTF) {
    scene.updateMatrixWorld(true);
    // A copy of the scene would bring the file's lights along, which a batch cannot. Hiding one would hide its children.
    scene.traverse((object) => {
      if ('isLight' in object) object.layers.disableAll();
    });
    super(meshesOf(scene), canBeInstanced(scene) ? null : () => clone(scene));
    this.clips = animations;
    this.#scene = scene;
    for (const { material } of this.meshes) if (material) material.userData.imagesFromTop = true;
  }

  override dispose(): void {
    // Lines and points are in the scene, and not among the meshes.
    this.#scene.traverse((object) => {
      const { geometry, material } = object as Partial<Mesh<BufferGeometry, Material>>;
      geometry?.dispose();
      material?.dispose();
      for (const value of Object.values(material ?? {}) as (Partial<Texture> | null)[]) {
        if (!value?.isTexture) continue;
        value.dispose?.();
        (value.image as Partial<ImageBitmap> | null)?.close?.();
      }
    });
  }
}

interface Layout {
  readonly accessors?: readonly { readonly count: number; readonly type: string; readonly componentType: number }[];
}

/** A few compressed bytes can stand for gigabytes, so the size is read before anything is unpacked. */
function checkSize({ accessors = [] }: Layout): null {
  const bytes = accessors.reduce(
    (sum, { count, type, componentType }) =>
      sum + count * (COMPONENTS[type] ?? 1) * (COMPONENT_BYTES[componentType] ?? 1),
    0,
  );
  const megabytes = Math.ceil(bytes / 1024 / 1024);
  if (megabytes > MOST_MEGABYTES)
    throw new Error(`it unpacks to ${megabytes} MB, and the limit is ${MOST_MEGABYTES} MB`);
  return null;
}

function explain(error: unknown): string {
  if (error instanceof SyntaxError) return `its JSON is cut off or damaged (${causeOf(error)})`;
  // The loader trusts every index and length in a file, and stumbles on a wrong one.
  if (error instanceof TypeError || error instanceof RangeError)
    return `it is damaged, which a glTF validator can explain (${causeOf(error)})`;
  return causeOf(error).replace(/^THREE\.\w+: /, '');
}

export async function parseGltf(
  bytes: ArrayBuffer,
  url: URL,
  flaws: string[],
  renderer: () => WebGLRenderer | null,
): Promise<GltfModelData> {
  const base = url.protocol.startsWith('http') ? LoaderUtils.extractUrlBase(url.origin + url.pathname) : '';
  const files = new LoadingManager();
  files.onError = (address) => {
    const name = address.startsWith('blob:') ? 'an image inside it' : `"${address.replace(base, '')}", which it needs,`;
    flaws.push(`${name} could not be loaded`);
  };
  const loader = new GLTFLoader(files).register(({ json }) => ({
    name: 'size limit',
    beforeRoot: () => checkSize(json as Layout),
  }));
  const freeDecoders = await addDecoders(loader, bytes, renderer);
  try {
    const gltf = await loader.parseAsync(bytes, base);
    const model = gltf.scenes.length ? new GltfModelData(gltf) : null;
    if (!model?.meshes.length) throw new Error('its scene has no meshes');
    if (!model.meshes.every(({ points }) => points.every(Number.isFinite)))
      throw new Error('it has vertices that are not numbers');
    return model;
  } catch (error) {
    // A missing part is the cause of the failure, and so not a second problem.
    const [missing] = flaws.splice(0) as (string | undefined)[];
    throw new Error(missing ?? explain(error), { cause: error });
  } finally {
    freeDecoders();
  }
}
