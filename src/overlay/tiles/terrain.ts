import { causeOf } from '../../core/problems.js';
import { multiply } from '../../math/vector.js';
import type { Solid } from '../../physics/solids.js';
import type { TileMap } from '../tile-map.js';
import type { TiledMap } from '../tiled/map-file.js';
import { mergeCells, type CellBox } from './cells.js';
import { solidCells } from './solid-cells.js';
import { TileLook } from './tile-look.js';
import { stretchOf, type Relief } from './tile-model.js';
import { solidsOf } from './tile-solids.js';

/** The picture and the colliders that one map gives with one set of attributes. What is too large is a problem. */
export class Terrain {
  readonly look: TileLook | null = null;
  readonly #element: TileMap;
  readonly #relief: Relief;
  readonly #boxes: readonly CellBox[] = [];

  constructor(element: TileMap, map: TiledMap) {
    const { member, solid, height, src } = element;
    const { kind } = element.ownPlane;
    const depth = height ?? element.tileSize;
    this.#element = element;
    this.#relief = { kind, cell: map.tileSize, span: kind === 'ground' ? [0, depth] : [-depth / 2, depth / 2] };
    if (height !== null && solid === false) {
      member.report({ attribute: 'height', value: height, text: 'only solid tiles have a height; add solid.' });
    }
    try {
      const cells = solidCells(map, solid, (text) => member.report({ attribute: 'solid', value: solid, text }));
      this.#boxes = mergeCells(new Set(cells.keys()));
      this.look = new TileLook(element, map, height === null ? new Map() : cells, this.#relief);
    } catch (error) {
      member.report({ attribute: 'src', value: src, text: `could not be drawn: ${causeOf(error)}.` });
    }
  }

  get solids(): Solid[] {
    const { tileSize, node } = this.#element;
    return solidsOf(this.#boxes, this.#relief, multiply(stretchOf(this.#relief, tileSize), node.world.scale));
  }
}
