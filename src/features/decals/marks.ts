import type { Object3D } from 'three';
import type { Model } from '../../assets/geometry/model.js';
import { rgba } from '../../core/attributes/color.js';
import { clamp } from '../../math/vector.js';
import { toColor } from '../../render/materials/materials.js';
import type { Renderable } from '../../render/renderable.js';
import { DecalMesh, type Piece } from './decal-mesh.js';
import type { MeshDecal } from './mesh-decal.js';
import type { Patch } from './projection.js';

const SOOT = '#17130f';
/** A mark fades over the last this many seconds of its life, or over this share of it if that is shorter. */
const FADE = { seconds: 2, share: 0.5 };

/** When a mark was stamped. */
export interface Stamp {
  readonly time: number;
  /** True if that was during a step, which a rollback will repeat. */
  readonly inStep: boolean;
}

/** One image on the things under it. */
export interface Mark {
  readonly decal: MeshDecal;
  /** Null for the image of a decal that has no event. */
  readonly stamp: Stamp | null;
  readonly life: number;
  readonly opacity: number;
  readonly pieces: Set<HostedPiece>;
}

interface HostedPiece extends Piece {
  readonly mark: Mark;
  /** The model that it was cut from. */
  readonly model: Model;
}

/** The marks of one `<mesh-decal>`, or of all the copies of one in a template. */
export class Marks {
  readonly mesh: DecalMesh;
  /** The tags in the game that add to it. */
  readonly decals = new Set<MeshDecal>();
  readonly #all = new Set<Mark>();
  /** Oldest first. */
  readonly #stamped = new Set<Mark>();
  readonly #byHost = new Map<Renderable, Set<HostedPiece>>();
  /** The game time that was last shown, or NaN if a mark's opacity may have changed since. */
  #shownTime = NaN;

  constructor(scene: Object3D) {
    this.mesh = new DecalMesh(scene);
  }

  get empty(): boolean {
    return !this.#all.size;
  }

  add(decal: MeshDecal, patches: readonly Patch[], stamp: Stamp | null): Mark {
    const css = decal.color ?? (decal.src ? 'white' : SOOT);
    const [color, opacity] = [toColor(css), decal.opacity * rgba(css)[3]];
    const mark: Mark = { decal, stamp, life: stamp ? decal.life : 0, opacity, pieces: new Set() };
    for (const patch of patches) {
      const { host } = patch;
      const piece = { patch, color, opacity, mark, model: host.appearance.fittedModel.model };
      mark.pieces.add(piece);
      this.#byHost.set(host, (this.#byHost.get(host) ?? new Set<HostedPiece>()).add(piece));
      this.mesh.add(piece);
    }
    if (patches.length) this.#all.add(mark);
    if (patches.length && stamp) this.#stamped.add(mark);
    this.limit(decal.max);
    return mark;
  }

  /** Removes the oldest stamped marks until there are at most `max`. It also has every opacity checked again. */
  limit(max: number): void {
    this.#shownTime = NaN;
    for (const oldest of this.#stamped) {
      if (this.#stamped.size <= max) return;
      this.delete(oldest);
    }
  }

  delete(mark: Mark): void {
    for (const piece of mark.pieces) this.#deletePiece(piece);
  }

  deleteStamped(test: (mark: Mark, stamp: Stamp) => boolean): void {
    for (const mark of this.#stamped) if (mark.stamp && test(mark, mark.stamp)) this.delete(mark);
  }

  /** Follows a renderable that has moved or changed. Its marks go if it has `gone`, or has another model. */
  follow(host: Renderable, gone: boolean): void {
    for (const piece of this.#byHost.get(host) ?? []) {
      if (gone || piece.model !== host.appearance.fittedModel.model) this.#deletePiece(piece);
      else this.mesh.invalidate(piece);
    }
  }

  /** Fades the marks for the game time `now`, and hides those of hidden tags. */
  age(now: number, visibilityChanged: boolean): void {
    if (now === this.#shownTime && !visibilityChanged) return;
    this.#shownTime = now;
    for (const mark of this.#all) {
      const { decal, stamp, life } = mark;
      const left = life && stamp ? (stamp.time + life - now) / Math.min(FADE.seconds, FADE.share * life) : 1;
      if (left <= 0) this.delete(mark);
      const opacity = (stamp ? !decal.hidden : decal.sceneNode.visible) ? mark.opacity * clamp(left, 0, 1) : 0;
      for (const piece of mark.pieces) {
        if (piece.opacity !== opacity) this.mesh.invalidate(piece);
        piece.opacity = opacity;
      }
    }
  }

  #deletePiece(piece: HostedPiece): void {
    const { mark, patch } = piece;
    const siblings = this.#byHost.get(patch.host);
    if (siblings?.delete(piece) && !siblings.size) this.#byHost.delete(patch.host);
    this.mesh.delete(piece);
    mark.pieces.delete(piece);
    if (!mark.pieces.size) for (const marks of [this.#all, this.#stamped]) marks.delete(mark);
  }
}
