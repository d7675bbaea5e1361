import { Matrix4, Uint8BufferAttribute, type BufferAttribute, type BufferGeometry, type SkinnedMesh } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { ModelMesh } from '../../../assets/geometry/model.js';
import type { Renderable } from '../../../render/renderable.js';
import type { ClipLibrary } from '../clips/clip-library.js';
import { PER_NODE, SCALE } from '../skeleton/skeleton.js';
import { isSkinned, reachesOf } from '../skeleton/skins.js';

/** Every WebGL 2 device allows textures of 2,048 texels a side, and a bone takes four. */
const MAX_BONES = 512;
/** Merged parts number their bones with one byte. */
const MAX_MERGED_PARTS = 256;
/** A larger part is worth a draw call of its own, and is not copied. */
const MAX_MERGED_VERTICES = 10_000;
/** The relative difference up to which the axes of a scale count as equal. */
const UNIFORM = 1e-3;

/** The nodes that deform a mesh, each with the matrix from the mesh's space to its own. */
export type Skin = readonly { readonly node: number; readonly inverse: readonly number[] }[];

/** One mesh of a figure. */
export interface CrowdPart {
  readonly mesh: ModelMesh;
  readonly node: number;
  /** Null if the mesh moves with its node. */
  readonly skin: Skin | null;
  /** The offset and the number of its morph weights in a pose. */
  readonly morph: { readonly at: number; readonly count: number } | null;
}

const IDENTITY = new Matrix4().elements;

/** Every scale that a node has, at rest or in a clip. */
function scalesOf({ model, skeleton }: ClipLibrary): ArrayLike<number>[][] {
  const scales = skeleton.objects.map((_, node): ArrayLike<number>[] => [
    skeleton.rest.subarray(node * PER_NODE + SCALE, (node + 1) * PER_NODE),
  ]);
  for (const { name, times, values } of model.clips.flatMap(({ tracks }) => tracks)) {
    const node = name.endsWith('.scale') ? skeleton.targets.get(name.slice(0, -'.scale'.length)) : undefined;
    if (node === undefined) continue;
    // A cubic key has its value between two tangents.
    const stride = values.length / times.length;
    for (let at = (stride - 3) / 2; at < values.length; at += stride) scales[node].push(values.subarray(at, at + 3));
  }
  return scales;
}

function layoutOf({ attributes, index }: BufferGeometry): string {
  const formats = Object.entries(attributes as Record<string, BufferAttribute>).map(
    ([name, { itemSize, normalized, gpuType, array }]) => [name, itemSize, normalized, gpuType, array.constructor.name],
  );
  return `${!index} ${formats.sort().join()}`;
}

/** Joins rigid parts into one skinned mesh, in which each part's node is a bone. */
function merged(parts: readonly CrowdPart[], lod: Renderable['lodGeometries']): CrowdPart[] {
  const sources = parts.map(({ mesh }) => lod?.get(mesh.geometry) ?? mesh.geometry);
  if (parts.length < 2 || new Set(sources.map(layoutOf)).size > 1) return [...parts];
  const geometry = mergeGeometries(sources);
  const bones = sources.flatMap(({ attributes }, bone) => Array<number>(attributes.position.count).fill(bone));
  const column = (valueOf: (bone: number) => number): BufferAttribute =>
    new Uint8BufferAttribute(
      bones.flatMap((bone) => [valueOf(bone), 0, 0, 0]),
      4,
    );
  geometry.setAttribute('skinIndex', column(Number)).setAttribute(
    'skinWeight',
    column(() => 1),
  );
  const { mesh } = parts[0];
  mesh.geometry.addEventListener('dispose', () => geometry.dispose());
  const skin = parts.map(({ node }) => ({ node, inverse: IDENTITY }));
  return [{ mesh: ModelMesh.of(geometry, mesh.material), node: 0, skin, morph: null }];
}

/** How the copies of one file are split into instanced meshes. */
export class CrowdParts {
  static readonly #all = new WeakMap<ClipLibrary, CrowdParts | null>();
  /** For each node that moves vertices, their greatest distance from it, in its own space. */
  readonly reaches = new Map<number, number>();
  /** Parts that may be merged are in one group, and every other part is alone in its own. */
  readonly #groups: CrowdPart[][];
  readonly #byLevel = new WeakMap<object, readonly CrowdPart[]>();

