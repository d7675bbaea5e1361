import { DestructibleMesh, FractureOptions } from '@dgreenheck/three-pinata';
import { BufferAttribute, BufferGeometry, Vector3 } from 'three';
import { boundsOf, centreOf, emptyBounds, sizeOf, type Bounds } from '../math/bounds.js';
import { Random } from '../math/random.js';
import { length, scaled, type Vector } from '../math/vector.js';
import { patchesOf } from './patches.js';
import { cornersIn, facesOf, shifted, type Faces, type PlainMesh, type Shard } from './shard.js';

/** What to break, as plain data that a worker can be sent. */
export interface Order {
  /** The meshes of each node. */
  readonly nodes: readonly (readonly PlainMesh[])[];
  /** About how many Voronoi cells to cut. Null where each node is a ready-made part. */
  readonly count: number | null;
  /** One seed gives the same pieces every time. */
  readonly seed: number;
  /** Nothing more is cut once there are more pieces than this. */
  readonly most: number;
}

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
function isClosed({ position, indices }: PlainMesh): boolean {
  const corner = (index: number): string => position.subarray(index * 3, index * 3 + 3).join();
  const balance = new Map<string, number>();
  indices.forEach((index, i) => {
    const [from, to] = [corner(index), corner(indices[i % 3 === 2 ? i - 2 : i + 1])];
    const edge = from < to ? `${from} ${to}` : `${to} ${from}`;
    if (from !== to) balance.set(edge, (balance.get(edge) ?? 0) + (from < to ? 1 : -1));
  });
  return [...balance.values()].every((count) => !count);
}

/** What is cut as one. A node has a mesh for each material: either a solid of its own, or a patch of the node's surface. */
function surfacesOf(nodes: Order['nodes']): PlainMesh[][] {
  return nodes.flatMap((own) => {
    const solids = own.length > 1 ? own.filter(isClosed) : own;
    const patches = own.filter((mesh) => !solids.includes(mesh));
    return [...solids.map((solid) => [solid]), ...(patches.length ? [patches] : [])];
  });
}

/**
 * Several meshes as the one surface that they are. three-pinata knows only one outer material, so each
 * mesh's texture coordinates are moved into a band of u of its own, which tells the faces apart afterwards.
 */
function merge(meshes: readonly PlainMesh[], shift: Vector): { geometry: BufferGeometry; band: number } {
  const widest = ({ uv }: PlainMesh): number => uv.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const band = 2 * Math.ceil(Math.max(...meshes.map(widest))) + 2;
  const joined = (size: number, of: (mesh: PlainMesh, index: number) => Float32Array): BufferAttribute =>
    new BufferAttribute(new Float32Array(meshes.flatMap((mesh, index) => [...of(mesh, index)])), size);
  let vertices = 0;
  const indices = meshes.flatMap(({ indices: own, position }) => {
    const first = vertices;
    vertices += position.length / 3;
    return Array.from(own, (index) => index + first);
  });
  const geometry = new BufferGeometry().setIndex(indices);
  geometry.attributes = {
    position: joined(3, ({ position }) => shifted(position, shift)),
    normal: joined(3, ({ normal }) => normal),
    uv: joined(2, ({ uv }, index) => uv.map((value, i) => (i % 2 ? value : value + index * band))),
  };
  return { geometry, band };
}

function shardOf(piece: BufferGeometry, centre: Vector, meshes: readonly PlainMesh[], band: number): Shard {
  const [outside, inside] = piece.groups.map(({ start, count }) => [
    ...(piece.index?.array.slice(start, start + count) ?? []),
  ]);
  const values = (name: keyof Faces): Float32Array => piece.getAttribute(name).array as Float32Array;
  const all = { position: values('position'), normal: values('normal'), uv: values('uv') };
  const outer = meshes.flatMap(({ id, tint }, index) => {
    const own = outside.filter((_, i) => Math.round(all.uv[2 * outside[i - (i % 3)]] / band) === index);
    const faces = facesOf(all, own);
    for (let i = 0; i < faces.uv.length; i += 2) faces.uv[i] -= index * band;
    return own.length ? [{ faces, mesh: id, tint }] : [];
  });
  return { centre, outer, inner: inside.length ? facesOf(all, inside) : null, points: cornersIn([all]) };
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

function boundsAround(meshes: readonly PlainMesh[]): Bounds {
  return meshes.reduce((bounds, { position }) => boundsOf(position, bounds), emptyBounds());
}

/** A ready-made part is a piece around the middle of its own box, wherever its origin was. */
function partOf(meshes: readonly PlainMesh[]): Shard {
  const centre = centreOf(boundsAround(meshes));
  const outer = meshes.map((mesh) => ({
    faces: facesOf({ ...mesh, position: shifted(mesh.position, scaled(centre, -1)) }, mesh.indices),
    mesh: mesh.id,
    tint: mesh.tint,
  }));
  return { centre, outer, inner: null, points: cornersIn(outer.map(({ faces }) => faces)) };
}

/** The pieces of a model; none if it is flat. */
export function fracture({ nodes, count, seed, most }: Order): Shard[] {
  if (count === null) return nodes.map((meshes) => partOf(meshes.flatMap(patchesOf)));
  const bounds = boundsAround(nodes.flat());
  const size = sizeOf(bounds);
  // three-pinata's vertex hash collides at negative coordinates, which leaves pieces open.
  const centre = new Vector3().setScalar(length(size));
  const shift = centre.clone().sub(centreOf(bounds));
  const seedPoints = seedsIn(centre, size, count, new Random(seed));
  const options = new FractureOptions({ fragmentCount: count, seed, voronoiOptions: { mode: '3D', seedPoints } });
  const thinnest = THINNEST * Math.min(size.x, size.y, size.z);
  if (!thinnest) return [];
  const shards: Shard[] = [];
  for (const surface of surfacesOf(nodes)) {
    if (shards.length > most) break;
    const meshes = surface.flatMap(patchesOf);
    const { geometry: whole, band } = merge(meshes, shift);
    for (const { geometry, position } of cut(whole, options)) {
      const { x, y, z } = geometry.boundingBox?.getSize(new Vector3()) ?? new Vector3();
      if (Math.min(x, y, z) > thinnest) shards.push(shardOf(geometry, position.sub(shift), meshes, band));
    }
  }
  return shards;
}
