import { cssOf, type Font } from './content.js';
import { distanceField } from './distance-field.js';
import type { Run } from './layout.js';

/** Ems on each side of an edge over which the distance is stored. An outline must be thinner. */
export const SPREAD = 0.19;
/** Pixels to the em at which text is measured. */
const MEASURE_SIZE = 100;
/** A run is cut into slices of at most this many pixels across, so that any run fits in the atlas. */
const MAX_SLICE = 480;
/** Ems above and below the baseline past which stacked accents are cut off. */
const MAX_REACH = 2;
/** The darkest channel of an emoji's colour. Black in the atlas means the text's own colour. */
const DARKEST = 6;
/** Pixels by which an emoji's colours are extended, so that filtering mixes in no other. */
const BLEED = 4;
const MAY_BE_EMOJI = /[\p{Extended_Pictographic}\p{RI}\u20e3]/u;

/** Part of a run, as pixels: the distance to the edge in alpha, and the colours of emoji. */
export interface Slice {
  readonly pixels: Uint8ClampedArray;
  readonly width: number;
  readonly height: number;
  /** Its top left corner, in pixels right of and above the start of the baseline. */
  readonly left: number;
  readonly top: number;
}

/** Finds the pixels that have the same colour in black text and in white, and writes that colour to `black`. */
function keepEmojiColors(black: Uint8ClampedArray, white: Uint8ClampedArray, width: number): void {
  let front: number[] = [];
  for (let i = 0; i < black.length; i += 4) {
    const colored = black[i + 3] > 64 && white[i + 1] - black[i + 1] < 128;
    for (let channel = i; channel < i + 3; channel++) black[channel] = colored ? Math.max(DARKEST, black[channel]) : 0;
    if (colored) front.push(i);
  }
  for (let ring = 0; ring < BLEED; ring++) {
    const next: number[] = [];
    for (const from of front) {
      for (const to of [from - 4, from + 4, from - 4 * width, from + 4 * width]) {
        if (black[to] !== 0 || black[to + 3] > 64) continue;
        black.copyWithin(to, from, from + 3);
        next.push(to);
      }
    }
    front = next;
  }
}

/** Measures and draws text with the browser's own fonts and shaping. */
export class RunPainter {
  readonly #context = document
    .createElement('canvas')
    .getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  #font = '';

  /** In ems. */
  widthOf(text: string, font: Font): number {
    return this.#using(cssOf(font, MEASURE_SIZE)).measureText(text).width / MEASURE_SIZE;
  }

  /** Draws a run at `size` pixels to the em. Neighbouring slices share two columns of pixels. */
  *paint({ text, rtl }: Run, font: Font, size: number): Generator<Slice> {
    const css = cssOf(font, size);
    const ink = this.#using(css, rtl).measureText(text);
    const margin = Math.ceil(SPREAD * size) + 1;
    const reach = (pixels: number): number => Math.ceil(Math.min(pixels, MAX_REACH * size)) + margin;
    const top = reach(ink.actualBoundingBoxAscent);
    const height = top + reach(ink.actualBoundingBoxDescent);
    const [first, last] = [-reach(ink.actualBoundingBoxLeft), Math.ceil(ink.actualBoundingBoxRight) + margin];
    for (let left = first; left < last - 2; left += MAX_SLICE - 2) {
      const width = Math.min(MAX_SLICE, last - left);
      // Where a run is cut, the edges beyond the cut count too.
      const apron = last - first > MAX_SLICE ? margin : 0;
      const drawn = width + 2 * apron;
      const draw = (color: string): Uint8ClampedArray => {
        this.#makeRoom(drawn, height);
        const context = this.#using(css, rtl);
        context.clearRect(0, 0, drawn, height);
        context.fillStyle = color;
        context.fillText(text, apron - left, top);
        return context.getImageData(0, 0, drawn, height).data;
      };
      const image = draw('black');
      const distances = distanceField(image, drawn, height);
      if (MAY_BE_EMOJI.test(text)) keepEmojiColors(image, draw('white'), drawn);
      for (let i = 0; i < distances.length; i++) image[4 * i + 3] = 127.5 * (1 - distances[i] / (SPREAD * size));
      for (let row = 0; apron && row < height; row++)
        image.copyWithin(4 * row * width, 4 * (row * drawn + apron), 4 * (row * drawn + apron + width));
      yield { pixels: image, width, height, left, top };
    }
  }

  #makeRoom(width: number, height: number): void {
    const { canvas } = this.#context;
    if (canvas.width >= width && canvas.height >= height) return;
    canvas.width = Math.max(canvas.width, width);
    canvas.height = Math.max(canvas.height, height);
    this.#font = '';
  }

  #using(font: string, rtl = false): CanvasRenderingContext2D {
    const context = this.#context;
    if (font !== this.#font) context.font = this.#font = font;
    context.direction = rtl ? 'rtl' : 'ltr';
    context.textAlign = 'left';
    return context;
  }
}
