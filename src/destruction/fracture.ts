import { DestructibleMesh, FractureOptions } from '@dgreenheck/three-pinata';
import { BufferAttribute, BufferGeometry, Matrix3, Matrix4, Vector3 } from 'three';
import type { Model, ModelMesh } from '../assets/model.js';
import { centreOf, sizeOf } from '../math/bounds.js';
import { Random } from '../math/random.js';
import { absolute, length, multiply, type Vector } from '../math/vector.js';

/** One piece of a broken mesh, around its own centre, in metres. */
export interface Shard {
  readonly source: ModelMesh;
  /** From the model's origin. */
  readonly centre: Vector;
  /** The faces that it had, and those that the break made. Null where it has none. */
  readonly outer: BufferGeometry | null;
  readonly inner: BufferGeometry | null;
  readonly points: Float32Array;
}

/** A piece whose box is thinner than this share of the whole's is a sliver, and is dropped. */
const THINNEST = 0.01;
/** Each seed is the best spread of this many tries, which evens out the sizes of the pieces. */
const SEED_TRIES = 4;

/** A mesh in the form that three-pinata needs: plain arrays, with normals, placed by `matrix`. */
function prepare(mesh: ModelMesh, matrix: Matrix4): BufferGeometry {
  const count = mesh.points.length / 3;
  const indices = mesh.indices.slice();
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(mesh.points.slice(), 3).applyMatrix4(matrix))
    .setIndex(new BufferAttribute(matrix.determinant() < 0 ? indices.reverse() : indices, 1));
  const copy = (name: string, size: number): BufferAttribute => {
    const from = mesh.geometry.getAttribute(name) as BufferAttribute | undefined;
    return new BufferAttribute(
      Float32Array.from({ length: count * size }, (_, i) => from?.getComponent(Math.floor(i / size), i % size) ?? 0),
      size,
    );
  };
  geometry.setAttribute('uv', copy('uv', 2));
  const whole = mesh.matrix ? matrix.clone().multiply(mesh.matrix) : matrix;
  if (mesh.geometry.hasAttribute('normal'))
    geometry.setAttribute('normal', copy('normal', 3).applyNormalMatrix(new Matrix3().getNormalMatrix(whole)));
  else geometry.computeVertexNormals();
  return geometry;
}

function seedsIn(centre: Vector, size: Vector, count: number, random: Random): Vector3[] {
  const seeds: Vector3[] = [];
  const room = (point: Vector3): number => Math.min(...seeds.map((seed) => seed.distanceToSquared(point)));
  const anywhere = (): Vector3 =>
    new Vector3(random.between(-0.4, 0.4), random.between(-0.45, 0.45), random.between(-0.4, 0.4))
      .multiply(size)
      .add(centre);
  while (seeds.length < count)
    seeds.push(Array.from({ length: SEED_TRIES }, anywhere).reduce((a, b) => (room(b) > room(a) ? b : a)));
  return seeds;
}

function facesOf(piece: BufferGeometry, group: number): BufferGeometry | null {
  const { start, count } = piece.groups[group];
  if (!count || !piece.index) return null;
  const faces = new BufferGeometry().setIndex(new BufferAttribute(piece.index.array.slice(start, start + count), 1));
  faces.attributes = piece.attributes;
  return faces.toNonIndexed();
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
  return model.meshes.flatMap((source) => {
    const whole = new DestructibleMesh(prepare(source, matrix));
    const pieces = whole.fracture(options).filter(({ geometry }) => {
      const { x, y, z } = geometry.boundingBox?.getSize(new Vector3()) ?? new Vector3();
      return Math.min(x, y, z) > thinnest;
    });
    return pieces.map(({ geometry, position }) => ({
      source,
      centre: position.sub(shift),
      outer: facesOf(geometry, 0),
      inner: facesOf(geometry, 1),
      points: geometry.getAttribute('position').array as Float32Array,
    }));
  });
}
