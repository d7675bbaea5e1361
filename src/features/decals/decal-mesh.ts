import {
  BufferGeometry,
  ClampToEdgeWrapping,
  DynamicDrawUsage,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Matrix3,
  Matrix4,
  Mesh,
  MeshStandardMaterial,
  Sphere,
  Vector3,
  type Color,
  type Object3D,
  type Texture,
} from 'three';
import type { Lease } from '../../assets/cache/cache.js';
import { keepLoaded } from '../../assets/cache/file-slot.js';
import { placeFittedModel } from '../../assets/geometry/model-fit.js';
import { ROUGHNESS } from '../../assets/shapes/shapes.js';
import { pose } from '../../math/pose.js';
import { toMatrix } from '../../render/instancing/draw-proxies.js';
import { patchMaterial } from '../../render/materials/shader-patches.js';
import { replaceInShader } from '../../render/materials/shader-source.js';
import { DRAW_ORDER } from '../../render/renderer/draw-order.js';
import type { WarmUpTarget } from '../../render/renderer/shader-warm-up.js';
import { PATCH_STRIDE, type Patch } from './projection.js';

/** The size and the offset of each attribute. */
const ATTRIBUTES = { position: [3, 0], normal: [3, 3], uv: [2, 6], color: [4, 8] };
const STRIDE = 12;
const MIN_VERTICES = 96;
/** `emissive` holds only how much the decal glows. It takes that much less from the lights, or it would wash out by day. */
const GLOW_IN_OWN_COLOR = 'totalEmissiveRadiance *= diffuseColor.rgb; diffuseColor.rgb *= saturate(1.0 - emissive);';

const [drawn, placed] = [pose(), pose()];
const toWorld = new Matrix4();
const normalToWorld = new Matrix3();
const vector = new Vector3();

/** A patch, with its tint. */
export interface Piece {
  readonly patch: Patch;
  readonly color: Color;
  opacity: number;
}

