import { causeOf } from '../../core/diagnostics/problems.js';
import { equal, multiply, type Vector } from '../../math/vector.js';
import type { ColliderShape } from '../../physics/colliders/collider-shape.js';
import { SkySystem } from '../../render/sky/sky-system.js';
import { mergeCells, type CellBox } from './cells.js';
import { blocksOf, NO_BLOCKS } from './collision/blocks.js';
import { Collision } from './collision/collision.js';
import { ConvexShapes } from './collision/convex-shapes.js';
import { mergeConvex, type Polygon } from './collision/polygons.js';
import { joinRamps } from './collision/ramps.js';
import { solidRules } from './collision/solid-rules.js';
import { boxColliders, prismColliders } from './collision/tile-colliders.js';
import { stretchOf, type Relief } from './drawing/relief.js';
import { stacksOf } from './drawing/stacks.js';
import { TileRenderable } from './drawing/tile-renderable.js';
import { ClassTemplates } from './objects.js';
import type { TileMap } from './tile-map.js';
import { Budget } from './tiled/budget.js';
import { hasParallax } from './tiled/layers.js';
import type { TiledMap } from './tiled/map-file.js';
import type { MapObject } from './tiled/map-objects.js';

/** The map's collision, or null if nothing is solid. */
function collisionOf(element: TileMap, map: TiledMap): Collision | null {
  const { elementRecord, solid } = element;
  const report = (text: string): void => elementRecord.report({ attribute: 'solid', value: solid, text });
  const [convex, templates] = [new ConvexShapes(map.tileSize, report), new ClassTemplates(element)];
  // People give classes such as "wall" to plain collision shapes too.
  const isInstantiated = ({ className, tile }: MapObject): boolean =>
    className !== '' && (tile !== 0 || templates.matching(className).length > 0);
  for (const rule of solidRules(map, solid, report)) {
    const collision = new Collision(map, rule, convex, isInstantiated);
    for (const layer of collision.layers)
      if (hasParallax(layer)) report(`layer "${layer.names[0]}" is solid, so it cannot scroll; ignoring its parallax.`);
    if (collision.layers.size) return collision;
  }
  return null;
}

/** The renderable and colliders for one map and one set of attributes. Reports a problem if the map is too large. */
export class Terrain {
  readonly map: TiledMap;
  readonly renderable: TileRenderable | null = null;
  readonly solidObjects: ReadonlySet<MapObject> = new Set();
  readonly #element: TileMap;
  readonly #relief: Relief;
  #boxes: readonly CellBox[] = [];
  #polygons: readonly Polygon[] = [];
  #built: { readonly scale: Vector; readonly shapes: ColliderShape[] } | null = null;

  constructor(element: TileMap, map: TiledMap) {
    const { elementRecord, runtime, solid, height, src } = element;
    const { kind } = element.ownPlane;
    const depth = height ?? element.tileSize;
    const report = (text: string): void => elementRecord.report({ attribute: 'src', value: src, text });
    this.map = map;
    this.#element = element;
    this.#relief = { kind, cell: map.tileSize, span: kind === 'ground' ? [0, depth] : [-depth / 2, depth / 2] };
    if (height !== null && solid === false) {
      elementRecord.report({ attribute: 'height', value: height, text: 'only solid tiles have a height; add solid.' });
    }
    if (map.background && runtime.stage.background === null && !runtime.existing(SkySystem)?.current)
      report(`its background colour is not drawn; set background="${map.background}" on the stage.`);
    try {
      const collision = collisionOf(element, map);
      if (collision) {
        this.solidObjects = collision.objects;
        this.#merge(collision);
      }
      const blocks = collision && height !== null ? blocksOf(collision, map.tileSize) : NO_BLOCKS;
      this.renderable = new TileRenderable(
        element,
        map,
        stacksOf(map, blocks, collision?.layers, report),
        this.#relief,
      );
    } catch (error) {
      report(`could not be drawn: ${causeOf(error)}.`);
    }
  }

  get colliderShapes(): ColliderShape[] {
    const [{ tileSize, sceneNode }, relief] = [this.#element, this.#relief];
    const scale = multiply(stretchOf(relief, tileSize), sceneNode.world.scale);
    if (!this.#built || !equal(scale, this.#built.scale)) {
      const shapes = [...boxColliders(this.#boxes, relief, scale), ...prismColliders(this.#polygons, relief, scale)];
      this.#built = { scale, shapes };
    }
    return this.#built.shapes;
  }

  #merge({ cells, parts }: Collision): void {
    const whole = new Set(cells.keys());
    const polygons = joinRamps(mergeConvex(parts.map(({ polygon }) => polygon)), whole, this.#relief.cell);
    new Budget().spend('separate solid shapes', polygons.length);
    this.#boxes = mergeCells(whole);
    this.#polygons = polygons;
  }
}
