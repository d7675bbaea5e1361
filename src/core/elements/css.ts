/** sRGB and alpha, each from 0 to 1. */
export type Rgba = readonly [red: number, green: number, blue: number, alpha: number];

let context: CanvasRenderingContext2D | null = null;

/** The browser reads the colour, so all of CSS works: names, hex, `hsl()`, `oklch()`, `color-mix()`. */
export function channelsOf(css: string): Rgba | undefined {
  context ??= document.createElement('canvas').getContext('2d', { willReadFrequently: true });
  const brush = context;
  if (!brush) return undefined;
  // A canvas ignores an invalid colour, so the two results then differ.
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

export function isSelector(text: string): boolean {
  try {
    document.createDocumentFragment().querySelector(text);
    return true;
  } catch {
    return false;
  }
}
