import type { Object3D, Ray } from 'three';
import { placeFittedModel } from '../../../assets/geometry/model-fit.js';
import { copyPose, pose, type Pose } from '../../../math/pose.js';
import { equal } from '../../../math/vector.js';
import { PassTier } from '../../../render/instancing/batch.js';
import { intersectObject, type HitCallback } from '../../../render/picking/picking.js';
import { Object3DSystem } from '../../../scene/transform/object3d-system.js';
import type { AnimationPlayer } from '../animation-player.js';
import type { ClipLibrary } from '../clips/clip-library.js';
import type { ClipPlayback } from '../clips/playback.js';
import { poseLayers } from '../clips/posing.js';
import type { Figure, Poser } from '../crowds/figure.js';
import { Limbs } from '../ik/limbs.js';
import { PosedCopy, differ, standIn } from './posed-copy.js';
import { posedPoints } from './posed-points.js';
import type { Skeleton, SkeletonPose } from './skeleton.js';

const drawn = pose();
const placed = pose();
const rigs = new WeakMap<Element, Rig>();

function samePose(a: Pose, b: Pose): boolean {
  return (
    equal(a.position, b.position) &&
    equal(a.scale, b.scale) &&
    equal(a.rotation, b.rotation) &&
    a.rotation.w === b.rotation.w
  );
}

/** One model's drawn pose: its clips interpolated between two steps, with IK applied on top. */
export class Rig implements Poser {
  readonly library: ClipLibrary;
  readonly skeleton: Skeleton;
  drawnPose: SkeletonPose;
  version = 0;
  /** Its place in a crowd; null if it is drawn with meshes of its own. */
  figure: Figure | null = null;
  readonly #player: AnimationPlayer;
  readonly #limbs: Limbs;
  /** The pose from the clips alone, and the space in which the next drawn pose is made. */
  readonly #played: SkeletonPose;
  #next: SkeletonPose;
  #playedState: ClipPlayback | null = null;
  #playedAlpha = 0;
  readonly #frame = pose();
  #copy: PosedCopy | null = null;

  constructor(player: AnimationPlayer, library: ClipLibrary) {
    this.#player = player;
    this.library = library;
    this.skeleton = library.skeleton;
    this.#limbs = new Limbs(player.element, library);
    [this.#played, this.#next, this.drawnPose] = [0, 1, 2].map(() => library.skeleton.rest.slice());
    rigs.set(player.element, this);
  }

  /** An element's rig, while it has one. */
  static of(element: Element): Rig | undefined {
    return rigs.get(element);
  }

  refresh(): void {
    this.#playedState = null;
    this.#limbs.refresh(this.#player.animator.chains);
  }

  /** Resets the smoothing after a jump in time. */
  forget(): void {
    this.#playedState = null;
    this.#limbs.forget();
  }

  pose(alpha: number): void {
    const { element, state, sockets, animator } = this.#player;
    const { fittedModel } = element;
    if (!fittedModel) return;
    const fresh = this.#playedState === null;
    const replayed = this.#playedState !== state || this.#playedAlpha !== alpha;
    if (replayed) {
      this.#playedState = state;
      this.#playedAlpha = alpha;
      poseLayers(this.library, this.#player.upcoming.layers, alpha, animator.settings.rootMotion, this.#played);
    }
    const { version } = this;
    const bends = animator.chains.size > 0;
    if (replayed || bends) {
      const next = this.#next;
      next.set(this.#played);
      if (bends) {
        const frame = element.sceneNode.drawn(alpha, drawn);
        this.#limbs.bend(next, frame, placeFittedModel(fittedModel, frame, placed), alpha);
      }
      if (differ(next, this.drawnPose)) {
        this.#next = this.drawnPose;
        this.drawnPose = next;
        this.version++;
      }
    }
    if (!animator.attachments.length) return;
    const frame = element.sceneNode.drawn(alpha, drawn);
    if (fresh || version !== this.version || !samePose(frame, this.#frame))
      sockets.show(this.skeleton, this.drawnPose, copyPose(frame, this.#frame));
  }

  /** Updates the model's own nodes, if it has any, and returns whether they changed. */
  show(): boolean {
    const { copy } = this.#player.animator;
    if (!copy || this.figure) return false;
    if (copy !== this.#copy?.objects) this.#copy = new PosedCopy(this.skeleton, copy);
    return this.#copy.show(this.drawnPose);
  }

  /** The vertices of each mesh in the model's space; null before it is drawn. */
  points(): Float32Array[] | null {
    const root = this.#root();
    return root ? posedPoints(root) : null;
  }

  pick(ray: Ray, onHit: HitCallback): void {
    const { figure } = this;
    const { element } = this.#player;
    if (figure && (figure.tier === PassTier.Unseen || !ray.intersectsSphere(figure.sphere))) return;
    const root = this.#root();
    // Picking has already tested an element that has an `object3D`.
    if (root && element.fittedModel && !element.runtime.existing(Object3DSystem)?.of(element))
      intersectObject(element, root, onHit);
  }

  #root(): Object3D | undefined {
    return this.figure ? standIn(this.library, this.drawnPose, this.figure.placed) : this.#copy?.objects[0];
  }
}
