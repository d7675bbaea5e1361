import { clamp, type Point } from '../../../math/vector.js';
import { blankCanvas } from '../../overlay/canvas.js';
import type { Animation } from '../tiled/animation.js';
import { Budget } from '../tiled/budget.js';
import type { Art } from '../tiled/tilesets.js';
import { CellPainter } from './cell-painter.js';
import type { Cells, Stack } from './stacks.js';

/**
 * Pixels by which a cell's edge is extruded, so that its neighbours do not bleed in through filtering or the first
 * mipmaps.
 */
const PADDING = 4;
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

/** A page that is painted again when its frames change. */
interface AnimatedPage {
  readonly context: CanvasRenderingContext2D;
  readonly pixels: ImageData;
}

function animationsIn({ pieces }: Stack): Animation<Art | null>[] {
  return [...new Set(pieces.flatMap(({ animation }) => animation ?? []))];
}

/**
 * A texture atlas with one picture for each distinct stack of tiles. Compositing the layers here makes a map one quad
 * per cell, and its layers cannot z-fight. Animated stacks have their own pages, so that little is uploaded again.
 */
export class Atlas {
  readonly pages: HTMLCanvasElement[] = [];
  readonly slots = new Map<Stack, Slot>();
  readonly #painter: CellPainter;
  readonly #budget = new Budget();
  readonly #animatedPages = new Map<number, AnimatedPage>();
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
    const [across, down] = [cell.x + 2 * PADDING, cell.y + 2 * PADDING];
    const widest = Math.floor(PAGE_SIDE / across);
    const perPage = widest * Math.floor(PAGE_SIDE / down);
    if (distinct.length > perPage * MAX_PAGES)
      throw new Error(`it has ${distinct.length} different cells, and there is room for ${perPage * MAX_PAGES}`);
    for (const { depth } of distinct) this.#budget.spend('pieces in its different cells', depth);
    this.#painter = new CellPainter(cell);
    const animated = new Set(distinct.filter((stack) => this.#registerAnimations(stack)));
    for (const stacks of [distinct.filter((stack) => !animated.has(stack)), [...animated]]) {
      for (let first = 0; first < stacks.length; first += perPage) {
        const batch = stacks.slice(first, first + perPage);
        const columns = Math.min(widest, Math.ceil(Math.sqrt((batch.length * down) / across)));
        const pixels = new ImageData(columns * across, Math.ceil(batch.length / columns) * down);
        batch.forEach((stack, i) => {
          const [x, y] = [(i % columns) * across + PADDING, Math.floor(i / columns) * down + PADDING];
          const picture = this.#paint(stack);
          copyPadded(picture, pixels, x, y);
          this.slots.set(stack, { page: this.pages.length, x, y, ...this.#coverageOf(stack, measure(picture)) });
        });
        const context = blankCanvas(pixels.width, pixels.height, true);
        context.putImageData(pixels, 0, 0);
        if (animated.has(batch[0])) this.#animatedPages.set(this.pages.length, { context, pixels });
        this.pages.push(context.canvas);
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
    const changed = new Map<number, AnimatedPage>();
    for (const stack of stale) {
      const { page, x, y } = this.slots.get(stack) as Slot;
      const target = this.#animatedPages.get(page) as AnimatedPage;
      copyPadded(this.#paint(stack), target.pixels, x, y);
      changed.set(page, target);
    }
    for (const { context, pixels } of changed.values()) context.putImageData(pixels, 0, 0);
    return changed.keys();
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

function copyPadded(cell: ImageData, page: ImageData, left: number, top: number): void {
  const [from, to] = [new Uint32Array(cell.data.buffer), new Uint32Array(page.data.buffer)];
  const { width, height } = cell;
  const stride = page.width;
  for (let y = -PADDING; y < height + PADDING; y++) {
    const [source, target] = [clamp(y, 0, height - 1) * width, (top + y) * stride + left];
    for (let x = -PADDING; x < width + PADDING; x++) to[target + x] = from[source + clamp(x, 0, width - 1)];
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
