import { DestructibleMesh, FractureOptions } from '@dgreenheck/three-pinata';
import { BufferAttribute, BufferGeometry, Matrix4, Vector3 } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Model, ModelMesh } from '../assets/model.js';
import { centreOf, sizeOf } from '../math/bounds.js';
import { Random } from '../math/random.js';
import { absolute, length, multiply, type Vector } from '../math/vector.js';
import { byNode } from './model-parts.js';
import { cornersIn, plainGeometry, type Shard } from './shard.js';

/** A piece whose box is thinner than this share of the whole's is a sliver, and is dropped. */
const THINNEST = 0.01;
/** Each seed is the best spread of this many tries, which evens out the sizes of the pieces. */
const SEED_TRIES = 4;
/** Seeds keep this share of the size from the middle, at most, so that no piece is a mere chip. */
const SEED_SPREAD = 0.42;

function seedsIn(centre: Vector, size: Vector, count: number, random: Random): Vector3[] {
  const seeds: Vector3[] = [];
  const room = (point: Vector3): number => Math.min(...seeds.map((seed) => seed.distanceToSquared(point)));
  const offset = (): number => random.between(-SEED_SPREAD, SEED_SPREAD);
  const anywhere = (): Vector3 => new Vector3(offset(), offset(), offset()).multiply(size).add(centre);
  while (seeds.length < count)
    seeds.push(Array.from({ length: SEED_TRIES }, anywhere).reduce((a, b) => (room(b) > room(a) ? b : a)));
  return seeds;
}

/** Whether each edge is run along as often one way as the other. */
function isClosed({ points, indices }: ModelMesh): boolean {
  const corner = (index: number): string => points.subarray(index * 3, index * 3 + 3).join();
  const balance = new Map<string, number>();
  indices.forEach((index, i) => {
    const [from, to] = [corner(index), corner(indices[i % 3 === 2 ? i - 2 : i + 1])];
    const edge = from < to ? `${from} ${to}` : `${to} ${from}`;
    if (from !== to) balance.set(edge, (balance.get(edge) ?? 0) + (from < to ? 1 : -1));
  });
  return [...balance.values()].every((count) => !count);
}

/** What is cut as one. A node has a mesh for each material: either a solid of its own, or a patch of the node's surface. */
function surfacesOf({ meshes }: Model): ModelMesh[][] {
  return byNode(meshes).flatMap((own) => {
    const solids = own.length > 1 ? own.filter(isClosed) : own;
    const patches = own.filter((mesh) => !solids.includes(mesh));
    return [...solids.map((solid) => [solid]), ...(patches.length ? [patches] : [])];
  });
}

/**
 * Several meshes as the one surface that they are. three-pinata knows only one outer material, so each
 * mesh's texture coordinates are moved into a band of u of its own, which tells the faces apart afterwards.
 */
function merge(meshes: readonly ModelMesh[], matrix: Matrix4): { geometry: BufferGeometry; band: number } {
  const geometries = meshes.map((mesh) => plainGeometry(mesh, matrix));
  const uvs = geometries.map((geometry) => geometry.getAttribute('uv').array as Float32Array);
  const band =
    2 * Math.ceil(Math.max(...uvs.map((uv) => uv.reduce((most, value) => Math.max(most, Math.abs(value)), 0)))) + 2;
  uvs.forEach((uv, index) => uv.forEach((value, i) => i % 2 || (uv[i] = value + index * band)));
  return { geometry: mergeGeometries(geometries), band };
}

function facesOf(piece: BufferGeometry, corners: number[]): BufferGeometry {
  const faces = new BufferGeometry().setIndex(new BufferAttribute(Uint32Array.from(corners), 1));
  faces.attributes = piece.attributes;
  return faces.toNonIndexed();
}

function shardOf(piece: BufferGeometry, centre: Vector, meshes: readonly ModelMesh[], band: number): Shard {
  const [outside, inside] = piece.groups.map(({ start, count }) => [
    ...(piece.index?.array.slice(start, start + count) ?? []),
  ]);
  const uv = piece.getAttribute('uv');
  const outer = meshes.flatMap(({ material }, index) => {
    const own = outside.filter((_, i) => Math.round(uv.getX(outside[i - (i % 3)]) / band) === index);
    if (!own.length) return [];
    const geometry = facesOf(piece, own);
    const moved = geometry.getAttribute('uv');
    for (let i = 0; i < moved.count; i++) moved.setX(i, moved.getX(i) - index * band);
    return [{ geometry, material }];
  });
  return { centre, outer, inner: inside.length ? facesOf(piece, inside) : null, points: cornersIn([piece]) };
}

/**
 * Where a mesh is several solids that overlap, three-pinata warns of each cut face that it could not quite fill. The
 * gap is inside a flying piece, and nothing that a page can act on, so the warnings are held back.
 */
function cut(geometry: BufferGeometry, options: FractureOptions): DestructibleMesh[] {
  const { warn } = console;
  console.warn = () => undefined;
  try {
    return new DestructibleMesh(geometry).fracture(options);
  } finally {
    console.warn = warn;
  }
}

/** Cuts a scaled model into about `count` Voronoi cells. One seed gives the same pieces every time. */
export function fracture(model: Model, scale: Vector, count: number, seed: number): Shard[] {
  const size = absolute(multiply(sizeOf(model.bounds), scale));
  const span = length(size);
  // three-pinata's vertex hash collides at negative coordinates, which leaves pieces open.
  const centre = new Vector3(span, span, span);
  const shift = centre.clone().sub(multiply(centreOf(model.bounds), scale));
  const matrix = new Matrix4().makeScale(scale.x, scale.y, scale.z).setPosition(shift);
  const seedPoints = seedsIn(centre, size, count, new Random(seed));
  const options = new FractureOptions({ fragmentCount: count, seed, voronoiOptions: { mode: '3D', seedPoints } });
  const thinnest = THINNEST * Math.min(size.x, size.y, size.z);
  if (!thinnest) return [];
  return surfacesOf(model).flatMap((meshes) => {
    const { geometry: whole, band } = merge(meshes, matrix);
    return cut(whole, options).flatMap(({ geometry, position }) => {
      const { x, y, z } = geometry.boundingBox?.getSize(new Vector3()) ?? new Vector3();
      return Math.min(x, y, z) > thinnest ? [shardOf(geometry, position.sub(shift), meshes, band)] : [];
    });
  });
}
