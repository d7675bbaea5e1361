import type { Collider, World } from '@dimforge/rapier3d-compat';
import type { Rotation } from '../../../math/rotation.js';
import { length } from '../../../math/vector.js';
import { slotOf } from '../workarounds/raw-reads.js';
import type { Convex, Placement } from './convex.js';
import type { LevelIndex } from './level-index.js';
import { isMesh, isSolid, type Member, type Piece, type Solid } from './members.js';
import type { Mover } from './mover.js';
import { PREDICTION, SeamFilter } from './seams.js';
import type { Face, TriangleStream } from './triangle-stream.js';

/** Metres that a body may move before its contacts are judged again. */
const STILL = 0.002;

/** Which of a body's contacts are real. */
interface Verdict {
  /** Null for a slow body that is near one piece at most. */
  readonly filter: SeamFilter | null;
  /** If the body was nearly still: where it was, and the solids and faces near it. */
  readonly still?: { readonly place: Placement; readonly solids: readonly Solid[]; readonly faces: readonly Face[] };
}

export type Verdicts = Map<Member, Verdict>;

/** Decides which pairs of colliders collide, for those that the level has asked Rapier to check. */
export class PairFilter {
  /** The bodies that are inside the level in this step, each with the rotation of what holds it. */
  readonly trapped = new Map<Mover, Rotation>();
  /** Those of this step. The map does not change after it, so snapshots share it. Replace it to have all judged again. */
  verdicts: Verdicts;
  readonly #index: LevelIndex;
  readonly #stream: TriangleStream;
  #lastVerdicts: Verdicts = new Map();
  /** For each body, those that a joint keeps it from colliding with. */
  readonly #joined = new Map<number, number[]>();

  constructor(index: LevelIndex, stream: TriangleStream, verdicts: Verdicts = new Map()) {
    this.verdicts = verdicts;
    this.#index = index;
    this.#stream = stream;
  }

  /**
   * Call before each step.
   * @param filter - Makes Rapier ask about a collider's contacts.
   */
  begin(world: World, filter: (collider: Collider) => void): void {
    const joined = this.#joined;
    for (const map of [joined, this.trapped]) if (map.size) map.clear();
    [this.#lastVerdicts, this.verdicts] = [this.verdicts, new Map<Member, Verdict>()];
    if (!this.#index.hasSeams) return;
    world.impulseJoints.forEach((joint) => {
      if (joint.contactsEnabled()) return;
      const [a, b] = [joint.body1(), joint.body2()];
      const [own, other] = a.isDynamic() ? [a, b] : [b, a];
      if (other.isDynamic() || !other.numColliders()) return;
      joined.set(own.handle, [...(joined.get(own.handle) ?? []), other.handle]);
      // Rapier does not know whose a fixed chunk is, and does not ask about a smooth one.
      if (this.#index.meshes && own.isDynamic()) for (let i = 0; i < own.numColliders(); i++) filter(own.collider(i));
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
    if (face) {
      const chunked = this.#stream.isChunked(member.handle, face.mesh);
      if (chunked || face.index < 0) return chunked && face.index < 0;
    }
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
    const { member } = mover;
    let verdict = this.verdicts.get(member);
    if (!verdict) this.verdicts.set(member, (verdict = this.#judge(mover)));
    return verdict.filter;
  }

  #judge(mover: Mover): Verdict {
    const [index, { member, shift, turn }] = [this.#index, mover];
    if (!index.hasSeams || isMesh(member)) return { filter: null };
    const faces = this.#stream.facesAround(member.handle);
    const last = this.#lastVerdicts.get(member);
    if (
      last?.still &&
      mover.staysWithin(STILL, last.still.place) &&
      (last.still.faces === faces || !(faces.length + last.still.faces.length)) &&
      last.still.solids.every((solid) => index.get(solid.handle) === solid)
    ) {
      last.filter?.reuse(mover);
      return last;
    }
    const solids = this.near(member, mover, PREDICTION);
    const pieces = solids.flatMap((solid) => solid.pieces);
    for (const face of faces)
      if (face.index >= 0 && this.#meets(member, index.get(face.mesh) as Solid)) pieces.push(this.#pieceOf(face));
    const filter = pieces.length > 1 || length(shift) > PREDICTION ? new SeamFilter(mover, pieces) : null;
    if (filter?.trap) this.trapped.set(mover, filter.trap.rotation);
    const keep = !filter?.trap && length(shift) + turn < STILL;
    return { filter, still: keep ? { place: mover.place(), solids, faces } : undefined };
  }
}
