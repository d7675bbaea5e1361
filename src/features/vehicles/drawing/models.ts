import { Matrix4, MeshStandardMaterial, type BufferGeometry } from 'three';
import { Cache, type Lease } from '../../../assets/cache/cache.js';
import { Model, ModelMesh } from '../../../assets/geometry/model.js';
import { acquireShape, type ShapeName } from '../../../assets/shapes/shapes.js';
import { ONE, type Point } from '../../../math/vector.js';

/** The car from the side, in the unit square with its nose to the right, and its windows. */
const BODY = [
  [0, 0],
  [1, 0],
  [1, 0.36],
  [0.96, 0.48],
  [0.7, 0.58],
  [0.03, 0.6],
  [0, 0.5],
];
const CABIN = [
  [0, 0],
  [1, 0],
  [0.7, 1],
  [0.16, 1],
];
/** Swaps an extrusion's x for z. */
const NOSE_FORWARD = new Matrix4().set(0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1);

const models = new Cache<Model>((model) => model.dispose());

function geometryOf(shape: ShapeName, outline?: readonly number[][]): BufferGeometry {
  const lease = acquireShape(shape, ONE, outline?.map(([x, y]): Point => ({ x, y })) ?? null);
  const geometry = lease.value.meshes[0].geometry.clone();
  lease.release();
  return outline ? geometry.applyMatrix4(NOSE_FORWARD) : geometry;
}

function painted(geometry: BufferGeometry, color: string, roughness: number): ModelMesh {
  return ModelMesh.of(geometry, new MeshStandardMaterial({ color, roughness }));
}

/** A plain car that fills the unit box, and shows which way it faces. */
export function acquireCar(): Lease<Model> {
  return models.acquire('car', () => {
    const body = geometryOf('extrude', BODY).scale(1, 0.625, 1).translate(0, -0.1875, 0);
    const cabin = geometryOf('extrude', CABIN).scale(0.8125, 0.4375, 0.5625).translate(0, 0.28125, -0.09375);
    return new Model([ModelMesh.of(body), painted(cabin, '#1c2230', 0.25)]);
  });
}

/** A wheel in the unit box, with its axle along x and a bar that shows it turn. */
export function acquireWheel(): Lease<Model> {
  return models.acquire('wheel', () => {
    const tyre = geometryOf('cylinder').rotateZ(Math.PI / 2);
    return new Model([
      painted(tyre, '#23252b', 0.9),
      painted(geometryOf('box').scale(1.06, 0.62, 0.2), '#c9ced6', 0.4),
    ]);
  });
}
