import type { Model } from '../../../assets/geometry/model.js';
import { boundsOf, cornersOf, type Bounds } from '../../../math/bounds.js';
import { toWorld, type Pose } from '../../../math/pose.js';
import { mixBits } from '../../../math/random.js';
import { combine } from '../../../math/rotation.js';
import { cos, sin } from '../../../math/trig.js';
import { ONE, copy, scaled, vec3, type Vector } from '../../../math/vector.js';
import type { ColliderShape } from '../../../physics/colliders/collider-shape.js';
import type { TileShape } from './tile-mesh.js';

interface Mesh {
  readonly points: ArrayLike<number>;
  readonly indices: ArrayLike<number>;
}

/** The hull or the convex parts that the physics uses for a model. A flat model has none. */
export type HullsOf = (model: Model, kind: 'hull' | 'convex-parts') => readonly Mesh[];

/** The tiles that a box in the world touches. */
export interface Grid {
  /** The first column and row, then the last. */
  rangeOf(minX: number, minZ: number, maxX: number, maxZ: number): readonly number[];
}

export const tileKey = (column: number, row: number): string => `${column} ${row}`;

const SIDES = 16;
const RINGS = 4;
const fingerprints = new WeakMap<Model, number>();

/** By content, since a model may be freed and loaded again. */
function fingerprintOf(model: Model): number {
  let hash = fingerprints.get(model);
  if (hash !== undefined) return hash;
  hash = 0;
  for (const { points, indices } of model.meshes)
    for (const words of [new Uint32Array(points.buffer, points.byteOffset, points.length), indices])
      for (const word of words) hash = mixBits((hash + word + 1) >>> 0);
  fingerprints.set(model, hash);
  return hash;
}

/** Joins rings of `sides` points, each given by its radius and its height. */
function lathe(rings: readonly (readonly number[])[], sides: number, depth = 1): Mesh {
  const [points, indices]: number[][] = [[], []];
  rings.forEach(([radius, y], ring) => {
    for (let side = 0; side < sides; side++) {
      const angle = ((side + 0.5) * 360) / sides;
      points.push(radius * cos(angle), y, radius * depth * sin(angle));
      const [a, b] = [ring * sides + side, ring * sides + ((side + 1) % sides)];
      if (ring) indices.push(a, b, a - sides, b, b - sides, a - sides);
    }
  });
  return { points, indices };
}

function primitiveOf(type: ColliderShape['type'], size: Vector): Mesh {
  const { x: radius, y: half } = scaled(size, 0.5);
  if (type === 'ball' || type === 'capsule') {
    const cap = Array.from({ length: RINGS + 1 }, (_, ring) => (90 * ring) / RINGS);
    const top = cap.map((angle) => [radius * cos(angle), Math.max(0, half - radius) + radius * sin(angle)]);
    return lathe([...top.map(([r, y]) => [r, -y]).reverse(), ...top], SIDES);
  }
  const isRound = type === 'cylinder' || type === 'cone';
  const r = isRound ? radius : radius * Math.SQRT2;
  const rings = [0, r, type === 'cone' ? 0 : r, 0].map((each, i) => [each, i < 2 ? -half : half]);
  return lathe(rings, isRound ? SIDES : 4, size.z / size.x);
}

function trianglesOf({ points, indices }: Mesh, pose: Pose): Float32Array {
  const triangles = new Float32Array(indices.length * 3);
  const point = vec3();
  for (let i = 0; i < indices.length; i++) {
    const at = indices[i] * 3;
    const { x, y, z } = toWorld(pose, vec3(points[at], points[at + 1], points[at + 2]), point);
    triangles[i * 3] = x;
    triangles[i * 3 + 1] = y;
    triangles[i * 3 + 2] = z;
  }
  return triangles;
}

/** Sorts a mesh's triangles into the tiles that they touch. */
function byTile(t: Float32Array, grid: Grid): Map<string, number[]> {
  const bins = new Map<string, number[]>();
  for (let i = 0; i < t.length; i += 9) {
    const [left, near, right, far] = grid.rangeOf(
      Math.min(t[i], t[i + 3], t[i + 6]),
      Math.min(t[i + 2], t[i + 5], t[i + 8]),
      Math.max(t[i], t[i + 3], t[i + 6]),
      Math.max(t[i + 2], t[i + 5], t[i + 8]),
    );
    for (let row = near; row <= far; row++)
      for (let column = left; column <= right; column++) {
        const key = tileKey(column, row);
        if (!bins.get(key)?.push(i)) bins.set(key, [i]);
      }
  }
  return bins;
}

/** One collider of the level, where it stood when the piece was made. */
export class Piece {
  /** Equal for pieces that fill the same space. */
  readonly key: string;
  /** The first column and row of the tiles that it touches, then the last. */
  readonly range: readonly number[];
  readonly #shape: ColliderShape;
  readonly #pose: Pose;
  readonly #bounds: Bounds;
  readonly #grid: Grid;
  readonly #hullsOf: HullsOf;
  #parts: readonly { readonly triangles: Float32Array; readonly bins: Map<string, number[]> | null }[] | null = null;

  constructor(shape: ColliderShape, body: Pose, grid: Grid, hullsOf: HullsOf) {
    const { type, size, model } = shape;
    const position = toWorld({ ...body, scale: copy(ONE) }, shape.position);
    const rotation = combine(body.rotation, shape.rotation);
    this.#pose = { position, rotation, scale: copy(model ? size : ONE) };
    const own = model?.bounds ?? { min: scaled(size, -0.5), max: scaled(size, 0.5) };
    const { min, max } = (this.#bounds = boundsOf(cornersOf(own, this.#pose).flatMap(({ x, y, z }) => [x, y, z])));
    const numbers = [position, rotation, size].flatMap(({ x, y, z }) => [x, y, z]);
    this.key = [type, ...numbers, rotation.w, model && fingerprintOf(model)].join();
    this.range = grid.rangeOf(min.x, min.z, max.x, max.z);
    this.#shape = shape;
    this.#grid = grid;
    this.#hullsOf = hullsOf;
  }

  shapesIn(tile: string): TileShape[] {
    const { type, size } = this.#shape;
    const { min, max } = this.#bounds;
    const fillsBounds = (max.x - min.x) * (max.y - min.y) * (max.z - min.z) < size.x * size.y * size.z * (1 + 1e-6);
    if (type === 'box' && fillsBounds) return [{ box: [min.x, min.y, min.z, max.x, max.y, max.z] }];
    this.#parts ??= this.#meshes().map((mesh) => {
      const triangles = trianglesOf(mesh, this.#pose);
      return { triangles, bins: type === 'mesh' ? byTile(triangles, this.#grid) : null };
    });
    return this.#parts.flatMap(({ triangles, bins }): TileShape[] => {
      if (!bins) return [{ triangles, convex: true }];
      const starts = bins.get(tile) ?? [];
      const near = new Float32Array(starts.length * 9);
      starts.forEach((start, i) => near.set(triangles.subarray(start, start + 9), i * 9));
      return starts.length ? [{ triangles: near, convex: false }] : [];
    });
  }

  #meshes(): readonly Mesh[] {
    const { type, size, model } = this.#shape;
    if (!model) return [primitiveOf(type, size)];
    const hulls = type === 'hull' || type === 'convex-parts' ? this.#hullsOf(model, type) : [];
    return hulls.length ? hulls : model.meshes;
  }
}
