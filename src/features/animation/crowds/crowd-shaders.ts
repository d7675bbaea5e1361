import { Matrix4, MeshDepthMaterial, MeshDistanceMaterial } from 'three';
import type { DataTexture, InstancedMesh, Material } from 'three';
import { beforeMain, replaceInShader } from '../../../render/materials/shader-source.js';

// Each instance has one row of the bone texture. three numbers the bones along the rows.
const OWN_BONES = /* glsl */ `
  #if defined(USE_SKINNING) && defined(USE_INSTANCING)
    mat4 instanceBoneMatrix(float bone) {
      return getBoneMatrix(bone + float(gl_InstanceID * (textureSize(boneTexture, 0).x / 4)));
    }
    #define getBoneMatrix instanceBoneMatrix
  #endif
`;

// three assumes that an instance's matrix has no shear, but a node that turns inside a stretched one has.
const SHEARED_NORMAL = /* glsl */ `
  #include <defaultnormal_vertex>
  #ifdef USE_INSTANCING
    transformedNormal = normalMatrix * (objectNormal * inverse(mat3(instanceMatrix)));
    #ifdef FLIP_SIDED
      transformedNormal = -transformedNormal;
    #endif
  #endif
`;

const IDENTITY = new Matrix4();
const hooks = new WeakSet<object>();

/** Edits a material's vertex shader after its own patches, unless it has been edited already. */
function patchVertex(material: Material, edit: (source: string) => string): void {
  const own: { onBeforeCompile: Material['onBeforeCompile'] } = material;
  if (hooks.has(own.onBeforeCompile)) return;
  const [compile, cacheKey] = [material.onBeforeCompile.bind(material), material.customProgramCacheKey.bind(material)];
  const hook: Material['onBeforeCompile'] = (shader, renderer) => {
    compile(shader, renderer);
    shader.vertexShader = edit(shader.vertexShader);
  };
  hooks.add((material.onBeforeCompile = hook));
  material.customProgramCacheKey = () => `crowd ${cacheKey()}`;
  material.needsUpdate = true;
}

const readOwnBones = (source: string): string => beforeMain(source, OWN_BONES);
const shearNormals = (source: string): string =>
  replaceInShader(source, '#include <defaultnormal_vertex>', SHEARED_NORMAL);

/** Prepares a batch whose instances move with a node. */
export function followNodes(mesh: InstancedMesh): void {
  if (!(mesh.material instanceof MeshDepthMaterial)) patchVertex(mesh.material as Material, shearNormals);
}

/** Makes three skin each instance of one batch by its own row of a bone texture, in the shadow maps too. */
export class InstancedSkinning {
  readonly #depth = new MeshDepthMaterial();
  readonly #distance = new MeshDistanceMaterial();
  readonly #skeleton = { boneTexture: null as DataTexture | null, update: (): void => undefined };

  /** Call it before each picture, since the batch may have a new mesh or new materials. */
  apply(mesh: InstancedMesh, bones: DataTexture): void {
    const skeleton = this.#skeleton;
    skeleton.boneTexture = bones;
    Object.assign(mesh, { isSkinnedMesh: true, skeleton, bindMatrix: IDENTITY, bindMatrixInverse: IDENTITY });
    patchVertex(mesh.material as Material, readOwnBones);
    patchVertex((mesh.customDepthMaterial ??= this.#depth), readOwnBones);
    patchVertex((mesh.customDistanceMaterial ??= this.#distance), readOwnBones);
  }

  dispose(): void {
    this.#depth.dispose();
    this.#distance.dispose();
  }
}
