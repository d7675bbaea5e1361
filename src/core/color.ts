import { parser, type Parser } from './parsers.js';

/** sRGB and alpha, each from 0 to 1. */
export type Rgba = readonly [red: number, green: number, blue: number, alpha: number];

/** A tween makes a new colour every step, so the memo is emptied now and then. */
const REMEMBERED = 4096;
const known = new Map<string, Rgba | undefined>();
let context: CanvasRenderingContext2D | null = null;

/** The browser reads the colour, so all of CSS works: names, hex, `hsl()`, `oklch()`, `color-mix()`. */
function read(css: string): Rgba | undefined {
  context ??= document.createElement('canvas').getContext('2d', { willReadFrequently: true });
  const brush = context;
  if (!brush) return undefined;
  // A canvas ignores a bad colour, which leaves the two tries different.
  const [first, second] = ['#000', '#fff'].map((before) => {
    brush.fillStyle = before;
    brush.fillStyle = css;
    return brush.fillStyle;
  });
  if (first !== second) return undefined;
  if (/^#[\da-f]{6}$/.test(first)) {
    const hex = parseInt(first.slice(1), 16);
    return [(hex >> 16) / 255, ((hex >> 8) & 255) / 255, (hex & 255) / 255, 1];
  }
  brush.clearRect(0, 0, 1, 1);
  brush.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = brush.getImageData(0, 0, 1, 1).data;
  return [red / 255, green / 255, blue / 255, alpha / 255];
}

export function readColor(css: string): Rgba | undefined {
  if (!known.has(css)) {
    if (known.size >= REMEMBERED) known.clear();
    known.set(css, read(css));
  }
  return known.get(css);
}

/** The channels of a colour that the `color` parser has accepted. */
export function rgba(css: string): Rgba {
  return readColor(css) ?? [0, 0, 0, 1];
}

export function color(): Parser<string> {
  return parser('a CSS colour, like "tomato" or "#ff6347"', (input) =>
    typeof input === 'string' && readColor(input.trim()) ? input.trim() : undefined,
  );
}
