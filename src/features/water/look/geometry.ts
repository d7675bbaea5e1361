import { BufferGeometry, Float32BufferAttribute, Sphere } from 'three';

/** Cells along each side of the surface. */
export const CELLS = 96;

/** What a vertex belongs to, as its `position.y`. */
export enum Part {
  Surface,
  SideTop,
  SideBottom,
  /** A triangle over the whole picture, for a camera that is under water. */
  Murk,
}

/** The murk in one group, and the surface and the four sides in another. `x` and `z` run from −1 to 1, and the shader places them. */
export function createGeometry(): BufferGeometry {
  const positions = [-1, Part.Murk, -1, 3, Part.Murk, -1, -1, Part.Murk, 3];
  const normals = [0, 1, 0, 0, 1, 0, 0, 1, 0];
  const indices = [0, 1, 2];
  const addGrid = (rows: number, normal: number[], place: (along: number, row: number) => number[]): void => {
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column <= CELLS; column++) {
        const i = positions.length / 3;
        positions.push(...place((2 * column) / CELLS - 1, row));
        normals.push(...normal);
        if (row < rows && column < CELLS) indices.push(i, i + CELLS + 1, i + 1, i + 1, i + CELLS + 1, i + CELLS + 2);
      }
    }
  };
  addGrid(CELLS, [0, 1, 0], (along, row) => [along, Part.Surface, (2 * row) / CELLS - 1]);
  for (const [x, z] of [
    [0, 1],
    [1, 0],
    [0, -1],
    [-1, 0],
  ])
    addGrid(1, [x, 0, z], (along, row) => [x + z * along, row ? Part.SideBottom : Part.SideTop, z - x * along]);
  const geometry = new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('normal', new Float32BufferAttribute(normals, 3))
    .setIndex(indices);
  geometry.addGroup(0, 3, 0);
  geometry.addGroup(3, indices.length - 3, 1);
  geometry.boundingSphere = new Sphere();
  return geometry;
}
