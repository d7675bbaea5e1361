import { ORIGIN, compose, copyPose, locate, pose, relative, type Pose } from '../../math/pose.js';
import { copyQuat, fromEuler, toEuler, type Rotation } from '../../math/rotation.js';
import { copy, distance, equal, frozen, type Vector } from '../../math/vector.js';
import {
  FROM,
  TO,
  snapToNewest,
  newPoseTrack,
  poseBetween,
  readPose,
  writePose,
  type PoseTrack,
} from './pose-track.js';
import type { TransformSystem } from './transform-system.js';

/** A move of more metres than this in one step is a teleport: it is not interpolated, and pushes nothing. */
export const MAX_INTERPOLATED_DISTANCE = 2;

/**
 * Why a pose changes.
 * - `written`: by the page. Everything inside comes along.
 * - `animated`: by a tween or a kinematic velocity. Free bodies inside stay where they are.
 * - `placed`: put somewhere at once, as by `reset`.
 */
export type MoveCause = 'written' | 'animated' | 'placed';

/** What simulates a node: a body or a zone. */
export interface NodeOwner {
  /** True for a ground. Shapes inside it do not become part of its collider. */
  readonly passive: boolean;
  /** The player who drives it. */
  readonly player?: number | null;
  /** Called when something other than the physics step moves the node. */
  moved(jumped: boolean): void;
  /** Called when its scale, or a shape inside it, changes. */
  reshaped(): void;
}

export interface NodeState {
  readonly local: Pose;
  readonly world: Pose;
  readonly angles: Vector | null;
}

const next = pose();

/** One element's transform. World poses are always up to date. */
export class SceneNode {
  readonly element: Element;
  parent: SceneNode | null = null;
  transforms: TransformSystem | null = null;
  owner: NodeOwner | null = null;
  /** True if physics moves it, and its parent's motion does not. */
  free = false;
  /** True if it is in a cosmetic branch, so that it is no part of a body around it. */
  cosmetic = false;
  /** True if neither it nor an ancestor is hidden. */
  visible = true;
  /** True if it is part of a placeholder whose model has loaded. */
  covered = false;
  /** How many `<detail-levels>` around it are drawing another level in its place. */
  hiddenByLod = 0;
  /** True if it moved in the last step, and is drawn between the two poses of its track. */
  interpolating = false;
  /** True if it is queued for the next sync. */
  queued = false;
  readonly #local = pose();
  readonly #world = pose();
  #track: PoseTrack | null = null;
  /**
   * Which store has the current world pose. The physics step writes only the track, since most poses are drawn and
   * never read.
   */
  #storedIn: 'pose' | 'track' | 'both' = 'pose';
  /** For a bone's node: the world pose at which the bone is drawn. */
  #shown: Pose | null = null;
  /** True if it represents a bone of its parent's model, and so is not part of the placeholder. */
  readonly #isBone: boolean;
  #belowBone = false;
  #children: Set<SceneNode> | null = null;
  #hidden = false;
  #hidesChildren = false;
  #coversChildren = false;
  /** The rotation in degrees as it was written, until something else rotates it. */
  #angles: Vector | null = null;
  #saved: NodeState | null = null;

  constructor(element: Element, isBone = false) {
    this.element = element;
    this.#isBone = isBone;
  }

  get local(): Pose {
    this.#syncFromTrack();
    return this.#local;
  }

  /** The world pose. Read it again after each step: for a free body, an earlier result is not kept up to date. */
  get world(): Pose {
    this.#syncFromTrack();
    return this.#world;
  }

  get angles(): Vector {
    return this.#angles ?? frozen(toEuler(this.local.rotation));
  }

  /** The parent's world pose, which its local pose is relative to. */
  get frame(): Pose {
    return this.parent?.world ?? ORIGIN;
  }

  /** The nearest ancestor that is a body or a zone. */
  get carrier(): SceneNode | null {
    return this.parent?.owner?.passive === false ? this.parent : (this.parent?.carrier ?? null);
  }

  setPosition(position: Vector, cause: MoveCause = 'written'): void {
    copy(position, this.local.position);
    this.#localChanged(cause);
  }

  setAngles(angles: Vector, cause: MoveCause = 'written'): void {
    fromEuler(angles, this.local.rotation);
    this.#angles = angles;
    this.#localChanged(cause);
  }

  setRotation(rotation: Rotation, cause: MoveCause = 'written'): void {
    copyQuat(rotation, this.local.rotation);
    this.#angles = null;
    this.#localChanged(cause);
  }

  setScale(scale: Vector, cause: MoveCause = 'written'): void {
    copy(scale, this.local.scale);
    this.#localChanged(cause);
  }

  setWorld(position: Vector, rotation: Rotation, cause: MoveCause): void {
    copy(position, next.position);
    copyQuat(rotation, next.rotation);
    locate(this.frame, next, this.local);
    this.#angles = null;
    this.#localChanged(cause);
  }

