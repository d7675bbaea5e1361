import { ClampToEdgeWrapping, Group, Matrix4, Mesh, RepeatWrapping } from 'three';
import type { BufferGeometry, Camera, Material, Texture } from 'three';
import { withoutRim } from '../../../assets/images/pictures.js';
import { toLocal, type Pose } from '../../../math/pose.js';
import { rotate } from '../../../math/rotation.js';
import { clamp, dot, FORWARD, subtract, UP, type Point, type Vector } from '../../../math/vector.js';
import { createMaterial, opacityOf, tint } from '../../../render/materials/materials.js';
import type { MaterialParams } from '../../../scene/shapes/appearance.js';
import { applyPose } from '../../../scene/transform/object3d-system.js';
import { tinted } from '../../overlay/canvas.js';
import { boundsOf } from '../collision/polygons.js';
import { Budget } from '../tiled/budget.js';
import type { Picture } from '../tiled/images.js';
import { hasParallax, tintOf } from '../tiled/layers.js';
import { ViewOfMap } from '../view-of-map.js';
import { mapPixel, modelPoint } from './relief.js';
import type { ImageLayer, Sheet } from './stacks.js';
import { TileGeometry } from './tile-geometry.js';
import { SOLID_ALPHA, tileMaterial, tileTexture } from './tile-materials.js';
import { quadOver, type TileArt } from './tile-model.js';

/** Multiplies the polygon offset of a sheet that lies on top of the blocks. */
const ABOVE_BLOCKS = 3;
/** Pixels by which a repeated image reaches past the view. */
const OVERHANG = 2;

const toModel = new Matrix4();

/** A sheet, or the part of one that is on one page of the atlas. */
interface Leaf {
  readonly sheet: Sheet;
  readonly texture: Texture;
  /** The material before the element's colour and opacity are applied. */
  readonly base: Material;
  readonly colorMesh: Mesh<BufferGeometry, Material>;
  readonly depthMesh: Mesh<BufferGeometry, Material>;
}

/**
 * Draws the flat sheets of a map that has parallax or repeated images. They lie in one plane, where depth cannot order
 * them, so all are painted in order without writing depth. A second pass then writes the depth of their opaque pixels.
 */
export class SheetMeshes {
  readonly root = new Group();
  readonly #art: TileArt;
  readonly #origin: Point;
  readonly #leaves: Leaf[] = [];

