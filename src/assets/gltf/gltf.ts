import type { AnimationClip, BufferGeometry, Material, Mesh, Object3D, SkinnedMesh } from 'three';
import type { Texture, WebGLRenderer } from 'three';
import { GLTFLoader, type GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { sizeOf } from '../../math/bounds.js';
import { length } from '../../math/vector.js';
import { shareFile } from '../cache/file-slot.js';
import { textOf } from '../formats/text.js';
import { instanceMatricesOf } from '../geometry/mesh-instances.js';
import { Model, ModelMesh } from '../geometry/model.js';
import { Decoders } from './decoders.js';
import { checkLayout, explainLoadError } from './gltf-checks.js';
import { extensionsIn, missingRequired, unsupportedIn, type Manifest } from './gltf-extensions.js';
import { takeLights, type ModelLight } from './gltf-lights.js';
import { finishMaterials, specularGlossiness } from './gltf-materials.js';
import { checkHeader } from './gltf-header.js';
import { GltfParts } from './gltf-parts.js';

/** A .glb's JSON is its first chunk: its length is at byte 12 and its text starts at byte 20. */
const GLB_JSON_LENGTH_AT = 12;
const GLB_JSON_AT = 20;

/** Measuring this many vertices takes a few milliseconds, after which the page may draw a frame. */
const VERTICES_AT_ONCE = 200_000;

async function meshesOf(scene: Object3D): Promise<ModelMesh[]> {
  scene.updateMatrixWorld(true);
  const meshes: ModelMesh[] = [];
  let measured = 0;
  for (const mesh of scene.getObjectsByProperty('isMesh', true) as Mesh[]) {
    if (!mesh.geometry.hasAttribute('position')) continue;
    for (const matrix of instanceMatricesOf(mesh)) {
      // The loader gives each primitive a mesh of its own, so there is one material.
      meshes.push(new ModelMesh(mesh, mesh.material as Material, matrix));
      measured += mesh.geometry.getAttribute('position').count;
      if (measured < VERTICES_AT_ONCE) continue;
      measured = 0;
      await new Promise((resolve) => setTimeout(resolve));
    }
  }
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

function disposeScene(scene: Object3D): void {
  // Lines and points are in the scene, and not among the meshes.
  scene.traverse((object) => {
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

/** One of a file's scenes. One without meshes has no model. */
export interface GltfScene {
  readonly name: string;
  readonly model: GltfModelData | null;
}

/** One scene of a parsed glTF file. The default scene represents the whole file. */
export class GltfModelData extends Model {
  readonly clips: readonly AnimationClip[];
  readonly lights: readonly ModelLight[];
  /** All the scenes of its file. */
  readonly scenes: readonly GltfScene[];
  /** Its nodes, in their rest pose. Nothing may change them. */
  readonly root: Object3D;
  readonly #file: GLTF;

  constructor(file: GLTF, scene: Object3D, meshes: readonly ModelMesh[], scenes: readonly GltfScene[]) {
    super(meshes, canBeInstanced(scene) ? null : () => clone(scene));
    this.clips = file.animations;
    this.lights = takeLights(scene);
    this.scenes = scenes;
    this.root = scene;
    this.#file = file;
    for (const { material } of meshes) if (material) material.userData.imagesFromTop = true;
  }

  /** Clones its nodes, with their own skeletons. */
  copyNodes(): Object3D {
    return clone(this.root);
  }

  /** Frees the whole file, since scenes share meshes and images. */
  override dispose(): void {
    this.#file.scenes.forEach(disposeScene);
  }
}

/** Builds a model for each scene. Returns the default scene's or, if that has no meshes, the first that has some. */
async function modelOf(file: GLTF): Promise<GltfModelData> {
  const { scenes: written = [] } = file.parser.json as { scenes?: { name?: string }[] };
  const scenes: GltfScene[] = [];
  for (const [i, scene] of file.scenes.entries()) {
    const meshes = await meshesOf(scene);
    const model = meshes.length ? new GltfModelData(file, scene, meshes, scenes) : null;
    if (model && !Number.isFinite(length(sizeOf(model.bounds))))
      throw new Error('it has vertices that are not numbers');
    scenes.push({ name: written[i].name ?? '', model });
  }
  const defaultModel = scenes[file.scenes.indexOf(file.scene)]?.model ?? scenes.find(({ model }) => model)?.model;
  if (!defaultModel) throw new Error('its scene has no meshes');
  for (const { model } of scenes) if (model && model !== defaultModel) shareFile(model, defaultModel);
  return defaultModel;
}

/** The JSON of a .glb, or null for a .gltf. */
function jsonChunkOf(bytes: ArrayBuffer): ArrayBuffer | null {
  if (textOf(bytes.slice(0, 4), []) !== 'glTF') return null;
  return bytes.slice(GLB_JSON_AT, GLB_JSON_AT + new DataView(bytes).getUint32(GLB_JSON_LENGTH_AT, true));
}

export async function parseGltf(
  bytes: ArrayBuffer,
  url: URL,
  warnings: string[],
  renderer: () => WebGLRenderer | null,
): Promise<GltfModelData> {
  checkHeader(bytes);
  const decoders = new Decoders();
  let missing: string[] = [];
  try {
    const chunk = jsonChunkOf(bytes);
    // Nobody edits a .glb as text, and letters that its exporter lost are only in names.
    const text = chunk ? textOf(chunk, []) : textOf(bytes, warnings);
    const manifest = JSON.parse(text) as Manifest;
    const extensions = extensionsIn(manifest);
    missing = missingRequired(manifest);
    warnings.push(...unsupportedIn(manifest, extensions));
    const parts = new GltfParts(url, bytes.byteLength);
    const loader = new GLTFLoader().register(specularGlossiness).register(finishMaterials);
    loader.register((parser) => {
      // The loader trusts this list, which exporters get wrong. Unsupported extensions are already reported.
      Object.assign(parser.json as Manifest, { extensionsUsed: [...extensions], extensionsRequired: [] });
      return { name: 'layout checks', beforeRoot: () => checkLayout(parser, parts, warnings) };
    });
    await decoders.addTo(loader, extensions, renderer);
    return await modelOf(await loader.parseAsync(chunk ? bytes : text, parts.folder));
  } catch (error) {
    const lack = missing.length ? `it requires ${missing.join(' and ')}, which the kit does not support; ` : '';
    throw new Error(lack + explainLoadError(error), { cause: error });
  } finally {
    decoders.release();
  }
}
