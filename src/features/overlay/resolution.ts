/** Safari's limit on the pixels in a canvas. */
const MAX_PIXELS = 4096 * 4096;

/** Device pixels per CSS pixel of an element, including any CSS `zoom` around it. */
export function pixelRatioOf(element: Element): number {
  return devicePixelRatio * (element.currentCSSZoom || 1);
}

/** Clears a canvas and sizes it for the given CSS size, at device resolution if the limit allows. */
export function fitCanvas(context: CanvasRenderingContext2D, width: number, height: number): void {
  const { canvas } = context;
  const ratio = Math.min(pixelRatioOf(canvas), Math.sqrt(MAX_PIXELS / (width * height)));
  const pixels = { width: Math.max(1, Math.round(width * ratio)), height: Math.max(1, Math.round(height * ratio)) };
  if (canvas.width !== pixels.width || canvas.height !== pixels.height) Object.assign(canvas, pixels);
  else context.reset();
}
