import { Budget } from '../tiled/budget.js';
import type { TiledMap } from '../tiled/map-file.js';
import { cellKey } from './cells.js';
import { Slicer, type Piece } from './slices.js';
import type { SolidCells } from './solid-cells.js';

/** The pieces in a cell, lowest first. Cells that have the same pieces share one, and so one picture. */
export class Stack {
  /** How many pieces it has. */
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

/** The stacks of a map by cell: those that lie in its plane, and those that cover its blocks. */
export interface Stacks {
  readonly flat: Map<number, Stack>;
  readonly raised: Map<number, Stack>;
}

/**
 * Sorts all that a map shows into cells.
 * @param blocks - Cells that stand out of the plane. What is on a block's layer or above it covers the block.
 */
export function stacksOf(map: TiledMap, blocks: SolidCells): Stacks {
  const stacks: Stacks = { flat: new Map(), raised: new Map() };
  const [empty, budget] = [new Stack(), new Budget()];
  map.layers.forEach((layer, index) => {
    if (!layer.visible || !layer.opacity) return;
    for (const [column, row, slices] of new Slicer(map, layer, budget).placings()) {
      for (const [across, down, piece] of slices) {
        const key = cellKey(column + across, row + down);
        const raised = index >= (blocks.get(key) ?? Infinity);
        const cells = raised ? stacks.raised : stacks.flat;
        const below = cells.get(key);
        if (!below && !(raised && stacks.flat.has(key))) budget.spend('cells that show something');
        cells.set(key, (below ?? empty).with(piece, budget));
      }
    }
  });
  return stacks;
}
