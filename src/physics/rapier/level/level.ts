import type { Collider, ColliderDesc, EventQueue, PhysicsHooks, RigidBody, World } from '@dimforge/rapier3d-compat';
import { sameData } from '../../../core/snapshots/same-data.js';
import { ORIGIN } from '../../../math/pose.js';
import { ONE, ZERO, add, addScaled, copy, distance, length, type Vector } from '../../../math/vector.js';
import type { ColliderShape } from '../../colliders/collider-shape.js';
import { boundingBoxOf, createCollider } from '../collider-builder.js';
import type { Rapier } from '../engine.js';
import { resetCcdCache } from '../workarounds/ccd-cache.js';
import { isSleeping, slotOf } from '../workarounds/raw-reads.js';
import type { Convex } from './convex.js';
import type { LevelIndex, Members } from './level-index.js';
import { hullsIn, isMesh, isSolid, mayCoverEdge, memberOf, outlineOf, solidOf } from './members.js';
import type { Member, Role, Solid } from './members.js';
import { turnBetween, type Mover } from './mover.js';
import { isWithin } from './nearest-points.js';
import { PairFilter, type Verdicts } from './pair-filter.js';
import { enclosingMesh, wayBack, wayOut } from './rescue.js';
import { PREDICTION } from './seams.js';
import { STREAM_MARGIN, TriangleStream, type Patches } from './triangle-stream.js';
import { TriangleTree } from './triangle-tree.js';

export interface LevelState {
  readonly members: Members;
  readonly patches: Patches;
  readonly verdicts: Verdicts;
}

/**
 * Makes the fixed and kinematic colliders of a Rapier world act as one surface with no seams, and keeps fixed meshes
 * out of that world but for the triangles near a body. In a mesh's place is its bounding box, which collides with nothing.
 */
