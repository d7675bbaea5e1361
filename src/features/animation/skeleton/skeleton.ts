import { Matrix4, Quaternion, Vector3, type Mesh, type Object3D } from 'three';
import { mixRotations } from '../clips/quaternions.js';
import { nodeName, objectsIn } from '../names.js';

/** Every node's local position, rotation and scale, one node after another, followed by the morph weights. */
export type SkeletonPose = Float64Array;

export const POSITION = 0;
export const ROTATION = 3;
export const SCALE = 7;
export const PER_NODE = 10;

const position = new Vector3();
const rotation = new Quaternion();
const scale = new Vector3();
const local = new Matrix4();

/**
 * A file's nodes as plain numbers, parents first. Only + − × ÷ and the square root are used, which are deterministic.
 */
export class Skeleton {
  readonly objects: readonly Object3D[];
  readonly names: readonly string[];
  /** Node indices, by the target names in three's keyframe tracks. */
  readonly targets: ReadonlyMap<string, number>;
  /** −1 for the scene itself, which is node 0. */
  readonly parents: readonly number[];
  /** For each node with morph targets, the offset of its weights in a pose. */
  readonly morphs = new Map<number, number>();
  readonly rest: SkeletonPose;
  /** The leaf nodes other than skins: fingertips, toes, or the last of a model's rigid parts. */
  readonly ends: ReadonlySet<Object3D>;

  constructor(scene: Object3D) {
    const objects = (this.objects = objectsIn(scene));
    const indices = new Map<Object3D | null, number>(objects.map((object, index) => [object, index]));
    this.names = objects.map(nodeName);
    this.targets = new Map(objects.map(({ name, uuid }, node) => [name || uuid, node]));
    this.ends = new Set(objects.filter((object) => !object.children.length && !('isSkinnedMesh' in object)));
    this.parents = objects.map(({ parent }) => indices.get(parent) ?? -1);
    const rest = objects.flatMap(({ position, quaternion, scale }) => [...position, ...quaternion, ...scale]);
    objects.forEach((object, node) => {
      const weights = (object as Partial<Mesh>).morphTargetInfluences;
      if (!weights) return;
      this.morphs.set(node, rest.length);
      rest.push(...weights);
    });
    this.rest = Float64Array.from(rest);
  }

  /** The matrix from a node's space to model space. */
  matrixOf(pose: SkeletonPose, node: number): Matrix4 {
    const out = new Matrix4();
    for (let at = node; at >= 0; at = this.parents[at]) {
      const first = at * PER_NODE;
      position.fromArray(pose, first + POSITION);
      rotation.fromArray(pose, first + ROTATION);
      out.premultiply(local.compose(position, rotation, scale.fromArray(pose, first + SCALE)));
    }
    return out;
  }

  /** Transforms a point from a node's space to model space. By default, the node's origin. */
  pointOf(pose: SkeletonPose, node: number, point = new Vector3()): Vector3 {
    for (let at = node; at >= 0; at = this.parents[at]) {
      const first = at * PER_NODE;
      point.multiply(scale.fromArray(pose, first + SCALE));
      point.applyQuaternion(rotation.fromArray(pose, first + ROTATION));
      point.add(position.fromArray(pose, first + POSITION));
    }
    return point;
  }

  /** A node's rotation in model space. */
  rotationOf(pose: SkeletonPose, node: number): Quaternion {
    const out = new Quaternion();
    for (let at = node; at >= 0; at = this.parents[at])
      out.premultiply(rotation.fromArray(pose, at * PER_NODE + ROTATION));
    return out;
  }

  /** Blends `pose` toward `other` by a fraction, in place. */
  mix(pose: SkeletonPose, other: SkeletonPose, share: number): void {
    const nodesEnd = this.objects.length * PER_NODE;
    for (let i = 0; i < pose.length; i++) {
      if (i < nodesEnd && i % PER_NODE === ROTATION) {
        mixRotations(pose, i, other, i, share, pose, i);
        i += 3;
      } else pose[i] += (other[i] - pose[i]) * share;
    }
  }
}
