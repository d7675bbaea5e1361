import type { Point } from '../../../math/vector.js';
import { cellKey } from '../cells.js';
import { placeAsObject, placeInCell } from '../placement.js';
import { Budget } from '../tiled/budget.js';
import { eachTile, isShown, type MapLayer } from '../tiled/layers.js';
import type { TiledMap } from '../tiled/map-file.js';
import type { MapObject } from '../tiled/map-objects.js';
import { solidMarkOf } from '../tiled/properties.js';
import { canCollide } from '../tiled/shapes.js';
import type { Tile } from '../tiled/tilesets.js';
import type { ConvexShapes } from './convex-shapes.js';
import { areaOf, boundsOf, clockwise, rectangle, shifted, type Polygon } from './polygons.js';
import type { SolidRule } from './solid-rules.js';

/** Pixels by which a shape may miss the edges of a cell and still fill it. */
const FILLS = 1e-3;

/** A convex part of a shape, in the map's pixels. */
export interface Part {
  readonly polygon: Polygon;
  /** The index of its tile layer, or null if it comes from an object. */
  readonly layer: number | null;
}

function fillsCell(polygon: Polygon, cell: Point): boolean {
  const { left, top, right, bottom } = boundsOf(polygon);
  const misses = [left, top, right - cell.x, bottom - cell.y, areaOf(polygon) / cell.x - cell.y];
  return misses.every((miss) => Math.abs(miss) < FILLS);
}

/** The solid cells and shapes of a map, under one `SolidRule`. */
export class Collision {
  /** The cells that are wholly solid, each with the index of the lowest layer that makes it so. */
  readonly cells = new Map<number, number>();
  readonly parts: Part[] = [];
  readonly layers = new Set<MapLayer>();
  readonly objects = new Set<MapObject>();
  readonly #map: TiledMap;
  readonly #rule: SolidRule;
  readonly #convex: ConvexShapes;
  readonly #budget = new Budget();

  /** @param isInstantiated - Whether an object becomes a prefab instance. Its template then decides if it is solid. */
  constructor(map: TiledMap, rule: SolidRule, convex: ConvexShapes, isInstantiated: (object: MapObject) => boolean) {
    this.#map = map;
    this.#rule = rule;
    this.#convex = convex;
    map.layers.forEach((layer, index) => {
      this.#addTiles(layer, index);
      for (const object of layer.objects) if (!isInstantiated(object)) this.#addObject(layer, object);
    });
  }

  #addTiles(layer: MapLayer, index: number): void {
    const { tileOf, tileSize: cell } = this.#map;
    const { x, y } = layer.offset;
    const solid = new Map<number, { tile: Tile; shapes: Polygon[] | null } | null>();
    eachTile(layer, (_column, _row, number) => {
      if (solid.has(number)) return;
      const tile = tileOf(number);
      const isSolid = tile && this.#rule(layer, { mark: tile.solid, shaped: tile.shapes.length > 0, isObject: false });
      solid.set(number, isSolid ? { tile, shapes: this.#shapesInCell(tile, number) } : null);
    });
    const found = [...solid.values()].filter((each) => each !== null);
    if (!found.length) return;
    this.layers.add(layer);
    // Whole cells are snapped to the grid, unless they must line up with shapes that are off it.
    const onGrid = (!(x % cell.x) && !(y % cell.y)) || found.every(({ tile }) => !tile.shapes.length);
    const [across, down] = [Math.round(x / cell.x), Math.round(y / cell.y)];
    eachTile(layer, (column, row, number) => {
      const { tile, shapes } = solid.get(number) ?? {};
      if (!tile) return;
      const key = cellKey(column + across, row + down);
      if (shapes || !onGrid) {
        for (const polygon of shapes ?? [rectangle(0, 0, cell.x, cell.y)])
          this.#addPart(shifted(polygon, x + column * cell.x, y + row * cell.y), index);
      } else if (!this.cells.has(key)) {
        if (isShown(layer) && tile.art) this.#budget.spend('cells that show something');
        this.cells.set(key, index);
      }
    });
  }

  /** A tile's collision polygons in its cell, or null if it fills the cell. */
  #shapesInCell(tile: Tile, number: number): Polygon[] | null {
    const cell = this.#map.tileSize;
    if (!tile.shapes.length) return null;
    const polygons = this.#convex.of(tile.shapes, placeInCell(tile, number, cell));
    return polygons.length === 1 && fillsCell(polygons[0], cell) ? null : polygons;
  }

  #addObject(layer: MapLayer, object: MapObject): void {
    const tile = this.#map.tileOf(object.tile);
    const candidate = { mark: solidMarkOf(object.properties) ?? tile?.solid, shaped: !!tile?.shapes.length };
    if (!(tile || canCollide(object)) || !this.#rule(layer, { ...candidate, isObject: true })) return;
    this.layers.add(layer);
    this.objects.add(object);
    for (const polygon of tile ? this.#shapesAsObject(tile, object) : this.#convex.of([object]))
      this.#addPart(shifted(polygon, layer.offset.x, layer.offset.y), null);
  }

  #shapesAsObject(tile: Tile, object: MapObject): Polygon[] {
    const place = placeAsObject(tile, object);
    if (tile.shapes.length) return this.#convex.of(tile.shapes, place);
    return [clockwise(rectangle(0, 0, tile.size.x, tile.size.y).map(place))];
  }

  #addPart(polygon: Polygon, layer: number | null): void {
    const cell = this.#map.tileSize;
    this.#budget.spend('corners in all its collision shapes', polygon.length);
    // `cellKey` throws for a corner that is too far from the origin.
    for (const { x, y } of polygon) cellKey(x / cell.x, y / cell.y);
    this.parts.push({ polygon, layer });
  }
}
