import { placeFittedModel } from '../../../assets/geometry/model-fit.js';
import { ORIGIN, compose, pose, toWorld, type Pose } from '../../../math/pose.js';
import { copyQuat } from '../../../math/rotation.js';
import type { SceneElement } from '../../../scene/scene-element.js';
import type { ShapeSource } from '../../../scene/shapes/shape-source.js';
import type { SceneNode } from '../../../scene/transform/scene-node.js';
import type { ClipLibrary } from '../clips/clip-library.js';
import type { ClipPlayback, PlaybackIntent } from '../clips/playback.js';
import { poseLayers } from '../clips/posing.js';
import { indexOfName, describeMissingName } from '../names.js';
import type { SkeletonPose, Skeleton } from './skeleton.js';

/** Attaches children to their `bone`. The simulation uses the clips' pose, and drawing also includes IK. */
export class Sockets {
  /** True if a child has not yet been placed on its bone. */
  unplaced = false;
  readonly #element: ShapeSource;
  #bones = new Map<SceneNode, number>();
  #pose: SkeletonPose | null = null;

  constructor(element: ShapeSource) {
    this.#element = element;
  }

  refresh(attachments: readonly SceneElement[], library: ClipLibrary | null): void {
    const old = this.#bones;
    this.#bones = new Map();
    const names = library?.skeleton.names ?? [];
    for (const { socket, bone, elementRecord } of library ? attachments : []) {
      if (!socket || bone === null) continue;
      const node = indexOfName(names, bone);
      if (node < 0) elementRecord.report({ attribute: 'bone', text: describeMissingName('bone', bone, names) });
      else this.#bones.set(socket, node);
      if (node >= 0 && old.get(socket) !== node) this.unplaced = true;
    }
    for (const socket of old.keys()) if (!this.#bones.has(socket)) socket.showBone(null);
  }

  /** @param motion - With `restored`, the attached elements are already back in place. */
  move(
    { layers }: ClipPlayback,
    { library, rootMotion }: PlaybackIntent,
    motion: 'animated' | 'placed' | 'restored',
  ): void {
    this.unplaced = false;
    if (!library || !this.#bones.size) return;
    const { skeleton } = library;
    if (this.#pose?.length !== skeleton.rest.length) this.#pose = skeleton.rest.slice();
    const skeletonPose = poseLayers(
      library,
      layers.filter(({ exact }) => exact),
      1,
      rootMotion,
      this.#pose,
    );
    for (const [socket, node] of this.#bones) {
      const local = this.#poseOf(skeleton, skeletonPose, node);
      if (motion === 'restored') socket.load({ local, world: compose(socket.frame, local), angles: null });
      else socket.moveBone(local, motion);
    }
  }

  /** @param frame - Where the element is drawn. */
  show(skeleton: Skeleton, skeletonPose: SkeletonPose, frame: Pose): void {
    for (const [socket, node] of this.#bones)
      socket.showBone(compose(frame, this.#poseOf(skeleton, skeletonPose, node)));
  }

  /** A bone's pose in the element's frame. It leaves out the bone's scale and `fit`, so that sizes stay in metres. */
  #poseOf(skeleton: Skeleton, skeletonPose: SkeletonPose, node: number): Pose {
    const { fittedModel } = this.#element;
    const local = pose();
    toWorld(
      fittedModel ? placeFittedModel(fittedModel, ORIGIN) : ORIGIN,
      skeleton.pointOf(skeletonPose, node),
      local.position,
    );
    copyQuat(skeleton.rotationOf(skeletonPose, node), local.rotation);
    return local;
  }
}