  /** Stores the physics step's result, as x, y, z and x, y, z, w. The owner is not notified. */
  simulate(position: ArrayLike<number>, rotation: ArrayLike<number>): void {
    const track = this.#tracked();
    if (!this.interpolating) {
      snapToNewest(track);
      this.interpolating = true;
      this.transforms?.interpolate(this);
    }
    for (let i = 0; i < 3; i++) track[TO + i] = position[i];
    for (let i = 0; i < 4; i++) track[TO + 3 + i] = rotation[i];
    this.#storedIn = 'track';
    this.#angles = this.#saved = null;
    if (this.#children) for (const child of this.#children) child.#update('animated');
  }

  /** Moves a bone in its model, without reshaping the body that contains the model. */
  moveBone(local: Pose, cause: MoveCause): void {
    copyPose(local, this.local);
    this.#recompose(cause);
  }

  /** Draws a bone and its descendants at a world pose or, given null, at the simulated pose. */
  showBone(shown: Pose | null): void {
    this.#shown = shown;
    this.#queueBranch();
  }

  /** @param keepWorld - Keep the world pose, as a body does, and not the local pose. */
  setParent(parent: SceneNode | null, keepWorld: boolean): void {
    if (parent === this.parent) return;
    this.detach();
    this.parent = parent;
    if (parent) (parent.#children ??= new Set()).add(this);
    if (keepWorld) {
      relative(this.frame, this.world, this.local);
      this.#angles = this.#saved = null;
    } else this.#localChanged('placed');
    this.#updateVisibility();
  }

  /** Detaches it from its parent, keeping its local and world poses unchanged. */
  detach(): void {
    this.#syncFromTrack();
    if (!this.owner) this.carrier?.owner?.reshaped();
    if (this.parent) this.parent.#children?.delete(this);
    this.parent = null;
  }

  /** @param childrenToo - False for a plane, whose children are drawn even when it is not. */
  setHidden(hidden: boolean, childrenToo: boolean): void {
    this.#hidden = hidden;
    this.#hidesChildren = hidden && childrenToo;
    this.#updateVisibility();
  }

  setCosmetic(cosmetic: boolean): void {
    if (cosmetic === this.cosmetic) return;
    this.cosmetic = cosmetic;
    this.carrier?.owner?.reshaped();
  }

  /** Takes its world pose from its parent's again, after that was restored. */
  followParent(): void {
    this.#recompose('placed');
  }

  coverChildren(covers: boolean): void {
    if (covers === this.#coversChildren) return;
    this.#coversChildren = covers;
    this.#updateVisibility();
  }

  /** The world pose to draw. The result may be `out` or the node's own, so it is only for reading. */
  drawn(alpha: number, out: Pose): Pose {
    if (this.#shown) return this.#shown;
    if (this.#belowBone && this.parent && !this.free) return compose(this.parent.drawn(alpha, pose()), this.local, out);
    if (this.interpolating && alpha < 1) return poseBetween(this.#tracked(), alpha, out);
    return this.#storedIn === 'track' ? readPose(this.#tracked(), out) : this.#world;
  }

  /** Returns the same object until the node changes, so that static nodes are cheap to snapshot. */
  save(): NodeState {
    return (this.#saved ??= { local: copyPose(this.local), world: copyPose(this.world), angles: this.#angles });
  }

  /** Sets both poses exactly. Its children and its owner are restored separately. */
  load(state: NodeState): void {
    if (state === this.#saved && !this.interpolating) return;
    this.#willMove(false);
    copyPose(state.local, this.local);
    copyPose(state.world, this.world);
    this.#angles = state.angles;
    this.#saved = state;
  }

  /** Its track, whose newer pose is the world pose. */
  #tracked(): PoseTrack {
    const track = (this.#track ??= newPoseTrack());
    if (this.#storedIn === 'pose') {
      writePose(this.#world, track, TO);
      this.#storedIn = 'both';
    }
    return track;
  }

  #syncFromTrack(): void {
    if (this.#storedIn !== 'track') return;
    this.#storedIn = 'both';
    readPose(this.#tracked(), this.#world);
    this.#followWorld();
  }

  #localChanged(cause: MoveCause): void {
    this.#recompose(cause);
    if (!this.owner && !this.cosmetic) this.carrier?.owner?.reshaped();
  }

  #update(cause: MoveCause): void {
    if (this.free && cause === 'animated') this.#followWorld();
    else this.#recompose(cause);
  }

  #recompose(cause: MoveCause): void {
    const { world, owner } = this;
    compose(this.frame, this.local, next);
    const far = distance(next.position, world.position) > MAX_INTERPOLATED_DISTANCE;
    const jumped = cause === 'placed' || (cause === 'written' && (this.free || far));
    if (!equal(next.scale, world.scale)) owner?.reshaped();
    this.#willMove(!jumped);
    copyPose(next, world);
    owner?.moved(jumped);
    if (this.#children) for (const child of this.#children) child.#update(cause);
  }

  #followWorld(): void {
    if (this.parent) locate(this.parent.world, this.world, this.local);
    else copyPose(this.world, this.local);
    this.#angles = this.#saved = null;
  }

  #willMove(smoothly: boolean): void {
    this.#syncFromTrack();
    // Update the children's local poses before this node moves.
    if (this.#children) for (const child of this.#children) child.#syncFromTrack();
    this.#storedIn = 'pose';
    this.#saved = null;
    const { transforms } = this;
    if (!transforms) return;
    if (!smoothly || !transforms.stepping) {
      this.interpolating = false;
      transforms.queue(this);
    } else if (!this.interpolating) {
      writePose(this.#world, (this.#track ??= newPoseTrack()), FROM);
      this.interpolating = true;
      transforms.interpolate(this);
    }
  }

  #queueBranch(): void {
    this.transforms?.queue(this);
    if (this.#children) for (const child of this.#children) child.#queueBranch();
  }

  #updateVisibility(): void {
    const { parent } = this;
    this.visible = !this.#hidden && !(parent !== null && parent.#isHiding());
    this.covered = parent !== null && (parent.covered || (parent.#coversChildren && !this.#isBone));
    this.#belowBone = parent !== null && (parent.#isBone || parent.#belowBone);
    this.transforms?.queue(this);
    if (this.#children) for (const child of this.#children) child.#updateVisibility();
  }

  #isHiding(): boolean {
    return this.#hidesChildren || (this.parent !== null && this.parent.#isHiding());
  }
}