  /** @param origin - The map's parallax origin. */
  constructor(sheets: readonly Sheet[], art: TileArt, origin: Point, materialParams: MaterialParams) {
    this.#art = art;
    this.#origin = origin;
    const [uploaded, budget] = [new Map<Picture, Texture>(), new Budget()];
    for (const sheet of sheets) {
      const { image, cells } = sheet;
      if (image) {
        const color = tintOf(image);
        if (color)
          budget.spend('pixels in tinted images that scroll or repeat', image.picture.width * image.picture.height);
        const picture = color ? tinted(image.picture, color) : image.picture;
        // Clones share one copy on the GPU.
        const texture = uploaded.get(picture)?.clone() ?? tileTexture(withoutRim(picture), art);
        uploaded.set(picture, texture);
        texture.wrapS = image.repeat.x ? RepeatWrapping : ClampToEdgeWrapping;
        texture.wrapT = image.repeat.y ? RepeatWrapping : ClampToEdgeWrapping;
        this.#add(sheet, quadOver({ column: 0, row: 0, columns: 1, rows: 1 }, art.relief), texture, materialParams);
      }
      art.textures.forEach((texture, page) => {
        const geometry = new TileGeometry(art.atlas, art.relief, (slot) => slot.page === page).addFlat(cells).finish();
        if (geometry) this.#add(sheet, geometry, texture, materialParams);
      });
    }
    this.#leaves.forEach(({ colorMesh, depthMesh }, i, { length }) => {
      colorMesh.renderOrder = i;
      depthMesh.renderOrder = length + i;
    });
  }

  /** The tiles that do not scroll. */
  get stillGeometries(): BufferGeometry[] {
    return this.#leaves.flatMap(({ sheet, colorMesh }) =>
      sheet.image || hasParallax(sheet) ? [] : colorMesh.geometry,
    );
  }

  paint(materialParams: MaterialParams): void {
    for (const { base, colorMesh, depthMesh } of this.#leaves) {
      tint(colorMesh.material, base, materialParams);
      depthMesh.visible = opacityOf(base, materialParams) === 1;
    }
  }

  /**
   * Scrolls the sheets for a camera.
   * @param placed - The transform from model space to world space.
   * @param backing - A point on the map's plane, if that plane is drawn and would hide what is behind it.
   */
  place(placed: Pose, eye: Camera, backing: Vector | null): void {
    const { root } = this;
    const { relief } = this.#art;
    applyPose(root, placed);
    root.updateMatrix();
    // Draw before other transparent objects, and the farthest map first.
    const normal = rotate(relief.kind === 'ground' ? UP : FORWARD, placed.rotation);
    root.renderOrder = -1 - Math.abs(dot(subtract(eye.position, placed.position), normal));
    const view = new ViewOfMap(eye, toModel.copy(root.matrix).invert(), relief);
    const [back, front] = relief.span;
    const depths = { back: backing ? clamp(mapPixel(relief, toLocal(placed, backing)).z, back, 0) : back, front };
    for (const { sheet, texture, colorMesh, depthMesh } of this.#leaves) {
      const { parallax, image } = sheet;
      const out = sheet.side ? depths[sheet.side] : 0;
      const scroll = {
        x: (1 - parallax.x) * (view.centre.x - this.#origin.x),
        y: (1 - parallax.y) * (view.centre.y - this.#origin.y),
      };
      const { x, y, width, height } = image
        ? cover(image, scroll, view.outline(out), texture)
        : { ...scroll, width: relief.cell.x, height: relief.cell.y };
      const [across, down] = [width / relief.cell.x, height / relief.cell.y];
      for (const mesh of [colorMesh, depthMesh]) {
        mesh.position.copy(modelPoint(relief, x / relief.cell.x, y / relief.cell.y, out));
        if (relief.kind === 'ground') mesh.scale.set(across, 1, down);
        else mesh.scale.set(across, down, 1);
      }
    }
  }

  dispose(): void {
    this.root.removeFromParent();
    for (const { sheet, texture, base, colorMesh, depthMesh } of this.#leaves) {
      for (const part of [base, colorMesh.geometry, colorMesh.material, depthMesh.material]) part.dispose();
      if (sheet.image) texture.dispose();
    }
  }

  #add(sheet: Sheet, geometry: BufferGeometry, texture: Texture, materialParams: MaterialParams): void {
    const base = tileMaterial(texture, 0, true, this.#art.unlit);
    const depthOnly = Object.assign(tileMaterial(texture, SOLID_ALPHA.blended, true, true), { colorWrite: false });
    base.opacity = sheet.image?.opacity ?? 1;
    if (sheet.side === 'front') {
      base.polygonOffsetFactor *= ABOVE_BLOCKS;
      base.polygonOffsetUnits *= ABOVE_BLOCKS;
    }
    const [colorMesh, depthMesh] = [createMaterial(base, materialParams, false), depthOnly].map(
      (own) => new Mesh(geometry, own),
    );
    colorMesh.receiveShadow = true;
    depthMesh.castShadow = !sheet.image && !hasParallax(sheet);
    this.root.add(colorMesh, depthMesh);
    this.#leaves.push({ sheet, texture, base, colorMesh, depthMesh });
  }
}

/** The pixels that an image layer covers, extended across the view where it repeats. Also fits its texture to them. */
function cover(
  { picture, offset, repeat }: ImageLayer,
  scroll: Point,
  seen: readonly Point[],
  texture: Texture,
): { x: number; y: number; width: number; height: number } {
  const own = { x: offset.x + scroll.x, y: offset.y + scroll.y };
  const { left, top, right, bottom } = boundsOf(seen.length ? seen : [own]);
  const [x, width] = repeat.x ? [left - OVERHANG, right - left + 2 * OVERHANG] : [own.x, picture.width];
  const [y, height] = repeat.y ? [top - OVERHANG, bottom - top + 2 * OVERHANG] : [own.y, picture.height];
  texture.repeat.set(width / picture.width, height / picture.height);
  texture.offset.set(((x - own.x) / picture.width) % 1, ((own.y + picture.height - y - height) / picture.height) % 1);
  return { x, y, width, height };
}
