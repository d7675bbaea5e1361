import { DoubleSide, MeshBasicMaterial, type BufferGeometry, type Texture } from 'three';
import { Model, ModelMesh } from '../../../assets/geometry/model.js';
import { MeshData } from '../../../assets/shapes/mesh-data.js';
import type { CellBox } from '../cells.js';
import { rectangle } from '../collision/polygons.js';
import type { Atlas, Slot } from './atlas.js';
import { modelPoint, type Relief } from './relief.js';
import type { Cells, Stacks } from './stacks.js';
import { TileGeometry } from './tile-geometry.js';
import { SOLID_ALPHA, tileMaterial, type TileStyle } from './tile-materials.js';

/** A map's textures, and how they are placed in the scene. */
export interface TileArt extends TileStyle {
  readonly relief: Relief;
  readonly atlas: Atlas;
  /** One for each page of the atlas. */
  readonly textures: readonly Texture[];
}

/** A quad over a box of cells, with a whole texture across it. */
export function quadOver({ column, row, columns, rows }: CellBox, relief: Relief): BufferGeometry {
  const mesh = new MeshData();
  const corners = rectangle(column, row, columns, rows).toReversed();
  mesh.face(...corners.map(({ x, y }) => modelPoint(relief, x, y, 0)));
  return mesh.toGeometry();
}

/**
 * A map's blocks and flat cells. Each atlas page gets one opaque mesh and one blended mesh.
 * @param unseen - Geometry that is drawn elsewhere, but must still be framed and picked as part of the map.
 */
export function tileModel(
  art: TileArt,
  { raised, blocks }: Stacks,
  flat: Cells,
  unseen: readonly BufferGeometry[],
): Model {
  const { atlas, relief, textures, unlit } = art;
  const soft = [...atlas.slots.values()].some((slot) => slot.soft);
  const meshes = textures.flatMap((texture, page) => {
    const build = (takes: (slot: Slot) => boolean, alphaTest: number, transparent: boolean): ModelMesh[] => {
      const geometry = new TileGeometry(atlas, relief, (slot) => slot.page === page && takes(slot))
        .addFlat(flat)
        .addBlocks(raised, blocks)
        .finish();
      return geometry ? [ModelMesh.of(geometry, tileMaterial(texture, alphaTest, transparent, unlit))] : [];
    };
    const main = build(() => true, SOLID_ALPHA[soft ? 'blended' : 'cut'], false);
    return soft ? [...main, ...build((slot) => !slot.opaque, 0, true)] : main;
  });
  const hidden = (): MeshBasicMaterial => new MeshBasicMaterial({ visible: false, side: DoubleSide });
  return new Model([...meshes, ...unseen.map((geometry) => ModelMesh.of(geometry, hidden()))]);
}
