import { BufferGeometry, Float32BufferAttribute } from 'three';
import { cross, normalized, subtract, type Vector } from '../../math/vector.js';

/** Collects vertices and triangles. */
export class MeshData {
  readonly #positions: number[] = [];
  readonly #normals: number[] = [];
  readonly #uvs: number[] = [];
  readonly #indices: number[] = [];

  /** @returns Its index. */
  vertex(position: Vector, normal: Vector, u: number, v: number): number {
    this.#positions.push(position.x + 0, position.y + 0, position.z + 0);
    this.#normals.push(normal.x, normal.y, normal.z);
    return this.#uvs.push(u, v) / 2 - 1;
  }

  triangle(a: number, b: number, c: number): void {
    this.#indices.push(a, b, c);
  }

  /** A flat triangle or quad, counter-clockwise from its bottom left, with the whole texture across it. */
  face(...corners: Vector[]): void {
    const normal = normalized(cross(subtract(corners[1], corners[0]), subtract(corners[2], corners[0])));
    const [a, b, c, d] = corners.map((corner, i) =>
      this.vertex(corner, normal, i === 1 || i === 2 ? 1 : 0, i > 1 ? 1 : 0),
    );
    this.triangle(a, b, c);
    if (corners.length > 3) this.triangle(a, c, d);
  }

  toGeometry(): BufferGeometry {
    return new BufferGeometry()
      .setAttribute('position', new Float32BufferAttribute(this.#positions, 3))
      .setAttribute('normal', new Float32BufferAttribute(this.#normals, 3))
      .setAttribute('uv', new Float32BufferAttribute(this.#uvs, 2))
      .setIndex(this.#indices);
  }
}
