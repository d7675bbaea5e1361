import { Group, type Matrix4, type Mesh, type Object3D } from 'three';
import type { ClipLibrary } from '../clips/clip-library.js';
import { objectsIn } from '../names.js';
import { PER_NODE, POSITION, ROTATION, SCALE, type Skeleton, type SkeletonPose } from './skeleton.js';
import { readyForPoses } from './skins.js';

export function differ(a: SkeletonPose, b: SkeletonPose, from = 0, count = a.length): boolean {
  for (let i = from; i < from + count; i++) if (a[i] !== b[i]) return true;
  return false;
}

/** A three.js copy of a file's nodes that follows a pose. */
export class PosedCopy {
  /** Parents first. */
  readonly objects: readonly Object3D[];
  readonly #skeleton: Skeleton;
  readonly #shown: SkeletonPose;

  constructor(skeleton: Skeleton, objects: readonly Object3D[]) {
    this.objects = objects;
    this.#skeleton = skeleton;
    this.#shown = skeleton.rest.slice();
    readyForPoses(objects, skeleton.objects);
  }

  /** Returns whether the pose is a new one. Nodes that have not moved keep what the page set. */
  show(pose: SkeletonPose): boolean {
    const shown = this.#shown;
    if (!differ(pose, shown)) return false;
    this.objects.forEach((object, node) => {
      const at = node * PER_NODE;
      if (differ(pose, shown, at + POSITION, 3)) object.position.fromArray(pose, at + POSITION);
      if (differ(pose, shown, at + ROTATION, 4)) object.quaternion.fromArray(pose, at + ROTATION);
      if (differ(pose, shown, at + SCALE, 3)) object.scale.fromArray(pose, at + SCALE);
    });
    for (const [node, at] of this.#skeleton.morphs) {
      const weights = (this.objects[node] as Mesh).morphTargetInfluences ?? [];
      for (let i = 0; i < weights.length; i++) if (pose[at + i] !== shown[at + i]) weights[i] = pose[at + i];
    }
    shown.set(pose);
    return true;
  }
}

const standIns = new WeakMap<ClipLibrary, { readonly copy: PosedCopy; readonly holder: Object3D }>();

/** An instanced figure has no nodes, so it is picked and measured through a copy that all of its file's figures share. */
export function standIn(library: ClipLibrary, pose: SkeletonPose, placed: Matrix4): Object3D {
  const { copy, holder } = standIns.get(library) ?? {
    copy: new PosedCopy(library.skeleton, objectsIn(library.model.copyNodes())),
    holder: Object.assign(new Group(), { matrixAutoUpdate: false }),
  };
  standIns.set(library, { copy, holder });
  copy.show(pose);
  holder.add(copy.objects[0]).matrix.copy(placed);
  holder.updateMatrixWorld(true);
  return copy.objects[0];
}