/** Patches with one image, in one draw call. Each has a range of the buffer, which is written when its host moves. */
export class DecalMesh implements WarmUpTarget {
  readonly #material = new MeshStandardMaterial({
    roughness: ROUGHNESS,
    vertexColors: true,
    transparent: true,
    depthWrite: false,
    polygonOffset: true,
    polygonOffsetFactor: -1,
    polygonOffsetUnits: -4,
  });
  readonly #mesh = new Mesh(new BufferGeometry(), this.#material);
  /** The first vertex of each piece. Later pieces are drawn over earlier ones. */
  readonly #starts = new Map<Piece, number>();
  readonly #outdated = new Set<Piece>();
  #buffer = new InterleavedBuffer(new Float32Array(0), STRIDE);
  #end = 0;
  /** The vertices that have changed since the last flush, as [start, end). */
  #changed = [Infinity, 0];
  #image: Texture | null = null;
  #lease: Lease<unknown> | null = null;

  constructor(scene: Object3D) {
    patchMaterial(this.#material, 'decal', (shader) => {
      shader.fragmentShader = replaceInShader(
        shader.fragmentShader,
        '#include <emissivemap_fragment>',
        GLOW_IN_OWN_COLOR,
      );
    });
    const drawing = { frustumCulled: false, matrixAutoUpdate: false, receiveShadow: true, visible: false };
    scene.add(Object.assign(this.#mesh, drawing, { renderOrder: DRAW_ORDER.decals }));
    this.#repack(0);
  }

  /** @param image - Null while it loads, and then nothing is drawn. */
  restyle(image: Texture | null, glow: number): void {
    const material = this.#material;
    material.emissive.setScalar(glow);
    if (image === this.#image) return;
    material.map?.dispose();
    material.map = image && Object.assign(image.clone(), { wrapS: ClampToEdgeWrapping, wrapT: ClampToEdgeWrapping });
    const old = this.#lease;
    this.#lease = keepLoaded((this.#image = image));
    old?.release();
  }

  setWarmingUp(on: boolean): void {
    this.#mesh.visible = on;
  }

  add(piece: Piece): void {
    const count = piece.patch.vertices.length / PATCH_STRIDE;
    if (this.#end + count > this.#buffer.count) this.#repack(count);
    this.#starts.set(piece, this.#end);
    this.#end += count;
    this.#outdated.add(piece);
  }

  /** Call when a piece's host has moved, or its opacity has changed. */
  invalidate(piece: Piece): void {
    this.#outdated.add(piece);
  }

  delete(piece: Piece): void {
    this.#erase(piece);
    this.#starts.delete(piece);
    this.#outdated.delete(piece);
  }

  /** Writes the pieces that have changed, and returns whether there were any. */
  flush(alpha: number): boolean {
    for (const piece of this.#outdated) this.#write(piece, alpha);
    this.#outdated.clear();
    this.#mesh.visible = this.#starts.size > 0 && this.#image !== null;
    const [start, end] = this.#changed;
    if (!end) return false;
    this.#changed = [Infinity, 0];
    // three clears the ranges only when it uploads, so one that is still there must stay covered.
    const [waiting] = this.#buffer.updateRanges.splice(0) as ({ start: number; count: number } | undefined)[];
    const first = Math.min(start * STRIDE, waiting?.start ?? Infinity);
    this.#buffer.addUpdateRange(first, Math.max(end * STRIDE, waiting ? waiting.start + waiting.count : 0) - first);
    this.#buffer.needsUpdate = true;
    this.#mesh.geometry.setDrawRange(0, this.#end);
    return true;
  }

  dispose(): void {
    this.restyle(null, 0);
    this.#mesh.removeFromParent().geometry.dispose();
    this.#material.dispose();
  }

  /** Collapses a piece's triangles, and returns the offset of its range. */
  #erase(piece: Piece): number {
    const start = this.#starts.get(piece) ?? 0;
    const end = start + piece.patch.vertices.length / PATCH_STRIDE;
    this.#buffer.array.fill(0, start * STRIDE, end * STRIDE);
    this.#changed = [Math.min(this.#changed[0], start), Math.max(this.#changed[1], end)];
    return start * STRIDE;
  }

  #write(piece: Piece, alpha: number): void {
    const { patch, color, opacity } = piece;
    const { host, vertices } = patch;
    const start = this.#erase(piece);
    if (!host.visible || !opacity) return;
    const { array } = this.#buffer;
    toMatrix(placeFittedModel(host.appearance.fittedModel, host.node.drawn(alpha, drawn), placed), toWorld);
    normalToWorld.getNormalMatrix(toWorld);
    const mirrored = toWorld.determinant() < 0;
    const count = vertices.length / PATCH_STRIDE;
    for (let i = 0; i < count; i++) {
      const from = PATCH_STRIDE * (mirrored ? count - 1 - i : i);
      const to = start + STRIDE * i;
      vector.fromArray(vertices, from).applyMatrix4(toWorld).toArray(array, to);
      vector
        .fromArray(vertices, from + 3)
        .applyNormalMatrix(normalToWorld)
        .toArray(array, to + 3);
      array[to + 6] = vertices[from + 6];
      array[to + 7] = vertices[from + 7];
      color.toArray(array, to + 8);
      array[to + 11] = vertices[from + 8] * opacity;
    }
  }

  /** Closes the gaps that deleted pieces left, in a new buffer with room for `extra` more vertices. */
  #repack(extra: number): void {
    this.#end = 0;
    for (const piece of this.#starts.keys()) {
      this.#starts.set(piece, this.#end);
      this.#end += piece.patch.vertices.length / PATCH_STRIDE;
      this.#outdated.add(piece);
    }
    const capacity = Math.max(MIN_VERTICES, 2 * (this.#end + extra));
    this.#buffer = new InterleavedBuffer(new Float32Array(capacity * STRIDE), STRIDE).setUsage(DynamicDrawUsage);
    this.#changed = [Infinity, 0];
    this.#mesh.geometry.dispose();
    const geometry = (this.#mesh.geometry = new BufferGeometry());
    for (const [name, [size, offset]] of Object.entries(ATTRIBUTES))
      geometry.setAttribute(name, new InterleavedBufferAttribute(this.#buffer, size, offset));
    geometry.boundingSphere = new Sphere();
    geometry.setDrawRange(0, 0);
  }
}
