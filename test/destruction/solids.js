import { BoxGeometry, ExtrudeGeometry, Path, Shape, SphereGeometry, Vector2 } from 'three';

/** A mesh as the cutter takes it, from nine numbers a triangle. Its `uv` is its x and y, and its colour its position. */
export function meshOf(numbers, id = 0) {
  const position = Float32Array.from(numbers);
  const indices = Uint32Array.from({ length: position.length / 3 }, (_, i) => i);
  const uv = position.filter((_, i) => i % 3 < 2);
  return { id, indices, position, uv, normal: new Float32Array(position.length), color: position };
}

export const numbersOf = (geometry) => [
  ...(geometry.index ? geometry.toNonIndexed() : geometry).attributes.position.array,
];
export const box = (size = [1, 1, 1], at = [0, 0, 0]) => numbersOf(new BoxGeometry(...size).translate(...at));
export const ball = (sides) => numbersOf(new SphereGeometry(1, sides, sides / 2));

export const trianglesIn = (numbers) =>
  Array.from({ length: numbers.length / 9 }, (_, i) => [...numbers.slice(i * 9, i * 9 + 9)]);
export const insideOut = (numbers) =>
  trianglesIn(numbers).flatMap((t) => [...t.slice(3, 6), ...t.slice(0, 3), ...t.slice(6)]);

/** A plate 1 thick with `across` × `across` square holes of 1 × 1, which are 1 apart. */
export function grille(across) {
  const square = (x, y, side) => [0, 1, 3, 2].map((i) => new Vector2(x + (i & 1) * side, y + (i >> 1) * side));
  const shape = new Shape(square(0, 0, 2 * across + 1));
  for (let i = 0; i < across * across; i++)
    shape.holes.push(new Path(square(1 + 2 * (i % across), 1 + 2 * Math.floor(i / across), 1)));
  return numbersOf(new ExtrudeGeometry(shape, { depth: 1, bevelEnabled: false }));
}

/** Moves each distinct vertex by up to `reach`, so a closed mesh stays closed however it crosses itself. */
export function crumpled(numbers, reach, random) {
  const moves = new Map();
  return trianglesIn(numbers).flatMap((triangle) =>
    [0, 3, 6].flatMap((i) => {
      const point = triangle.slice(i, i + 3);
      const key = point.map((value) => Math.round(value * 1e5)).join();
      if (!moves.has(key))
        moves.set(
          key,
          point.map((value) => value + random.between(-reach, reach)),
        );
      return moves.get(key);
    }),
  );
}

/** The area of some lists of triangles, the volume that they enclose, and the area of their holes as seen from afar. */
export function measure(...lists) {
  let [area, volume, x, y, z] = [0, 0, 0, 0, 0];
  for (const p of lists) {
    for (let i = 0; i < p.length; i += 9) {
      const [ux, uy, uz] = [p[i + 3] - p[i], p[i + 4] - p[i + 1], p[i + 5] - p[i + 2]];
      const [vx, vy, vz] = [p[i + 6] - p[i], p[i + 7] - p[i + 1], p[i + 8] - p[i + 2]];
      const [nx, ny, nz] = [(uy * vz - uz * vy) / 2, (uz * vx - ux * vz) / 2, (ux * vy - uy * vx) / 2];
      if (!Number.isFinite(nx + ny + nz)) continue;
      area += Math.hypot(nx, ny, nz);
      volume += (p[i] * nx + p[i + 1] * ny + p[i + 2] * nz) / 3;
      [x, y, z] = [x + nx, y + ny, z + nz];
    }
  }
  return { area, volume, opening: Math.hypot(x, y, z) };
}

export const outerOf = ({ outer }) => outer.map(({ faces }) => faces.position);
export const innerOf = ({ inner }) => (inner ? [inner.position] : []);
export const measureShard = (shard) => measure(...outerOf(shard), ...innerOf(shard));
