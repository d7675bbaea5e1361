import { clamp, type Point } from '../../../math/vector.js';
import type { Animation } from '../tiled/animation.js';
import { Budget } from '../tiled/budget.js';
import type { Art } from '../tiled/tilesets.js';
import { CellPainter } from './cell-painter.js';
import type { Cells, Stack } from './stacks.js';

/** Pixels by which a cell's edge is extruded: the most of these that is within an eighth of its side. */
const PADDINGS = [4, 8, 16];
/** The largest texture size that WebGL 2 guarantees. */
const PAGE_SIDE = 2048;
const MAX_PAGES = 16;
/** Pictures of animated cells are cached up to this many bytes. The rest are painted each time they are shown. */
const MAX_CACHED_BYTES = 1 << 26;

/** A stack's position in the atlas, and its coverage over all its frames. */
export interface Slot {
  readonly page: number;
  readonly x: number;
  readonly y: number;
  /** Its mean red, green, blue and alpha, from 0 to 255. */
  readonly mean: readonly number[];
  /** Whether any pixel is partly transparent. */
  readonly soft: boolean;
  readonly opaque: boolean;
}

type Coverage = Pick<Slot, 'mean' | 'soft' | 'opaque'>;

function animationsIn({ pieces }: Stack): Animation<Art | null>[] {
  return [...new Set(pieces.flatMap(({ animation }) => animation ?? []))];
}

/**
 * A texture atlas with one picture for each distinct stack of tiles. Compositing the layers here makes a map one quad
 * per cell, and its layers cannot z-fight. Animated stacks have their own pages, so that little is uploaded again.
 */
export class Atlas {
  readonly pages: ImageData[] = [];
  /** The last mipmap level in which filtering does not mix a cell with its neighbours. */
  readonly lastLevel: number;
  readonly slots = new Map<Stack, Slot>();
  readonly #painter: CellPainter;
  readonly #budget = new Budget();
  readonly #padding: number;
  /** The size of a cell with its padding. */
  readonly #stride: Point;
  /** Each animation, with the frame that is painted and the stacks that have it. */
  readonly #playing = new Map<Animation<Art | null>, { frame: Art | null; readonly stacks: Stack[] }>();
  /** The cached pictures of each animated stack, keyed by their frames. */
  readonly #cache = new Map<
    Stack,
    { readonly animations: Animation<Art | null>[]; pictures: Map<string, ImageData> }
  >();
  readonly #frameIds = new Map<Art | null, number>();
  #cachedBytes = 0;

