import type { ColliderDesc, World } from '@dimforge/rapier3d-compat';
import { inverse, rotate } from '../../../math/rotation.js';
import { dot, length, subtract, vec3, type Vector } from '../../../math/vector.js';
import type { Rapier } from '../engine.js';
import { slotOf } from '../workarounds/raw-reads.js';
import { innerRadiusOf, supportOf, type Convex, type Placement } from './convex.js';
import { BACK, ROUGH, kindOf } from './field.js';
import { asRectangle } from './flat-rectangle.js';
import { pieceOfTriangle, searchMesh, treeOf, trianglesAt, within } from './members.js';
import type { Piece, Solid, Triangle } from './members.js';
import type { Mover } from './mover.js';
import { isWithin } from './nearest-points.js';
import { PREDICTION } from './seams.js';

/** Metres around a body's path within which triangles are in the world. */
export const STREAM_MARGIN = 0.08;

/** So few triangles of a mesh cost less than a chunk does. */
const FEW_TRIANGLES = 8;
/** The most triangles of one mesh that a body is given singly. The filter would take milliseconds for more. */
const MAX_TRIANGLES = 300;
/**
 * Fault: Rapier thins out a body's contacts with a mesh, so on uneven ground it may rock for ever. One that has moved
 * this far in each of so many steps, and gone nowhere, is given a chunk for each triangle, on which it settles.
 */
const ROCKING = { metres: 1e-4, steps: 20 };
/**
 * Fault: Rapier sweeps a body that moves half its inner radius in a step, and holds one with faces back on the triangles
 * ahead. From this fraction, it is given single triangles, which the filter can refuse.
 */
const SWEPT = 0.4;

/** A triangle, or a chunk of them with no `corners`, that is in the stepped world as a collider of its own. */
export interface Face extends Triangle {
  readonly handle: number;
  /** The handle of its mesh's collider. */
  readonly mesh: number;
}

/** The faces around one mover. */
interface Patch {
  /** Where the mover was when they were found. Null if a mesh has changed since. */
  readonly anchor: Placement | null;
  readonly faces: readonly Face[];
  /** The handles of the meshes whose faces are chunks. */
  readonly chunked: readonly number[];
  /** In how many steps the mover has stirred on those chunks. */
  readonly stirs: number;
}

interface Entry {
  readonly face: Face;
  /** The number of patches that have it. */
  users: number;
  /** Where it is while its mesh stands as `of` says. */
  placed: { readonly of: Solid; readonly piece: Piece } | null;
}

/** By the handle of the mover's collider. */
export type Patches = ReadonlyMap<number, Patch>;

/**
 * Whether a corner of a mesh is more than `margin` under a shape's own floor. It spares a vehicle, which never touches the
 * ground below it, a distance search for each triangle.
 */
function belowTest({ frame, source }: Solid, path: Convex, margin: number): (corner: Vector) => boolean {
  const { position, rotation } = within(frame, source);
  const down = rotate(vec3(0, -1), path.rotation);
  const floor = dot(subtract(supportOf(path, down, 0, vec3()), position), down) + path.shape.radius + margin;
  const axis = rotate(down, inverse(rotation));
  // Rotations have 32 bits, so far from the mesh's origin the test leaves room for their error.
  return (corner) => dot(corner, axis) > floor + 1e-5 * length(corner);
}

/** Keeps in a Rapier world only those triangles of its meshes that a body may touch in the next step. */
export class TriangleStream {
  readonly #rapier: Rapier;
  readonly #world: World;
  readonly #patches: Map<number, Patch>;
  /** By the slot of their collider. */
  readonly #faces = new Map<number, Entry>();
  /** By the handle of their mesh, then by index. */
  readonly #ofMesh = new Map<number, Map<number, Face>>();
  /** Faces that a patch has let go. They can still be looked up, since Rapier reports the end of their contacts later. */
  #released: Face[] = [];
  #changed = false;

