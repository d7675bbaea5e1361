/** Creates a canvas that is not in the document, and returns its context. */
export function blankCanvas(width: number, height: number, willReadFrequently = false): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d', { willReadFrequently });
  if (!context) throw new Error(`the browser has no room for a canvas of ${width} × ${height} pixels`);
  return context;
}

/**
 * An image multiplied by an opaque colour.
 * @param context - A canvas of the image's size to reuse.
 */
export function tinted(
  image: HTMLImageElement | HTMLCanvasElement,
  color: string,
  context = blankCanvas(image.width, image.height),
): HTMLCanvasElement {
  context.globalCompositeOperation = 'source-over';
  context.fillStyle = color;
  context.fillRect(0, 0, image.width, image.height);
  for (const operation of ['multiply', 'destination-in'] as const) {
    context.globalCompositeOperation = operation;
    context.drawImage(image, 0, 0, image.width, image.height);
  }
  return context.canvas;
}