  constructor(sheets: readonly Cells[], cell: Point) {
    const distinct = [...new Set(sheets.flatMap((cells) => [...cells.values()]))];
    const fitting = (side: number): number => Math.floor(PAGE_SIDE / side);
    const room = fitting(cell.x + 2 * PADDINGS[0]) * fitting(cell.y + 2 * PADDINGS[0]) * MAX_PAGES;
    if (distinct.length > room)
      throw new Error(`it has ${distinct.length} different cells, and there is room for ${room}`);
    const level = Math.max(
      0,
      PADDINGS.findLastIndex((pixels) => 8 * pixels <= Math.min(cell.x, cell.y)),
    );
    const padding = (this.#padding = PADDINGS[level]);
    // A texel of the last level is twice the padding wide, and lies within one padded cell.
    const texel = 2 * padding;
    this.lastLevel = 31 - Math.clz32(texel);
    const [across, down] = [cell.x, cell.y].map((side) => (Math.ceil(side / texel) + 1) * texel);
    this.#stride = { x: across, y: down };
    const widest = fitting(across) || 1;
    const perPage = widest * (fitting(down) || 1);
    for (const { depth } of distinct) this.#budget.spend('pieces in its different cells', depth);
    this.#painter = new CellPainter(cell);
    const animated = new Set(distinct.filter((stack) => this.#registerAnimations(stack)));
    for (const stacks of [distinct.filter((stack) => !animated.has(stack)), [...animated]]) {
      for (let first = 0; first < stacks.length; first += perPage) {
        const batch = stacks.slice(first, first + perPage);
        const columns = Math.min(widest, Math.ceil(Math.sqrt((batch.length * down) / across)));
        const pixels = new ImageData(columns * across, Math.ceil(batch.length / columns) * down);
        batch.forEach((stack, i) => {
          const [x, y] = [(i % columns) * across + padding, Math.floor(i / columns) * down + padding];
          const picture = this.#paint(stack);
          this.#copyPadded(picture, pixels, x, y);
          this.slots.set(stack, { page: this.pages.length, x, y, ...this.#coverageOf(stack, measure(picture)) });
        });
        this.pages.push(pixels);
      }
    }
  }

  get isAnimated(): boolean {
    return this.#playing.size > 0;
  }

  /** Paints the frames for a time in seconds, and returns the pages that changed. */
  animate(time: number): Iterable<number> {
    const stale = new Set<Stack>();
    for (const [animation, playing] of this.#playing) {
      const frame = animation.at(time);
      if (frame !== playing.frame) for (const stack of playing.stacks) stale.add(stack);
      playing.frame = frame;
    }
    const changed = new Set<number>();
    for (const stack of stale) {
      const { page, x, y } = this.slots.get(stack) as Slot;
      this.#copyPadded(this.#paint(stack), this.pages[page], x, y);
      changed.add(page);
    }
    return changed;
  }

  #copyPadded(cell: ImageData, page: ImageData, left: number, top: number): void {
    const [from, to] = [new Uint32Array(cell.data.buffer), new Uint32Array(page.data.buffer)];
    const { width, height } = cell;
    const padding = this.#padding;
    const [right, bottom] = [this.#stride.x - padding, this.#stride.y - padding];
    for (let y = -padding; y < bottom; y++) {
      const [source, target] = [clamp(y, 0, height - 1) * width, (top + y) * page.width + left];
      for (let x = -padding; x < right; x++) to[target + x] = from[source + clamp(x, 0, width - 1)];
    }
  }

  /** Registers a stack with each of its animations, and returns whether it has any. */
  #registerAnimations(stack: Stack): boolean {
    const animations = animationsIn(stack);
    for (const animation of animations) {
      this.#budget.spend('pieces in all the frames of its animated cells', animation.frames.length * stack.depth);
      const playing = this.#playing.get(animation) ?? { frame: animation.at(0), stacks: [] };
      playing.stacks.push(stack);
      this.#playing.set(animation, playing);
    }
    if (animations.length) this.#cache.set(stack, { animations, pictures: new Map() });
    return animations.length > 0;
  }

  #paint(
    stack: Stack,
    frameOf = (animation: Animation<Art | null>) => this.#playing.get(animation)?.frame ?? null,
  ): ImageData {
    const cached = this.#cache.get(stack);
    if (!cached) return this.#painter.paint(stack, frameOf);
    const ids = this.#frameIds;
    const key = cached.animations
      .map(frameOf)
      .map((frame) => ids.get(frame) ?? ids.set(frame, ids.size).size - 1)
      .join();
    let picture = cached.pictures.get(key);
    if (picture) return picture;
    picture = this.#painter.paint(stack, frameOf);
    if ((this.#cachedBytes += picture.data.length) <= MAX_CACHED_BYTES) cached.pictures.set(key, picture);
    return picture;
  }

  /**
   * The coverage over all frames. Each is tested without the other animations, since any of their frames may show with
   * it.
   */
  #coverageOf(stack: Stack, first: Coverage): Coverage {
    let { mean, soft, opaque } = first;
    for (const animation of animationsIn(stack)) {
      for (const frame of new Set(animation.frames)) {
        const seen = measure(this.#paint(stack, (other) => (other === animation ? frame : null)));
        if (!mean[3]) mean = seen.mean;
        soft ||= seen.soft;
        opaque &&= seen.opaque;
      }
    }
    return { mean, soft, opaque };
  }
}

function measure({ data }: ImageData): Coverage {
  let [red, green, blue, cover, soft] = [0, 0, 0, 0, false];
  for (let i = 0; i < data.length; i += 4) {
    const alpha = data[i + 3];
    red += data[i] * alpha;
    green += data[i + 1] * alpha;
    blue += data[i + 2] * alpha;
    cover += alpha;
    soft ||= alpha > 0 && alpha < 255;
  }
  const alpha = cover / (data.length / 4);
  return { mean: [...[red, green, blue].map((sum) => sum / (cover || 1)), alpha], soft, opaque: alpha === 255 };
}
