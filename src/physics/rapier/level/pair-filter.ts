import type { World } from '@dimforge/rapier3d-compat';
import type { Rotation } from '../../../math/rotation.js';
import { length } from '../../../math/vector.js';
import { slotOf } from '../workarounds/raw-reads.js';
import type { Convex } from './convex.js';
import type { LevelIndex } from './level-index.js';
import { isMesh, isSolid, type Member, type Piece, type Solid } from './members.js';
import type { Mover } from './mover.js';
import { PREDICTION, SeamFilter } from './seams.js';
import type { Face, TriangleStream } from './triangle-stream.js';

/** Decides which pairs of colliders collide, for those that the level has asked Rapier to check. */
export class PairFilter {
  /** The bodies that are inside the level in this step, each with the rotation of what holds it. */
  readonly trapped = new Map<Mover, Rotation>();
  readonly #index: LevelIndex;
  readonly #stream: TriangleStream;
  /** For this step. Null for a slow body that is near one piece at most. */
  readonly #filters = new Map<Mover, SeamFilter | null>();
  /** For each body, those that a joint keeps it from colliding with. */
  readonly #joined = new Map<number, number[]>();

  constructor(index: LevelIndex, stream: TriangleStream) {
    this.#index = index;
    this.#stream = stream;
  }

  /** Call before each step. */
  begin(world: World): void {
    const joined = this.#joined;
    for (const map of [joined, this.#filters, this.trapped]) if (map.size) map.clear();
    if (!this.#index.hasSeams) return;
    world.impulseJoints.forEach((joint) => {
      if (joint.contactsEnabled()) return;
      const [a, b] = [joint.body1(), joint.body2()];
      const [own, other] = a.isDynamic() ? [a, b] : [b, a];
      if (!other.isDynamic()) joined.set(own.handle, [...(joined.get(own.handle) ?? []), other.handle]);
    });
  }

  /** The solids near a shape that a member collides with. */
  near(member: Member, convex: Convex, margin: number): Solid[] {
    return this.#index.near(convex, margin, member.groups).filter((solid) => this.#meets(member, solid));
  }

  /** Runs inside Rapier's step, so it must not use the world. */
  collide(first: number, second: number): boolean {
    const index = this.#index;
    const [a, b] = [index.get(first), index.get(second)];
    const [member, other, handle] = a && (a.kind === 'dynamic' || !b) ? [a, b, second] : [b, a, first];
    const face = other ? undefined : this.#stream.faceOf(handle);
    if (face && !(member && this.#meets(member, index.get(face.mesh) as Solid))) return false;
    if (!member) return !this.#stream.faceOf(second);
    // A compound meets the level through the copies of its parts, and all else as a whole.
    if (member.kind !== 'dynamic' || !(face ?? isSolid(other))) return (a?.whole ?? b?.whole) === undefined;
    // A kinematic mesh is in the world whole, for zones and events. Dynamic bodies meet its faces.
    if (member.copies?.length || (other && isMesh(other))) return false;
    const filter = this.#filterOf(index.movers[slotOf(member.handle)] as Mover);
    if (!filter) return true;
    return (
      filter.isReal(handle) ??
      (face ? [this.#pieceOf(face)] : (other as Solid).pieces).some((piece) => filter.canHit(piece))
    );
  }

  /** A kinematic member meets no faces of another, which is in the world whole. */
  #meets({ kind, body }: Member, solid: Solid): boolean {
    if (kind !== 'dynamic') return kind === 'kinematic' && solid.kind === 'fixed';
    return !this.#joined.size || !this.#joined.get(body)?.includes(solid.body);
  }

  #pieceOf(face: Face): Piece {
    return this.#stream.pieceOf(face, this.#index.get(face.mesh) as Solid);
  }

  #filterOf(mover: Mover): SeamFilter | null {
    let filter = this.#filters.get(mover);
    if (filter !== undefined) return filter;
    const { member } = mover;
    filter = null;
    if (this.#index.hasSeams && !isMesh(member)) {
      const pieces = this.near(member, mover, PREDICTION).flatMap((solid) => solid.pieces);
      for (const face of this.#stream.facesAround(member.handle))
        if (this.#meets(member, this.#index.get(face.mesh) as Solid)) pieces.push(this.#pieceOf(face));
      if (pieces.length > 1 || length(mover.shift) > PREDICTION) filter = new SeamFilter(mover, pieces);
    }
    if (filter?.trap) this.trapped.set(mover, filter.trap.rotation);
    this.#filters.set(mover, filter);
    return filter;
  }
}
