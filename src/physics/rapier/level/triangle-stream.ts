import type { World } from '@dimforge/rapier3d-compat';
import { copyQuat } from '../../../math/rotation.js';
import { copy, distance, length } from '../../../math/vector.js';
import type { Rapier } from '../engine.js';
import { slotOf } from '../workarounds/raw-reads.js';
import type { Convex, Placement } from './convex.js';
import { pieceOfTriangle, trianglesNear, within, type Piece, type Solid, type Triangle } from './members.js';
import { turnBetween, type Mover } from './mover.js';
import { isWithin } from './nearest-points.js';
import { PREDICTION } from './seams.js';

/** Metres around a body's path within which triangles are in the world. */
export const STREAM_MARGIN = 0.08;

/** A triangle that is in the stepped world, as a collider of its own. */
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
    if (patch?.anchor) this.#patches.set(mover, { anchor: null, faces: patch.faces });
  }

  /** Whether the mover's faces cover all that it can reach in this step. */
  covers({ member, shape, position, rotation, shift, turn }: Mover): boolean {
    const anchor = this.#patches.get(member.handle)?.anchor;
    if (!anchor) return false;
    const moved = distance(position, anchor.position) + turnBetween(rotation, anchor.rotation, length(shape.half));
    return moved + length(shift) + turn < STREAM_MARGIN - PREDICTION;
  }

  /** Gives a mover the faces of `meshes` that are within `margin` of `path`. */
  cover(mover: Mover, path: Convex, margin: number, meshes: readonly Solid[]): void {
    const faces: Face[] = [];
    for (const mesh of meshes) {
      const reach = margin + mesh.travel;
      for (const triangle of trianglesNear(mesh, path, reach)) {
        const known = this.#ofMesh.get(mesh.handle)?.get(triangle.index);
        const piece = known ? this.pieceOf(known, mesh) : pieceOfTriangle(mesh.handle, mesh, triangle);
        if (isWithin(path, piece, reach)) faces.push(this.#use(known ?? this.#create(mesh, triangle)));
      }
    }
    const anchor = { position: copy(mover.position), rotation: copyQuat(mover.rotation) };
    this.#replace(mover.member.handle, { anchor, faces });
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

  /** A fixed mesh's face has no body, since Rapier wakes all that touch a body when it gains or loses a collider. */
  #create(mesh: Solid, triangle: Triangle): Face {
    const { ActiveHooks, ColliderDesc } = this.#rapier;
    const [a, b, c] = triangle.corners;
    const fixed = mesh.kind === 'fixed';
    const { position, rotation } = fixed ? within(mesh.frame, mesh.source) : mesh.source;
    const desc = mesh
      .configure(ColliderDesc.triangle(a, b, c).setTranslation(position.x, position.y, position.z))
      .setRotation(rotation)
      .setDensity(0)
      .setActiveHooks(ActiveHooks.FILTER_CONTACT_PAIRS | ActiveHooks.FILTER_INTERSECTION_PAIRS);
    const { handle } = this.#world.createCollider(desc, fixed ? undefined : this.#world.getRigidBody(mesh.body));
    this.#changed = true;
    return { index: triangle.index, corners: triangle.corners, mesh: mesh.handle, handle };
  }

  #remove({ handle, mesh, index }: Face): void {
    const faces = this.#ofMesh.get(mesh);
    if (!faces?.delete(index)) return;
    if (!faces.size) this.#ofMesh.delete(mesh);
    this.#world.removeCollider(this.#world.getCollider(handle), false);
    this.#changed = true;
  }
}
