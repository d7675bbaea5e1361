import { clamp, type Point } from '../../math/vector.js';
import { blankCanvas, tinted } from '../canvas.js';
import { Budget } from '../tiled/budget.js';
import type { Piece } from './slices.js';
import type { Stack } from './stacks.js';

/** Pixels of a cell's own edge around it, so that filtering and the first mipmaps take nothing from its neighbours. */
const PADDING = 4;
/** The largest texture that WebGL 2 promises. */
const PAGE_SIDE = 2048;
const MOST_PAGES = 16;

/** Where a stack's picture is. */
export interface Slot {
  readonly page: number;
  readonly x: number;
  readonly y: number;
  /** Its mean red, green, blue and alpha, from 0 to 255. */
  readonly mean: readonly number[];
  /** Some of its pixels are neither clear nor opaque. */
  readonly soft: boolean;
  readonly opaque: boolean;
}

/**
 * One picture for each distinct stack of tiles. With the layers put together here, a map is one quad a cell and its
 * layers cannot flicker through each other.
 */
export class Atlas {
  readonly pages: HTMLCanvasElement[] = [];
  readonly slots = new Map<Stack, Slot>();

  constructor(stacks: Iterable<Stack>, cell: Point) {
    const distinct = [...new Set(stacks)];
    const [across, down] = [cell.x + 2 * PADDING, cell.y + 2 * PADDING];
    const columns = Math.min(Math.floor(PAGE_SIDE / across), Math.ceil(Math.sqrt(distinct.length)));
    const perPage = columns * Math.floor(PAGE_SIDE / down);
    if (distinct.length > perPage * MOST_PAGES)
      throw new Error(`it has ${distinct.length} different cells, and there is room for ${perPage * MOST_PAGES}`);
    new Budget().spend(
      'pieces in its different cells',
      distinct.reduce((sum, { depth }) => sum + depth, 0),
    );
    const scratch = [0, 1, 2].map(() => blankCanvas(cell.x, cell.y, true));
    for (let first = 0; first < distinct.length; first += perPage) {
      const batch = distinct.slice(first, first + perPage);
      const page = new ImageData(columns * across, Math.ceil(batch.length / columns) * down);
      batch.forEach((stack, i) => {
        const [x, y] = [(i % columns) * across + PADDING, Math.floor(i / columns) * down + PADDING];
        const pixels = paint(stack, scratch);
        copyPadded(pixels, page, x, y);
        this.slots.set(stack, { page: this.pages.length, x, y, ...measure(pixels) });
      });
      const context = blankCanvas(page.width, page.height, true);
      context.putImageData(page, 0, 0);
      this.pages.push(context.canvas);
    }
  }
}

function drawPiece({ art, placed, shift }: Piece, context: CanvasRenderingContext2D): void {
  const { image, x, y, width, height } = art;
  context.imageSmoothingEnabled = false;
  context.setTransform(placed.a, placed.b, placed.c, placed.d, placed.e + shift.x, placed.f + shift.y);
  context.drawImage(image, x, y, width, height, 0, 0, 1, 1);
  context.resetTransform();
}

/** Takes three canvases of a cell's size. A tint is given to a piece, since its whole image may be very large. */
function paint({ pieces }: Stack, [context, plain, colored]: readonly CanvasRenderingContext2D[]): ImageData {
  context.reset();
  for (const piece of pieces) {
    const { opacity, tint } = piece.layer;
    context.globalAlpha = opacity;
    if (tint.every((channel) => channel === 255)) drawPiece(piece, context);
    else {
      plain.reset();
      drawPiece(piece, plain);
      context.drawImage(tinted(plain.canvas, `rgb(${tint.join(' ')})`, colored), 0, 0);
    }
  }
  return context.getImageData(0, 0, context.canvas.width, context.canvas.height);
}

function copyPadded(cell: ImageData, page: ImageData, left: number, top: number): void {
  const [from, to] = [new Uint32Array(cell.data.buffer), new Uint32Array(page.data.buffer)];
  const within = (value: number, size: number): number => clamp(value, 0, size - 1);
  for (let y = -PADDING; y < cell.height + PADDING; y++) {
    for (let x = -PADDING; x < cell.width + PADDING; x++)
      to[(top + y) * page.width + left + x] = from[within(y, cell.height) * cell.width + within(x, cell.width)];
  }
}

function measure({ data }: ImageData): Pick<Slot, 'mean' | 'soft' | 'opaque'> {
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