  private constructor({ model, skeleton }: ClipLibrary, scales: readonly ArrayLike<number>[][]) {
    const nodes = new Map(skeleton.objects.map((object, node) => [object, node]));
    const nodeOf = nodes.get.bind(nodes) as (object: unknown) => number;
    const reach = (node: number, distance: number): unknown =>
      this.reaches.set(node, Math.max(this.reaches.get(node) ?? 0, distance));
    const skins = new Map<SkinnedMesh['skeleton'], Skin>();
    const parts = model.meshes.map((mesh): CrowdPart => {
      const { object, geometry } = mesh;
      const node = nodeOf(object);
      const at = skeleton.morphs.get(node);
      const morph = at === undefined ? null : { at, count: Object.values(geometry.morphAttributes)[0].length };
      if (!isSkinned(object)) {
        geometry.computeBoundingSphere();
        reach(node, (geometry.boundingSphere?.center.length() ?? 0) + (geometry.boundingSphere?.radius ?? 0));
        return { mesh, node, morph, skin: null };
      }
      // The loader's bind matrices are the identity, so meshes with one skeleton have the same skin.
      const { bones, boneInverses } = object.skeleton;
      const skin =
        skins.get(object.skeleton) ??
        bones.map((bone, i) => ({ node: nodeOf(bone), inverse: boneInverses[i].elements }));
      skins.set(object.skeleton, skin);
      for (const [bone, distance] of reachesOf(object)) reach(skin[bone].node, distance);
      return { mesh, node, morph, skin };
    });

    // Skinning transforms normals correctly only under a uniform scale.
    const isUniform = (node: number): boolean =>
      node < 0 ||
      (scales[node].every((s) => s[0] >= 0 && Math.abs(s[0] - s[1]) + Math.abs(s[0] - s[2]) <= s[0] * UNIFORM) &&
        isUniform(skeleton.parents[node]));
    const uses = new Map<BufferGeometry, number>();
    for (const { geometry } of model.meshes) uses.set(geometry, (uses.get(geometry) ?? 0) + 1);
    const groups = new Map<unknown, CrowdPart[]>();
    for (const part of parts) {
      const { geometry, material } = part.mesh;
      // The repeats of a geometry already share a batch.
      const small = uses.get(geometry) === 1 && geometry.attributes.position.count <= MAX_MERGED_VERTICES;
      const kind = small && !part.skin && !part.morph && isUniform(part.node) && material?.uuid + layoutOf(geometry);
      const group = groups.get(kind);
      if (group && group.length < MAX_MERGED_PARTS) group.push(part);
      else groups.set(kind && !group ? kind : part, [part]);
    }
    this.#groups = [...groups.values()];
  }

  /** Null for a file that cannot be instanced. */
  static of(library: ClipLibrary): CrowdParts | null {
    let parts = this.#all.get(library);
    if (parts === undefined) {
      const scales = scalesOf(library);
      this.#all.set(library, (parts = canBeInstanced(library, scales) ? new CrowdParts(library, scales) : null));
    }
    return parts;
  }

  /** The parts to draw at a level of detail. */
  at(lod: Renderable['lodGeometries']): readonly CrowdPart[] {
    const parts = this.#byLevel.get(lod ?? this) ?? this.#groups.flatMap((group) => merged(group, lod));
    this.#byLevel.set(lod ?? this, parts);
    return parts;
  }
}

function canBeInstanced({ skeleton }: ClipLibrary, scales: readonly ArrayLike<number>[][]): boolean {
  const objects = new Set(skeleton.objects);
  const isMirrored = (scale: ArrayLike<number>): boolean => scale[0] * scale[1] * scale[2] < 0;
  return skeleton.objects.every((object, node) => {
    if (!object.visible || 'isLine' in object || 'isPoints' in object || 'isInstancedMesh' in object) return false;
    // The winding order is fixed for a whole draw call.
    if (scales[node].some((scale) => isMirrored(scale) !== isMirrored(scales[node][0]))) return false;
    if (!isSkinned(object)) return true;
    const { bones } = object.skeleton;
    return (
      object.geometry.hasAttribute('skinWeight') &&
      bones.length <= MAX_BONES &&
      bones.every((bone) => objects.has(bone))
    );
  });
}
