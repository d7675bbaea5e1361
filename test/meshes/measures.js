import { expect } from '@open-wc/testing';
import { Vector3 } from 'three';

/** The triangles that a builder's geometry has, each as three points. */
export function trianglesOf(builder) {
  const { array } = builder.toGeometry().toNonIndexed().attributes.position;
  return Array.from({ length: array.length / 9 }, (_, i) =>
    [0, 3, 6].map((corner) => new Vector3().fromArray(array, i * 9 + corner)),
  );
}

/** The signed volume, which is negative if the mesh is inside out. */
export const volumeOf = (builder) => trianglesOf(builder).reduce((sum, [a, b, c]) => sum + a.dot(b.cross(c)) / 6, 0);

/** The triangle edges that have no reverse edge. A closed mesh with consistent winding has none. */
export function openEdges(builder) {
  const edges = trianglesOf(builder).flatMap((corners) =>
    corners.map((from, i) => [from, corners[(i + 1) % 3]].map((point) => point.toArray().join())),
  );
  const known = new Set(edges.map((edge) => edge.join(' ')));
  return edges.filter(([from, to]) => !known.has(`${to} ${from}`)).length;
}

export function expectSolid(builder, volume, tolerance = 1e-5) {
  expect(openEdges(builder), 'open edges').to.equal(0);
  expect(volumeOf(builder)).to.be.closeTo(volume, tolerance);
}

export const stateOf = ({ vertices, faces }) => structuredClone({ vertices, faces });
