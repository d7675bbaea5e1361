/** Safari gives no canvas more pixels than this. */
const MOST_PIXELS = 4096 * 4096;

/** The device's pixels in one of an element's CSS pixels, which CSS `zoom` around it changes. */
export function pixelRatioOf(element: Element): number {
  return devicePixelRatio * (element.currentCSSZoom || 1);
}

/** Clears a canvas that is so many CSS pixels large, and gives it one pixel for each of the device's if it can. */
export function fitCanvas(context: CanvasRenderingContext2D, width: number, height: number): void {
  const { canvas } = context;
  const ratio = Math.min(pixelRatioOf(canvas), Math.sqrt(MOST_PIXELS / (width * height)));
  const pixels = { width: Math.max(1, Math.round(width * ratio)), height: Math.max(1, Math.round(height * ratio)) };
  if (canvas.width !== pixels.width || canvas.height !== pixels.height) Object.assign(canvas, pixels);
  else context.reset();
}