export class Level {
  readonly index: LevelIndex;
  readonly #rapier: Rapier;
  readonly #world: World;
  readonly #stream: TriangleStream;
  readonly #pairs: PairFilter;
  /** Whether the movers were read for the last step. Only then is a sleeping one known. */
  #moversRead = false;
  readonly #hooks: PhysicsHooks = {
    filterContactPair: (first, second) =>
      this.#pairs.collide(first, second) ? this.#rapier.SolverFlags.COMPUTE_IMPULSE : null,
    // Only faces and copies of parts ask. Zones sense the whole collider.
    filterIntersectionPair: () => false,
  };

  constructor(rapier: Rapier, world: World, index: LevelIndex, state?: LevelState) {
    this.#rapier = rapier;
    this.#world = world;
    this.index = index;
    index.load(state?.members ?? []);
    this.#stream = new TriangleStream(rapier, world, state?.patches);
    this.#pairs = new PairFilter(index, this.#stream, state?.verdicts);
  }

  /** If a collider is a triangle of a mesh or a part of a compound, the handle of that. */
  wholeOf(handle: number): number | undefined {
    return this.#stream.faceOf(handle)?.mesh ?? this.index.get(handle)?.whole;
  }

  /** If a collider stands for a fixed mesh, that mesh. */
  fixedMeshOf(handle: number): Solid | null {
    const member = this.index.meshes ? this.index.get(handle) : undefined;
    return isSolid(member) && member.kind === 'fixed' && isMesh(member) ? member : null;
  }

  /** Adds one solid collider to a body. A model with no volume gets a box instead, and `onFlat` is called. */
  add(rigid: RigidBody, shape: ColliderShape, role: Role, onFlat?: () => void): Collider {
    let source = shape;
    const flatten = (): void => {
      source = boundingBoxOf(shape);
      onFlat?.();
    };
    const fixedMesh = role.kind === 'fixed' && shape.type === 'mesh';
    if (fixedMesh && this.index.queryMeshes?.prepare(shape) === false) flatten();
    const inert = (desc: ColliderDesc): ColliderDesc => desc.setCollisionGroups(0);
    const collider =
      fixedMesh && source === shape
        ? createCollider(this.#rapier, this.#world, rigid, boundingBoxOf(shape), inert)
        : createCollider(this.#rapier, this.#world, rigid, source, role.configure, flatten);
    const member = memberOf(collider, rigid.handle, source, role);
    if (isSolid(member) && isMesh(member) && source.model && !source.field) {
      TriangleTree.of(source.model);
    }
    if (role.kind === 'kinematic' && isMesh(member)) {
      this.#filter(collider);
      // An open mesh's centre of mass may be far away, and Rapier derives the speed of its surface from there.
      collider.setDensity(0);
    }
    if (isSolid(member)) this.#place(member, 0);
    else this.index.set(collider.handle, member.parts.length > 1 ? this.#copyParts(member, collider, rigid) : member);
    return collider;
  }

  /** Takes in a dynamic body's hull that was created at the body's origin. */
  addHull(collider: Collider, { handle }: RigidBody, groups: number): void {
    const source = { ...ORIGIN, type: 'hull', size: ONE, model: null } as const;
    this.index.set(
      collider.handle,
      memberOf(collider, handle, source, { kind: 'dynamic', groups, configure: (desc) => desc }),
    );
  }

  /** Call before a collider is removed. Returns how many faces or copies were removed with it. */
  remove(handle: number): number {
    const member = this.index.get(handle);
    if (!member) return 0;
    const { copies = [] } = member;
    for (const each of [handle, ...copies]) this.index.set(each, undefined);
    for (const copy of copies) this.#world.removeCollider(this.#world.getCollider(copy), true);
    return copies.length + this.#stream.removeMesh(handle);
  }

  /** Call after a collider's body was teleported. */
  moved(handle: number): void {
    const member = this.index.get(handle);
    const mover = this.index.movers[slotOf(handle)];
    if (mover) mover.asleep = false;
    for (const copy of member?.copies ?? []) this.moved(copy);
    this.#stream.invalidate(handle);
    if (isSolid(member)) this.#place(member, 0);
    const mesh = this.fixedMeshOf(handle);
    if (mesh) this.#stream.moveMesh(mesh);
  }

  /** Call before each step, and before any collider is removed for it. */
  prepare(dt: number): void {
    const { index } = this;
    const [world, stream] = [this.#world, this.#stream];
    index.queryMeshes?.prune();
    stream.begin((handle) => index.meshes > 0 && index.get(handle) !== undefined);
    this.#pairs.begin(world, (collider) => this.#filter(collider));
    if (index.hasSeams) {
      for (const mover of index.movers) {
        if (!mover) continue;
        const asleep = mover.member.kind === 'dynamic' && isSleeping(world, mover.member.body);
        if (!asleep || !mover.asleep || !this.#moversRead) mover.read(world, dt);
        mover.asleep = asleep;
        if (isSolid(mover.member)) this.#follow(mover.member, mover);
      }
    }
    this.#moversRead = index.hasSeams;
    if (index.meshes) for (const mover of index.movers) if (mover && !stream.covers(mover)) this.#cover(mover);
    if (stream.end()) resetCcdCache(this.#rapier, world);
  }

  /** Steps the world. Returns a collider of each body that had to be moved afterward, which Rapier's index then misses. */
  step(dt: number, events: EventQueue): number[] {
    const world = this.#world;
    world.timestep = dt;
    world.step(events, this.#hooks);
    const moves = new Map<number, [Member, Vector]>();
    for (const mover of this.index.meshes ? this.index.movers : []) {
      if (mover?.member.kind !== 'dynamic' || mover.member.copies || isSleeping(world, mover.member.body)) continue;
      const { member } = mover;
      const back = wayBack(
        mover,
        outlineOf(world, member).position,
        this.#stream.facesAround(member.handle),
        this.#fixedNear(member),
      );
      if (back) moves.set(member.body, [member, back]);
    }
    for (const [{ member }, axes] of this.#pairs.trapped) {
      const out = moves.has(member.body) ? null : wayOut(outlineOf(world, member), axes, this.#fixedNear(member));
      if (out) moves.set(member.body, [member, out]);
    }
    for (const [body, [, shift]] of moves) {
      const rigid = world.getRigidBody(body);
      rigid.setTranslation(add(rigid.translation(), shift), true);
    }
    if (moves.size) world.propagateModifiedBodyPositionsToColliders();
    return [...moves.values()].map(([{ handle }]) => handle);
  }

  save(): LevelState {
    return { members: this.index.save(), patches: this.#stream.save(), verdicts: this.#pairs.verdicts };
  }

  #copyParts(member: Member, compound: Collider, rigid: RigidBody): Member {
    const { ActiveHooks, ColliderDesc: Desc } = this.#rapier;
    const { position, rotation } = member.source;
    const copies = hullsIn(compound).map((hull, i) => {
      const desc = member.configure(
        new Desc(hull).setTranslation(position.x, position.y, position.z).setRotation(rotation),
      );
      desc.setDensity(0).setActiveHooks(ActiveHooks.FILTER_CONTACT_PAIRS | ActiveHooks.FILTER_INTERSECTION_PAIRS);
      const { handle } = this.#world.createCollider(desc, rigid);
      const outline = member.parts[i];
      this.index.set(handle, { ...member, handle, outline, parts: [outline], whole: member.handle });
      return handle;
    });
    this.#filter(compound);
    return { ...member, copies };
  }

  #fixedNear(member: Member): (convex: Convex) => Solid[] {
    return (convex) => this.#pairs.near(member, convex, 0).filter(({ kind }) => kind === 'fixed');
  }

  #filter(collider: Collider): void {
    if (!collider.activeHooks()) collider.setActiveHooks(this.#rapier.ActiveHooks.FILTER_CONTACT_PAIRS);
  }

  /** Records where a solid stands. One with no neighbour at an edge has no seam, so Rapier need not ask about its contacts. */
  #place(member: Member, travel: number): void {
    const world = this.#world;
    // A solid that glides up to a body moves it. One that appears may hold it fast.
    if (!travel) this.#pairs.verdicts = new Map();
    const rigid = world.getRigidBody(member.body);
    const solid = solidOf(member, { position: rigid.translation(), rotation: rigid.rotation() }, travel);
    this.index.set(solid.handle, solid);
    // A gliding ball makes no seam, and a crowd has hundreds of them.
    if (travel && solid.source.type === 'ball') return;
    const margin = 2 * PREDICTION + travel;
    for (const other of this.index.near(outlineOf(world, solid), margin)) {
      if (other === solid) continue;
      if (mayCoverEdge(other, solid, margin)) this.#filter(world.getCollider(solid.handle));
      if (mayCoverEdge(solid, other, margin)) this.#filter(world.getCollider(other.handle));
    }
    if (!isMesh(solid) || this.#stream.empty) return;
    world.collidersWithAabbIntersectingAabb(
      solid.position,
      addScaled(solid.extents, ONE, 2 * STREAM_MARGIN),
      (other) => {
        this.#stream.invalidate(other.handle);
        return true;
      },
    );
  }

  /** Keeps up with a kinematic solid. */
  #follow(solid: Solid, mover: Mover): void {
    const rigid = this.#world.getRigidBody(solid.body);
    const frame = { position: rigid.translation(), rotation: rigid.rotation() };
    const [next, turned] = [rigid.nextTranslation(), rigid.nextRotation()];
    const reach = length(solid.outline.position) + length(mover.shape.half);
    const turn = sameData(turned, frame.rotation) ? 0 : turnBetween(turned, frame.rotation, reach);
    const travel = distance(next, frame.position) + turn;
    if (travel !== solid.travel || !sameData(frame, solid.frame)) this.#place(solid, travel);
    // Its contacts come from where it is now. Its velocity is of the last step.
    copy(ZERO, mover.shift);
    mover.turn = 0;
  }

  #cover(mover: Mover): void {
    const { member, shape, position, rotation, shift, turn } = mover;
    const [path, margin] = [{ shape, position, rotation, sweep: shift }, STREAM_MARGIN + turn];
    const near = this.index.near(path, margin, member.groups);
    const meshes = near.filter(
      (solid) => isMesh(solid) && !member.copies && (member.kind === 'dynamic' || solid.kind === 'fixed'),
    );
    if (member.kind === 'dynamic' && member.parts.length === 1 && this.#stream.isNew(member.handle)) {
      const around = enclosingMesh(position, this.#fixedNear(member));
      if (around) this.#pairs.trapped.set(mover, around.frame.rotation);
    }
    const isClear = ({ body, pieces }: Solid): boolean =>
      body === member.body || !pieces.some((piece) => isWithin(path, piece, margin));
    this.#stream.cover(mover, path, margin, meshes, meshes.length > 0 && near.every(isClear));
  }
}
