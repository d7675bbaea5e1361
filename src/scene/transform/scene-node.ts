import { ORIGIN, compose, copyPose, locate, pose, relative, type Pose } from '../../math/pose.js';
import { copyQuat, fromEuler, toEuler, type Rotation } from '../../math/rotation.js';
import { copy, distance, equal, frozen, type Vector } from '../../math/vector.js';
import { LOCAL, ROW, WORLD, keepAsPrevious, poseBetween, readPose, writePose, type Row } from './pose-store.js';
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
  /** The middle of its colliders, in metres from its origin along its own axes. */
  readonly middle?: Vector;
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

const [local, world, next, derived] = [pose(), pose(), pose(), pose()];

const AT_ORIGIN = new Float64Array(ROW);
for (const at of [WORLD, LOCAL]) writePose(ORIGIN, AT_ORIGIN, at);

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
  /** The first-person camera whose view it follows. */
  heldBy: Element | null = null;
  /** True if neither it nor an ancestor is hidden. */
  visible = true;
  /** True if it is part of a placeholder whose model has loaded. */
  covered = false;
  /** How many `<detail-levels>` around it are drawing another level in its place. */
  hiddenByLod = 0;
  /** True if it moved in the last step, and is drawn between its previous and its world pose. */
  interpolating = false;
  /** True if it is queued for the next sync. */
  queued = false;
  /** How often it has been put far away at once. Cameras cut when it changes. */
  teleports = 0;
  /** What draws it, so that a frame needs no look-up. The render system sets it. */
  drawnBy: object | null = null;
  /** Its poses are a row of this array: the stage's `PoseStore`, or one of its own while it is in no stage. */
  #poses: Float64Array = new Float64Array(AT_ORIGIN);
  #at = 0;
  /** True if physics has moved it, or its parent has moved under it, and its local pose is yet to be worked out. */
  #localIsStale = false;
  /** The world pose as an object. It is made only when it is read, since most poses are drawn and never read. */
  #world: Pose | null = null;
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

  /** A copy of the local pose. */
  get local(): Pose {
    return this.#readLocal(pose());
  }

  /**
   * The world pose, which is only for reading. Read it again after each step: for a free body, an earlier result is not
   * kept up to date.
   */
  get world(): Pose {
    return (this.#world ??= readPose(this.#poses, this.#at + WORLD, pose()));
  }

  get angles(): Vector {
    return this.#angles ?? frozen(toEuler(this.#readLocal(local).rotation));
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
    copy(position, this.#readLocal(local).position);
    this.#setLocal(local, cause);
  }

  setAngles(angles: Vector, cause: MoveCause = 'written'): void {
    fromEuler(angles, this.#readLocal(local).rotation);
    this.#angles = angles;
    this.#setLocal(local, cause);
  }

  setRotation(rotation: Rotation, cause: MoveCause = 'written'): void {
    copyQuat(rotation, this.#readLocal(local).rotation);
    this.#angles = null;
    this.#setLocal(local, cause);
  }

  setScale(scale: Vector, cause: MoveCause = 'written'): void {
    copy(scale, this.#readLocal(local).scale);
    this.#setLocal(local, cause);
  }

  setWorld(position: Vector, rotation: Rotation, cause: MoveCause): void {
    copy(position, next.position);
    copyQuat(rotation, next.rotation);
    locate(this.frame, next, this.#readLocal(local));
    this.#angles = null;
    this.#setLocal(local, cause);
  }

  /** Stores the physics step's result, as x, y, z and x, y, z, w. The owner is not notified. */
  simulate(position: ArrayLike<number>, rotation: ArrayLike<number>): void {
    const poses = this.#poses;
    const at = this.#at + WORLD;
    if (this.#children) for (const child of this.#children) child.#refreshLocal();
    if (!this.interpolating) this.#startInterpolating();
    for (let i = 0; i < 3; i++) poses[at + i] = position[i];
    for (let i = 0; i < 4; i++) poses[at + 3 + i] = rotation[i];
    this.#world = null;
    this.#invalidateLocal();
    if (this.#children) for (const child of this.#children) child.#update('animated');
  }

  /** Moves a bone in its model, without reshaping the body that contains the model. */
  moveBone(moved: Pose, cause: MoveCause): void {
    this.#writeLocal(moved);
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
      this.#writeLocal(relative(this.frame, this.world, local));
      this.#angles = this.#saved = null;
    } else this.#setLocal(this.#readLocal(local), 'placed');
    this.#updateVisibility();
  }

  /** Detaches it from its parent, keeping its local and world poses unchanged. */
  detach(): void {
    this.#refreshLocal();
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
    return readPose(poseBetween(this.#poses, this.#at, this.interpolating ? alpha : 1), 0, out);
  }

  /** As `drawn`, but as numbers, in an array that the next call reuses. Null if a bone decides where it is drawn. */
  drawnNumbers(alpha: number): Float64Array | null {
    return this.#shown || this.#belowBone ? null : poseBetween(this.#poses, this.#at, this.interpolating ? alpha : 1);
  }

  /** Copies its poses to another row and uses that from now on. Returns the row that it had. */
  moveTo([poses, at]: Row): Row {
    const old = [this.#poses, this.#at] as const;
    for (let i = 0; i < ROW; i++) poses[at + i] = this.#poses[this.#at + i];
    this.#poses = poses;
    this.#at = at;
    return old;
  }

  /** Returns the same object until the node changes, so that static nodes are cheap to snapshot. */
  save(): NodeState {
    return (this.#saved ??= {
      local: this.local,
      world: readPose(this.#poses, this.#at + WORLD, pose()),
      angles: this.#angles,
    });
  }

  /** Sets both poses exactly. Its children and its owner are restored separately. */
  load(state: NodeState): void {
    if (state === this.#saved && !this.interpolating) return;
    this.#willMove(false);
    this.#writeLocal(state.local);
    this.#writeWorld(state.world);
    this.#angles = state.angles;
    this.#saved = state;
  }

  #readLocal(out: Pose): Pose {
    this.#refreshLocal();
    return readPose(this.#poses, this.#at + LOCAL, out);
  }

  #writeLocal(from: Pose): void {
    writePose(from, this.#poses, this.#at + LOCAL);
    this.#localIsStale = false;
  }

  #writeWorld(from: Pose): void {
    writePose(from, this.#poses, this.#at + WORLD);
    if (this.#world) copyPose(from, this.#world);
  }

  #invalidateLocal(): void {
    this.#localIsStale = true;
    this.#angles = this.#saved = null;
  }

  /** Works out a stale local pose from the world pose. It must be called before the parent moves. */
  #refreshLocal(): void {
    if (!this.#localIsStale) return;
    readPose(this.#poses, this.#at + WORLD, world);
    const { parent } = this;
    this.#writeLocal(parent ? locate(parent.world, world, readPose(this.#poses, this.#at + LOCAL, derived)) : world);
  }

  #setLocal(to: Pose, cause: MoveCause): void {
    this.#writeLocal(to);
    this.#recompose(cause);
    if (!this.owner && !this.cosmetic) this.carrier?.owner?.reshaped();
  }

  #update(cause: MoveCause): void {
    if (this.free && cause === 'animated') this.#invalidateLocal();
    else this.#recompose(cause);
  }

  #recompose(cause: MoveCause): void {
    const { owner } = this;
    compose(this.frame, this.#readLocal(local), next);
    readPose(this.#poses, this.#at + WORLD, world);
    const far = distance(next.position, world.position) > MAX_INTERPOLATED_DISTANCE;
    const jumped = cause === 'placed' || (cause === 'written' && (this.free || far));
    if (jumped && far) this.teleports++;
    if (!equal(next.scale, world.scale)) owner?.reshaped();
    this.#willMove(!jumped);
    this.#writeWorld(next);
    owner?.moved(jumped);
    if (this.#children) for (const child of this.#children) child.#update(cause);
  }

  #willMove(smoothly: boolean): void {
    if (this.#children) for (const child of this.#children) child.#refreshLocal();
    this.#saved = null;
    const { transforms } = this;
    if (!transforms) return;
    transforms.writes++;
    if (!smoothly || !transforms.stepping) {
      this.interpolating = false;
      transforms.queue(this);
    } else if (!this.interpolating) this.#startInterpolating();
  }

  #startInterpolating(): void {
    keepAsPrevious(this.#poses, this.#at);
    this.interpolating = true;
    this.transforms?.interpolate(this);
  }

  #queueBranch(): void {
    this.transforms?.queue(this);
    if (this.#children) for (const child of this.#children) child.#queueBranch();
  }

  #updateVisibility(): void {
    const { parent } = this;
    this.visible = !this.#hidden && !(parent !== null && parent.#isHiding());
    this.covered = parent !== null && (parent.covered || (parent.#coversChildren && !this.#isBone));
    if (this.heldBy !== this.element) this.heldBy = parent?.heldBy ?? null;
    this.#belowBone = parent !== null && (parent.#isBone || parent.#belowBone);
    this.transforms?.queue(this);
    if (this.#children) for (const child of this.#children) child.#updateVisibility();
  }

  #isHiding(): boolean {
    return this.#hidesChildren || (this.parent !== null && this.parent.#isHiding());
  }
}