  constructor(rapier: Rapier, world: World, patches?: Patches) {
    this.#rapier = rapier;
    this.#world = world;
    this.#patches = new Map(patches);
    for (const { faces } of this.#patches.values()) for (const face of faces) this.#use(face);
  }

  get empty(): boolean {
    return !this.#patches.size;
  }

  faceOf(handle: number): Face | undefined {
    const face = this.#faces.get(slotOf(handle))?.face;
    return face?.handle === handle ? face : undefined;
  }

  pieceOf(face: Face, mesh: Solid): Piece {
    const entry = this.#faces.get(slotOf(face.handle)) as Entry;
    if (entry.placed?.of !== mesh) entry.placed = { of: mesh, piece: pieceOfTriangle(face.handle, mesh, face) };
    return entry.placed.piece;
  }

  /** Whether a mover or a mesh near it was added or teleported since it found its faces. */
  isNew(mover: number): boolean {
    return !this.#patches.get(mover)?.anchor;
  }

  facesAround(mover: number): readonly Face[] {
    return this.#patches.get(mover)?.faces ?? [];
  }

  /** Whether a mover meets a mesh in chunks, and not in single triangles. */
  isChunked(mover: number, mesh: number): boolean {
    return this.#patches.get(mover)?.chunked.includes(mesh) === true;
  }

  /** Call first in each step. Lets go of the patches whose mover is not wanted any more. */
  begin(isWanted: (mover: number) => boolean): void {
    for (const { handle } of this.#released)
      if (!this.#faces.get(slotOf(handle))?.users) this.#faces.delete(slotOf(handle));
    this.#released = [];
    this.#changed = false;
    this.#patches.forEach((_, mover) => isWanted(mover) || this.#replace(mover, null));
  }

  /** Makes a mover find its faces again. */
  invalidate(mover: number): void {
    const patch = this.#patches.get(mover);
    if (patch?.anchor) this.#patches.set(mover, { ...patch, anchor: null });
  }

  /** Whether the mover's faces will do for this step. Call once in each. */
  covers(mover: Mover): boolean {
    const { member, shift, turn } = mover;
    const patch = this.#patches.get(member.handle);
    if (!patch?.anchor || !mover.staysWithin(STREAM_MARGIN - PREDICTION, patch.anchor)) return false;
    if (!patch.chunked.length || length(shift) + turn < ROCKING.metres) return true;
    this.#patches.set(member.handle, { ...patch, stirs: patch.stirs + 1 });
    return patch.stirs + 1 !== ROCKING.steps;
  }

  /**
   * Gives a mover the faces of `meshes` that are within `margin` of `path`. Each triangle is a face, for the seam filter
   * to judge, unless there are too many, or they are smooth and so have no seams as chunks.
   * @param alone - False if a convex solid is near too. The filter needs the triangles to find its seams.
   */
  cover(mover: Mover, path: Convex, margin: number, meshes: readonly Solid[], alone: boolean): void {
    const { member, shape, shift, turn } = mover;
    const faces: Face[] = [];
    const chunked: number[] = [];
    const rocks = this.#patches.get(member.handle)?.stirs === ROCKING.steps;
    const found = meshes.map((mesh) => {
      const { indices, centre } = searchMesh(mesh, path, margin + mesh.travel);
      return {
        mesh,
        indices,
        chunks: treeOf(mesh).chunksOf(indices, centre, rocks && indices.length <= MAX_TRIANGLES),
      };
    });
    const smooth =
      alone &&
      (shape.radius > 0 || length(shift) + turn < SWEPT * innerRadiusOf(shape)) &&
      found.some(({ indices }) => indices.length > FEW_TRIANGLES) &&
      found.every(({ chunks }) => chunks.every((chunk) => kindOf(chunk) !== ROUGH));
    for (const { mesh, indices, chunks } of found) {
      const known = (index: number): Face | undefined => this.#ofMesh.get(mesh.handle)?.get(index);
      if (smooth || indices.length > MAX_TRIANGLES) {
        chunked.push(mesh.handle);
        for (const chunk of chunks) {
          const face = known(chunk) ?? this.#createChunk(mesh, chunk);
          if (face) faces.push(this.#use(face));
        }
        continue;
      }
      const isBelow = belowTest(mesh, path, margin + mesh.travel);
      for (const triangle of trianglesAt(mesh, indices)) {
        if (triangle.corners.every(isBelow)) continue;
        const face = known(triangle.index);
        const piece = face ? this.pieceOf(face, mesh) : pieceOfTriangle(mesh.handle, mesh, triangle);
        if (!isWithin(path, piece, margin + mesh.travel)) continue;
        const [a, b, c] = triangle.corners;
        faces.push(this.#use(face ?? this.#create(mesh, triangle, this.#rapier.ColliderDesc.triangle(a, b, c))));
      }
    }
    this.#replace(member.handle, { anchor: mover.place(), faces, chunked, stirs: 0 });
  }

  /**
   * Removes the faces that no patch has. That comes last, so that no new face takes their slots; see collider-slots.ts.
   * @returns Whether any face was added or removed since `begin`.
   */
  end(): boolean {
    for (const face of this.#released) if (!this.#faces.get(slotOf(face.handle))?.users) this.#remove(face);
    return this.#changed;
  }

  /** Takes a fixed mesh's faces along after a teleport. */
  moveMesh({ handle, frame, source }: Solid): void {
    const { position, rotation } = within(frame, source);
    for (const face of this.#facesOf(handle)) {
      const collider = this.#world.getCollider(face.handle);
      collider.setTranslation(position);
      collider.setRotation(rotation);
    }
  }

  /** Removes all faces of a mesh at once, and returns how many there were. */
  removeMesh(mesh: number): number {
    const faces = this.#facesOf(mesh);
    if (!faces.length) return 0;
    for (const face of faces) {
      this.#remove(face);
      this.#faces.delete(slotOf(face.handle));
    }
    for (const [mover, patch] of this.#patches)
      if (patch.faces.some((face) => face.mesh === mesh))
        this.#patches.set(mover, { ...patch, faces: patch.faces.filter((face) => face.mesh !== mesh) });
    return faces.length;
  }

  save(): Patches {
    return new Map(this.#patches);
  }

  /** Sorted, since a restored stream lists them in another order. */
  #facesOf(mesh: number): Face[] {
    return [...(this.#ofMesh.get(mesh)?.values() ?? [])].sort((a, b) => a.index - b.index);
  }

  #replace(mover: number, patch: Patch | null): void {
    for (const face of this.facesAround(mover)) {
      const entry = this.#faces.get(slotOf(face.handle));
      if (entry && !--entry.users) this.#released.push(face);
    }
    if (patch) this.#patches.set(mover, patch);
    else this.#patches.delete(mover);
  }

  #use(face: Face): Face {
    const entry = this.#faces.get(slotOf(face.handle));
    if (entry) entry.users++;
    else {
      this.#faces.set(slotOf(face.handle), { face, users: 1, placed: null });
      this.#ofMesh.set(face.mesh, (this.#ofMesh.get(face.mesh) ?? new Map<number, Face>()).set(face.index, face));
    }
    return face;
  }

  /** Rapier keeps a mesh's own edges from tripping a body only if the mesh has one side. */
  #createChunk(mesh: Solid, index: number): Face | undefined {
    const { ColliderDesc: Desc, TriMeshFlags } = this.#rapier;
    const [kind, { x, y, z }] = [kindOf(index), mesh.source.size];
    const all = trianglesAt(mesh, treeOf(mesh).trianglesOf(index)).flatMap(({ corners }) => corners);
    if (!all.length) return undefined;
    const corners = asRectangle(all) ?? all;
    if (x * y * z < 0 !== (kind === BACK)) corners.reverse();
    const desc = Desc.trimesh(
      new Float32Array(corners.flatMap(({ x, y, z }) => [x, y, z])),
      new Uint32Array(corners.keys()),
      kind === ROUGH ? TriMeshFlags.MERGE_DUPLICATE_VERTICES : TriMeshFlags.FIX_INTERNAL_EDGES,
    );
    return this.#create(mesh, { index, corners: [] }, desc, kind !== ROUGH);
  }

  /**
   * A fixed mesh's face has no body, since Rapier wakes all that touch a body when it gains or loses a collider.
   * @param seamless - Any body may then meet a fixed face unasked. Only such a pair keeps its contacts from step to step.
   */
  #create(mesh: Solid, { index, corners }: Triangle, shape: ColliderDesc, seamless = false): Face {
    const { FILTER_CONTACT_PAIRS, FILTER_INTERSECTION_PAIRS } = this.#rapier.ActiveHooks;
    const fixed = mesh.kind === 'fixed';
    const { position, rotation } = fixed ? within(mesh.frame, mesh.source) : mesh.source;
    const desc = mesh
      .configure(shape.setTranslation(position.x, position.y, position.z))
      .setRotation(rotation)
      .setDensity(0)
      .setActiveHooks(fixed && seamless ? 0 : FILTER_CONTACT_PAIRS | FILTER_INTERSECTION_PAIRS);
    const { handle } = this.#world.createCollider(desc, fixed ? undefined : this.#world.getRigidBody(mesh.body));
    this.#changed = true;
    return { index, corners, mesh: mesh.handle, handle };
  }

  #remove({ handle, mesh, index }: Face): void {
    const faces = this.#ofMesh.get(mesh);
    if (!faces?.delete(index)) return;
    if (!faces.size) this.#ofMesh.delete(mesh);
    this.#world.removeCollider(this.#world.getCollider(handle), false);
    this.#changed = true;
  }
}
