import type { Point } from '../../../math/vector.js';
import { cellKey } from '../cells.js';
import type { Blocks } from '../collision/blocks.js';
import { Budget } from '../tiled/budget.js';
import type { Picture } from '../tiled/images.js';
import { hasParallax, isShown, type MapLayer } from '../tiled/layers.js';
import type { TiledMap } from '../tiled/map-file.js';
import { Slicer, type Piece } from './slices.js';

/** The pieces in a cell, lowest first. Cells with the same pieces share one stack, and so one picture. */
export class Stack {
  /** The number of pieces. */
  readonly depth: number;
  readonly #top: Piece | null;
  readonly #below: Stack | null;
  #above: Map<Piece, Stack> | null = null;

  constructor(top: Piece | null = null, below: Stack | null = null) {
    this.#top = top;
    this.#below = below;
    this.depth = below ? below.depth + 1 : 0;
  }

  get pieces(): Piece[] {
    const pieces = this.#top ? [this.#top] : [];
    for (let at = this.#below; at; at = at.#below) if (at.#top) pieces.push(at.#top);
    return pieces.reverse();
  }

  with(piece: Piece, budget: Budget): Stack {
    let stack = (this.#above ??= new Map<Piece, Stack>()).get(piece);
    if (stack) return stack;
    budget.spend('pieces in its different cells');
    this.#above.set(piece, (stack = new Stack(piece, this)));
    return stack;
  }
}

export type Cells = Map<number, Stack>;
export type ImageLayer = MapLayer & { readonly picture: Picture };

/** Consecutive flat layers that scroll together, or one image layer that scrolls or repeats. */
export interface Sheet {
  readonly parallax: Point;
  readonly cells: Cells;
  readonly image: ImageLayer | null;
  /** Where there are blocks, a sheet that scrolls or repeats is behind them or in front, and does not cut through them. */
  readonly side: 'back' | 'front' | null;
}

/** The stacks of a map by cell: those that lie in its plane, lowest sheet first, and those that cover its blocks. */
export interface Stacks {
  readonly sheets: readonly Sheet[];
  readonly raised: Cells;
  readonly blocks: Blocks;
}

const STILL = { x: 1, y: 1 };

/**
 * Sorts everything that a map shows into sheets and cells. What is on a block's layer or above it covers the block.
 * @param solid - Layers that must not scroll away from their colliders.
 */
export function stacksOf(
  map: TiledMap,
  blocks: Blocks,
  solid: ReadonlySet<MapLayer> | undefined,
  report: (text: string) => void,
): Stacks {
  const sheets: Sheet[] = [];
  const raised: Cells = new Map();
  const [empty, budget] = [new Stack(), new Budget()];
  let lowestBlock = Infinity;
  for (const index of blocks.layers.values()) lowestBlock = Math.min(lowestBlock, index);
  const sheetFor = (layer: MapLayer, index: number): Sheet => {
    const { picture, repeat } = layer;
    const parallax = solid?.has(layer) ? STILL : layer.parallax;
    const moves = hasParallax({ parallax });
    const image = picture && (moves || repeat.x || repeat.y) ? { ...layer, picture } : null;
    const side = (moves || image) && blocks.layers.size ? (index > lowestBlock ? 'front' : 'back') : null;
    const last = sheets.at(-1);
    const joins = last && !last.image && !image && last.side === side;
    if (joins && last.parallax.x === parallax.x && last.parallax.y === parallax.y) return last;
    if (moves || image) budget.spend('layers that scroll or repeat');
    sheets.push({ parallax, cells: new Map(), image, side });
    return sheets[sheets.length - 1];
  };
  map.layers.forEach((layer, index) => {
    if (!isShown(layer)) return;
    const isLoose = hasParallax(layer) || layer.repeat.x || layer.repeat.y;
    const placings = layer.picture && isLoose ? null : new Slicer(map, layer, budget).placings();
    if (placings?.length === 0) return;
    const sheet = sheetFor(layer, index);
    if (layer.blend !== 'source-over' && sheets.length > 1)
      report(`the blend mode of layer "${layer.names[0]}" does not reach through layers that scroll or repeat.`);
    const { cells } = sheet;
    for (const [column, row, slices] of placings ?? []) {
      for (const [across, down, piece] of slices) {
        const key = cellKey(column + across, row + down);
        const onBlock = !hasParallax(sheet) && index >= (blocks.layers.get(key) ?? Infinity);
        if (!cells.has(key) && !(onBlock && raised.has(key))) budget.spend('cells that show something');
        if (onBlock) raised.set(key, (raised.get(key) ?? empty).with(piece, budget));
        // What is outside a block's outline stays in the plane.
        if (!onBlock || blocks.outlines.has(key)) cells.set(key, (cells.get(key) ?? empty).with(piece, budget));
      }
    }
  });
  return { sheets, raised, blocks };
}
