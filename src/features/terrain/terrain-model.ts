import { BufferAttribute, BufferGeometry } from 'three';
import { ModelMesh, type Model } from '../../assets/geometry/model.js';
import type { Bounds } from '../../math/bounds.js';
import { clamp, vec3 } from '../../math/vector.js';
import { GridCollider } from './collision/grid-collider.js';
import { writeCells, type Grid } from './heights/grid.js';

/** By checksum. A snapshot keeps its models alive, so a restore finds the very one that its body was built from. */
const known = new Map<number, WeakRef<TerrainModel>[]>();

/** A grid as a model, for the parts of the kit that take any model. */
export class TerrainModel implements Model {
  readonly grid: Grid;
  readonly collider: GridCollider;
  readonly bounds: Bounds;
  readonly copyScene = null;
  #meshes: readonly ModelMesh[] | null = null;

  private constructor(grid: Grid) {
    const { width, depth, lowest, highest } = (this.grid = grid);
    this.collider = new GridCollider(grid);
    this.bounds = { min: vec3(-width / 2, lowest, -depth / 2), max: vec3(width / 2, highest, depth / 2) };
  }

  /** Equal grids give the same model. */
  static of(grid: Grid): TerrainModel {
    for (const [checksum, models] of known) if (!models.some((model) => model.deref())) known.delete(checksum);
    const alike = known.get(grid.checksum) ?? [];
    const found = alike.map((model) => model.deref()).find((model) => model?.grid.equals(grid));
    if (found) return found;
    const model = new TerrainModel(grid);
    known.set(grid.checksum, [...alike, new WeakRef(model)]);
    return model;
  }

  /** All its triangles, which are built on first use. Prefer `meshesIn`. */
  get meshes(): readonly ModelMesh[] {
    return (this.#meshes ??= this.meshesIn(this.bounds));
  }

  meshesIn({ min, max }: Bounds): ModelMesh[] {
    const { grid } = this;
    const left = clamp(Math.floor(grid.columnOf(min.x)), 0, grid.columns);
    const top = clamp(Math.floor(grid.rowOf(min.z)), 0, grid.rows);
    const columns = clamp(Math.ceil(grid.columnOf(max.x)), 0, grid.columns) - left;
    const rows = clamp(Math.ceil(grid.rowOf(max.z)), 0, grid.rows) - top;
    if (columns < 1 || rows < 1) return [];
    const [positions, normals] = [0, 1].map(
      () => new BufferAttribute(new Float32Array(3 * (columns + 1) * (rows + 1)), 3),
    );
    const normal = vec3();
    for (let row = top, at = 0; row <= top + rows; row++) {
      for (let column = left; column <= left + columns; column++, at++) {
        const { x, y, z } = grid.smoothNormalAt(column, row, normal);
        positions.setXYZ(at, grid.xOf(column), grid.at(column, row), grid.zOf(row));
        normals.setXYZ(at, x, y, z);
      }
    }
    const indices = new Uint32Array(6 * columns * rows);
    writeCells(indices, 0, 0, columns, rows);
    const geometry = new BufferGeometry().setAttribute('position', positions).setAttribute('normal', normals);
    return [ModelMesh.of(geometry.setIndex(new BufferAttribute(indices, 1)))];
  }

  /** Its meshes are never drawn, so there is nothing to free. */
  dispose(): void {}
}
