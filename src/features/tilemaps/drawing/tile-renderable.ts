import { placeFittedModel } from '../../../assets/geometry/model-fit.js';
import type { Model } from '../../../assets/geometry/model.js';
import type { Runtime } from '../../../core/runtime/runtime.js';
import { pose } from '../../../math/pose.js';
import { ZERO } from '../../../math/vector.js';
import { RenderSystem } from '../../../render/render-system.js';
import { View } from '../../../render/renderer/view.js';
import { SceneElement } from '../../../scene/scene-element.js';
import type { Appearance, MaterialParams } from '../../../scene/shapes/appearance.js';
import { Planes } from '../../../scene/transform/planes.js';
import { TransformSystem } from '../../../scene/transform/transform-system.js';
import { isPixelated } from '../../overlay/filter.js';
import type { TileMap } from '../tile-map.js';
import { hasParallax } from '../tiled/layers.js';
import type { TiledMap } from '../tiled/map-file.js';
import { Atlas } from './atlas.js';
import { stretchOf, type Relief } from './relief.js';
import { SheetMeshes } from './sheet-meshes.js';
import type { Stacks } from './stacks.js';
import { thumbnailOf, type Thumbnail } from './thumbnail.js';
import { tileTexture } from './tile-materials.js';
import { quadOver, tileModel, type TileArt } from './tile-model.js';
import { TileMotion } from './tile-motion.js';

function materialParamsOf({ color, opacity }: TileMap): MaterialParams {
  return { color, opacity, texture: null, metalness: null, roughness: null, emissive: null };
}

/** One map as it is drawn, in the scene and on a minimap. */
export class TileRenderable {
  readonly relief: Relief;
  /** Null for a map that shows nothing. */
  readonly thumbnail: Thumbnail | null = null;
  readonly #element: TileMap;
  readonly #runtime: Runtime;
  readonly #art: TileArt;
  readonly #model: Model | null = null;
  /** Null if the map is a single static sheet, which is then part of the model. */
  readonly #sheets: SheetMeshes | null = null;

  /** Throws if the map is too large to draw. */
  constructor(element: TileMap, map: TiledMap, stacks: Stacks, relief: Relief) {
    const { sheets, raised } = stacks;
    const style = { pixelated: isPixelated(element.filter, map.tileSize.x, map.tileSize.y), unlit: element.unlit };
    const atlas = new Atlas([raised, ...sheets.map(({ cells }) => cells)], map.tileSize);
    this.relief = relief;
    this.#element = element;
    this.#runtime = element.runtime;
    this.#art = {
      ...style,
      relief,
      atlas,
      textures: atlas.pages.map((page) => tileTexture(page, style, atlas.lastLevel)),
    };
    if (!sheets.some(({ image }) => image) && ![...atlas.slots.values()].some(({ mean }) => mean[3])) return;
    this.thumbnail = thumbnailOf(map, stacks, atlas);
    if (sheets.some((sheet) => sheet.image ?? hasParallax(sheet))) {
      this.#sheets = new SheetMeshes(sheets, this.#art, map.parallaxOrigin, materialParamsOf(element));
      const still = this.#sheets.stillGeometries;
      const needsFloor = !(still.length || raised.size) || sheets.some((sheet) => sheet.image && !hasParallax(sheet));
      if (needsFloor) still.push(quadOver(this.thumbnail.box, relief));
      this.#model = tileModel(this.#art, stacks, new Map(), still);
      this.#runtime.system(View).scene.add(this.#sheets.root);
    } else this.#model = tileModel(this.#art, stacks, sheets[0].cells, []);
    if (this.#sheets || atlas.isAnimated) this.#runtime.system(TileMotion).renderables.add(this);
  }

  /** Applies the element's cosmetic attributes, and returns its appearance. */
  updateAppearance(): Appearance | null {
    const [model, materialParams] = [this.#model, materialParamsOf(this.#element)];
    const stretch = stretchOf(this.relief, this.#element.tileSize);
    this.#sheets?.paint(materialParams);
    return (
      model && {
        fittedModel: { model, shape: null, stretch, shift: ZERO },
        materialParams,
        drawDistance: 0,
        floor: null,
      }
    );
  }

  /** Shows the frames for the current game time, and scrolls the sheets for the pane that is being drawn. */
  update(): void {
    const [runtime, { sceneNode }, sheets] = [this.#runtime, this.#element, this.#sheets];
    const [view, renderSystem] = [runtime.system(View), runtime.system(RenderSystem)];
    const renderable = renderSystem.all.get(sceneNode);
    if (sheets) sheets.root.visible = renderable?.visible === true;
    if (!renderable?.visible) return;
    for (const page of this.#art.atlas.animate(runtime.time)) view.stale = this.#art.textures[page].needsUpdate = true;
    if (!sheets) return;
    const plane = this.#element.ownPlane;
    const planeElement = runtime.system(Planes).listed.all.find((entry) => entry.plane === plane)?.element;
    const isBacked = planeElement instanceof SceneElement && renderSystem.all.get(planeElement.sceneNode)?.visible;
    const placed = placeFittedModel(
      renderable.appearance.fittedModel,
      sceneNode.drawn(runtime.system(TransformSystem).alpha, pose()),
    );
    sheets.place(placed, view.eye, isBacked ? plane.frame.position : null);
  }

  dispose(): void {
    this.#runtime.existing(TileMotion)?.renderables.delete(this);
    this.#model?.dispose();
    this.#sheets?.dispose();
    for (const texture of this.#art.textures) texture.dispose();
  }
}
