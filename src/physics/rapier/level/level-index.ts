import { ZERO, absolute, add, addScaled, scaled } from '../../../math/vector.js';
import { groupsCollide } from '../collision-groups.js';
import { slotOf } from '../workarounds/raw-reads.js';
import { BoxGrid } from './box-grid.js';
import { extentsOf, type Convex } from './convex.js';
import { isMesh, isSolid, type Member, type Solid } from './members.js';
import { Mover } from './mover.js';
import type { QueryMeshes } from './query-meshes.js';

/** By the slot of each collider. */
export type Members = readonly (Member | undefined)[];

/** A world's solid colliders, by handle and by place. It outlives a restore, which updates only what differs. */
export class LevelIndex {
  /** The dynamic and kinematic members, by slot. */
  readonly movers: (Mover | undefined)[] = [];
  /** The number of fixed and kinematic members, and of the meshes among them. */
  solids = 0;
  meshes = 0;
  readonly queryMeshes: QueryMeshes | null;
  readonly #members: (Member | undefined)[] = [];
  readonly #grid = new BoxGrid<Solid>();
  /** The last copy of the members, while it is still true. */
  #saved: Members | null = null;

  constructor(queryMeshes: QueryMeshes | null) {
    this.queryMeshes = queryMeshes;
  }

  /** False while nothing but one convex solid at most is there to collide with. */
  get hasSeams(): boolean {
    return this.solids > 1 || this.meshes > 0;
  }

  get(handle: number): Member | undefined {
    const member = this.#members[slotOf(handle)];
    return member?.handle === handle ? member : undefined;
  }

  /** Adds, replaces or removes a member. */
  set(handle: number, member: Member | undefined): void {
    this.#put(slotOf(handle), member);
  }

  /** The solids whose bounds are within `margin` of a shape's, by handle. With `groups`, only those that it collides with. */
  near(convex: Convex, margin: number, groups?: number): Solid[] {
    const half = scaled(convex.sweep ?? ZERO, 0.5);
    const reach = extentsOf(convex.shape, convex.rotation, margin);
    const found = this.#grid.near(add(convex.position, half), addScaled(reach, absolute(half, half), 1, reach));
    return found
      .filter((solid) => groups === undefined || groupsCollide(groups, solid.groups))
      .sort((a, b) => slotOf(a.handle) - slotOf(b.handle));
  }

  save(): Members {
    return (this.#saved ??= this.#members.slice());
  }

  load(members: Members): void {
    if (members !== this.#saved)
      for (let slot = Math.max(members.length, this.#members.length) - 1; slot >= 0; slot--)
        if (members[slot] !== this.#members[slot]) this.#put(slot, members[slot]);
    this.#saved = members;
  }

  #put(slot: number, member: Member | undefined): void {
    const old = this.#members[slot];
    const mover = this.movers[slot];
    this.#saved = null;
    // Filled in order, so that the arrays stay dense.
    while (this.#members.length <= slot) for (const list of [this.#members, this.movers]) list.push(undefined);
    this.#members[slot] = member;
    if (mover && mover.member.outline === member?.outline) mover.member = member;
    else this.movers[slot] = member && member.kind !== 'fixed' ? new Mover(member) : undefined;
    if (isSolid(old)) this.#count(old, -1);
    if (isSolid(member)) this.#count(member, 1);
  }

  #count(solid: Solid, change: number): void {
    this.#grid[change > 0 ? 'add' : 'delete'](solid);
    this.solids += change;
    if (!isMesh(solid)) return;
    this.meshes += change;
    if (solid.kind === 'fixed') this.queryMeshes?.count(solid.source, change);
  }
}
