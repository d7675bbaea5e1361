import { Box3, Matrix4, Sphere, Vector3 } from 'three';
import type { BufferGeometry, Object3D, Skeleton, SkinnedMesh } from 'three';

const point = new Vector3();
const box = new Box3();

/** For each skinned mesh of a file, the radius of the vertices that each bone moves, in that bone's space. */
const reaches = new WeakMap<SkinnedMesh, (readonly [bone: number, reach: number])[]>();

export const isSkinned = (object: Object3D): object is SkinnedMesh => 'isSkinnedMesh' in object;

/** The farthest that morph targets can move a vertex. */
function morphOf({ morphAttributes }: BufferGeometry, vertex: number): number {
  let sum = 0;
  for (const target of morphAttributes.position ?? []) sum += point.fromBufferAttribute(target, vertex).length();
  return sum;
}

function measure({ geometry, skeleton, bindMatrix }: SkinnedMesh): [bone: number, reach: number][] {
  const { position, skinIndex, skinWeight } = geometry.attributes;
  const toBones = skeleton.boneInverses.map((inverse) => new Matrix4().multiplyMatrices(inverse, bindMatrix));
  const scales = toBones.map((matrix) => matrix.getMaxScaleOnAxis());
  const farthest = new Map<number, number>();
  for (let vertex = 0; vertex < position.count; vertex++) {
    const morph = morphOf(geometry, vertex);
    for (let i = 0; i < skinIndex.itemSize; i++) {
      const bone = skinIndex.getComponent(vertex, i);
      if (!skinWeight.getComponent(vertex, i) || bone >= toBones.length) continue;
      const reach = point.fromBufferAttribute(position, vertex).applyMatrix4(toBones[bone]).length();
      farthest.set(bone, Math.max(farthest.get(bone) ?? 0, reach + morph * scales[bone]));
    }
  }
  return [...farthest];
}

export function reachesOf(original: SkinnedMesh): readonly (readonly [bone: number, reach: number])[] {
  const bones = reaches.get(original) ?? measure(original);
  reaches.set(original, bones);
  return bones;
}

/** three.js computes a skin's bounding sphere once, so it is wrong in other poses. This sphere follows the bones. */
function followBones(mesh: SkinnedMesh, original: SkinnedMesh): void {
  const bones = reachesOf(original);
  const sphere = new Sphere();
  const get = (): Sphere => {
    const all = mesh.skeleton.bones;
    box.makeEmpty();
    for (const [bone] of bones) box.expandByPoint(point.setFromMatrixPosition(all[bone].matrixWorld));
    box.getCenter(sphere.center);
    sphere.radius = 0;
    for (const [bone, reach] of bones) {
      const { matrixWorld } = all[bone];
      const gap = point.setFromMatrixPosition(matrixWorld).distanceTo(sphere.center);
      sphere.radius = Math.max(sphere.radius, gap + reach * matrixWorld.getMaxScaleOnAxis());
    }
    return sphere.applyMatrix4(mesh.bindMatrixInverse);
  };
  Object.defineProperty(mesh, 'boundingSphere', { get, set: () => undefined, configurable: true });
}

/**
 * Prepares a copy of a file's nodes for posing. Each mesh is then culled and picked in its current pose, and the meshes
 * of one skin upload their bones once.
 */
export function readyForPoses(copy: readonly Object3D[], originals: readonly Object3D[]): void {
  const skeletons = new Map<Skeleton, Skeleton>();
  copy.forEach((object, node) => {
    const original = originals[node];
    object.frustumCulled = true;
    if (!isSkinned(object) || !isSkinned(original) || !original.geometry.hasAttribute('skinWeight')) return;
    const shared = skeletons.get(original.skeleton) ?? object.skeleton;
    if (shared !== object.skeleton) object.skeleton.dispose();
    skeletons.set(original.skeleton, (object.skeleton = shared));
    followBones(object, original);
  });
}
