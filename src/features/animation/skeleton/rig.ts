import type { Mesh, Object3D } from 'three';
import { placeFittedModel } from '../../../assets/geometry/model-fit.js';
import { copyPose, pose, type Pose } from '../../../math/pose.js';
import { equal } from '../../../math/vector.js';
import { intersectObject, type HitCallback } from '../../../render/picking/picking.js';
import { Object3DSystem } from '../../../scene/transform/object3d-system.js';
import type { AnimationPlayer } from '../animation-player.js';
import type { ClipLibrary } from '../clips/clip-library.js';
import type { ClipPlayback } from '../clips/playback.js';
import { poseLayers } from '../clips/posing.js';
import { Limbs } from '../ik/limbs.js';
import { posedPoints } from './posed-points.js';
import { PER_NODE, POSITION, ROTATION, SCALE, type SkeletonPose } from './skeleton.js';
import { readyForPoses } from './skins.js';

const drawn = pose();
const placed = pose();

function samePose(a: Pose, b: Pose): boolean {
  return (
    equal(a.position, b.position) &&
    equal(a.scale, b.scale) &&
    equal(a.rotation, b.rotation) &&
    a.rotation.w === b.rotation.w
  );
}

function differ(a: SkeletonPose, b: SkeletonPose, from: number, count: number): boolean {
  for (let i = from; i < from + count; i++) if (a[i] !== b[i]) return true;
  return false;
}

/** One model's drawn pose: its clips interpolated between two steps, with IK applied on top. */
export class Rig {
  readonly #player: AnimationPlayer;
  readonly #library: ClipLibrary;
  readonly #limbs: Limbs;
  /** The pose from the clips alone, the pose after IK, and the pose that the drawn copy has. */
  readonly #played: SkeletonPose;
  readonly #bent: SkeletonPose;
  readonly #shown: SkeletonPose;
  #playedAt: { state: ClipPlayback; alpha: number } | null = null;
  readonly #frame = pose();
  #objects: readonly Object3D[] = [];

  constructor(player: AnimationPlayer, library: ClipLibrary) {
    this.#player = player;
    this.#library = library;
    this.#limbs = new Limbs(player.element, library);
    [this.#played, this.#bent, this.#shown] = [0, 1, 2].map(() => library.skeleton.rest.slice());
  }

  refresh(): void {
    this.#playedAt = null;
    this.#limbs.refresh(this.#player.animator.chains);
  }

  /** Resets the smoothing after a jump in time. */
  forget(): void {
    this.#playedAt = null;
    this.#limbs.forget();
  }

  pose(alpha: number): void {
    const { element, state, sockets, animator } = this.#player;
    if (!element.fittedModel) return;
    const { skeleton } = this.#library;
    const fresh = this.#playedAt === null;
    if (this.#playedAt?.state !== state || this.#playedAt.alpha !== alpha) {
      this.#playedAt = { state, alpha };
      const { layers } = this.#player.upcoming;
      poseLayers(this.#library, layers, alpha, animator.settings.rootMotion, this.#played);
    }
    const frame = element.node.drawn(alpha, drawn);
    this.#bent.set(this.#played);
    this.#limbs.bend(this.#bent, frame, placeFittedModel(element.fittedModel, frame, placed), alpha);
    if (fresh || !samePose(frame, this.#frame) || differ(this.#bent, this.#shown, 0, this.#shown.length))
      sockets.show(skeleton, this.#bent, copyPose(frame, this.#frame));
  }

  /** Updates the drawn copy, and returns whether it changed. Nodes that have not moved keep what the page set. */
  show(): boolean {
    const { copy } = this.#player.animator;
    if (!copy) return false;
    const { skeleton } = this.#library;
    const [skeletonPose, shown] = [this.#bent, this.#shown];
    if (copy !== this.#objects) this.#adopt(copy);
    if (!differ(skeletonPose, shown, 0, shown.length)) return false;
    this.#objects.forEach((object, node) => {
      const at = node * PER_NODE;
      if (differ(skeletonPose, shown, at + POSITION, 3)) object.position.fromArray(skeletonPose, at + POSITION);
      if (differ(skeletonPose, shown, at + ROTATION, 4)) object.quaternion.fromArray(skeletonPose, at + ROTATION);
      if (differ(skeletonPose, shown, at + SCALE, 3)) object.scale.fromArray(skeletonPose, at + SCALE);
    });
    for (const [node, at] of skeleton.morphs) {
      const weights = (this.#objects[node] as Mesh).morphTargetInfluences ?? [];
      for (let i = 0; i < weights.length; i++)
        if (skeletonPose[at + i] !== shown[at + i]) weights[i] = skeletonPose[at + i];
    }
    shown.set(skeletonPose);
    return true;
  }

  /** The vertices of each mesh in the model's space; null before it is drawn. */
  points(): Float32Array[] | null {
    const root = this.#objects.at(0);
    return root ? posedPoints(root) : null;
  }

  pick(onHit: HitCallback): void {
    const { element } = this.#player;
    const root = this.#objects.at(0);
    // Picking has already tested an element that has an `object3D`.
    if (root && element.fittedModel && !element.runtime.existing(Object3DSystem)?.of(element))
      intersectObject(element, root, onHit);
  }

  #adopt(objects: readonly Object3D[]): void {
    const { skeleton } = this.#library;
    this.#objects = objects;
    this.#shown.set(skeleton.rest);
    readyForPoses(objects, skeleton.objects);
  }
}
