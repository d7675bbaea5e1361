import { attribute } from '../../core/attributes/attribute.js';
import { color } from '../../core/attributes/color.js';
import { boolean, joined, keyword, name, number, parser, point, type Parser } from '../../core/attributes/parsers.js';
import { copy, equal, frozenPoint, ZERO, type Point, type PointInput, type Vector } from '../../math/vector.js';
import { BodyLink } from '../../physics/bodies/body-link.js';
import { DEFAULT_BODY_DESC, type BodyDesc, type BodyOwner } from '../../physics/bodies/body.js';
import { RenderSystem } from '../../render/render-system.js';
import { SceneElement } from '../../scene/scene-element.js';
import type { SaveHints } from '../../state/saves/hints.js';
import { FILTERS, type Filter } from '../overlay/filter.js';
import { Level } from './level.js';
import type { MapTile } from './lookup.js';
import { mapping } from './map-files.js';
import { TileMapSystem } from './tile-map-system.js';

const COSMETIC = { cosmetic: true };

/** Parses layer names. An attribute with no value is true. */
function layerNames(): Parser<string | boolean> {
  return parser('nothing, or the names of layers', (input) => {
    const text = joined(input);
    if (typeof text !== 'string') return typeof text === 'boolean' ? text : undefined;
    return /^\s*(true|false|)\s*$/i.test(text) ? boolean().parse(text) : text.trim();
  });
}

/**
 * A map from the Tiled editor, lying in its plane with its top left corner at the element's position. Each object in it
 * instantiates the `<template>` whose id is the object's class. The stage waits until the map has loaded.
 *
 * @tag tile-map
 * @fires load - `src` has loaded, and its objects are instantiated. It does not bubble.
 * @fires error - `src` could not be loaded. It does not bubble.
 * @fires collision-start - Something began to touch its solid tiles.
 * @fires collision-end - Something stopped touching its solid tiles.
 */
export class TileMap extends SceneElement {
  /**
   * Tiled never reuses an object's id.
   * @internal
   */
  static readonly saveHints: SaveHints = { instantiates: 'always', needsFile: true, childKey: 'data-id' };

  /** An orthogonal Tiled map, as `.tmx` or `.tmj`. Changing it swaps the tiles and the objects. */
  @attribute(name('the address of a Tiled map')) accessor src: string | null = null;

  /**
   * The names of the layers that block bodies. With no value: the tiles that the map marks `solid` or gives collision
   * shapes, or else all tiles.
   */
  @attribute(layerNames()) accessor solid: string | boolean = false;

  /** Extrudes solid tiles into blocks of this many metres: up from a ground, or half to each side of a backdrop. */
  @attribute(number({ above: 0 })) accessor height: number | null = null;

  /** A tile's width in metres. */
  @attribute(number({ above: 0 })) accessor tileSize = 1;

  /** The friction of its solid tiles: 0 is ice and 1 is rubber. */
  @attribute(number({ min: 0 })) accessor friction = 0.5;

  /** Any CSS colour, as a tint. */
  @attribute(color(), COSMETIC) accessor color: string | null = null;

  /** From 0 to 1. */
  @attribute(number({ min: 0, max: 1 }), COSMETIC) accessor opacity = 1;

  /** Shows the images' exact colours, unaffected by lights and shadows. */
  @attribute(boolean(), COSMETIC) accessor unlit = false;

  /** How tiles are magnified. `auto` is pixelated for tiles of up to 64 × 64, and smooth for larger ones. */
  @attribute(keyword(...FILTERS), COSMETIC) accessor filter: Filter = 'auto';

  /** @internal */
  readonly level: Level = new Level(this);
  readonly #link = new BodyLink(this, this.#createOwner());
  /** The scale that its colliders were made for. */
  #scale: Vector = ZERO;

  /** Its width and height in metres, before `scale`; 0 0 until it has loaded. */
  get size(): Point {
    const { map } = this.level;
    if (!map) return frozenPoint(0, 0);
    return frozenPoint(map.size.x * this.tileSize, (map.size.y * this.tileSize * map.tileSize.y) / map.tileSize.x);
  }

  /** The uppermost tile at a point of its plane, in any layer or in the one named; null where there is none. */
  tileAt(at: PointInput, layer: string | null = null): MapTile | null {
    const wanted = this.argument('tileAt', point(), at);
    const { map } = this.level;
    return wanted && map ? mapping.loaded.tileAt(this, map, wanted, layer) : null;
  }

  /** @internal */
  rebuild(): void {
    this.level.build();
    this.#link.changed();
  }

  protected override onAttach(): void {
    super.onAttach();
    this.#link.onAttach();
  }

  protected override onEnable(): void {
    this.runtime.system(TileMapSystem).refresh(this);
  }

  protected override onEdit(changes: ReadonlySet<string>): void {
    // Like a body, the map gets an edit whenever a shape inside it moves, and its objects move in every step. Skip
    // those.
    const { scale } = this.sceneNode.world;
    if (changes.size === 1 && changes.has('inside') && equal(scale, this.#scale)) return;
    this.#scale = copy(scale);
    this.onEnable();
  }

  protected override onDisable(): void {
    this.runtime.system(TileMapSystem).rest(this);
    this.runtime.system(RenderSystem).set(this, null);
    this.#link.changed();
  }

  protected override onDetach(): void {
    super.onDetach();
    this.runtime.system(TileMapSystem).delete(this);
    this.level.release();
    this.#link.onDetach();
  }

  #createOwner(): BodyOwner {
    const isScenery = (): boolean => this.solid === false;
    return {
      get passive() {
        return isScenery();
      },
      desc: (): BodyDesc => ({
        ...DEFAULT_BODY_DESC,
        friction: this.friction,
        layers: ['default'],
        shapes: this.level.colliderShapes,
      }),
    };
  }
}
