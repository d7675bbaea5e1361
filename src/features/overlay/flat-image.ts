import type { FlatProjection } from './flat-projection.js';

/** A rectangle of an image, in its pixels. */
export interface Cutout {
  readonly image: CanvasImageSource;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** The maximum error in a patch's position, in CSS pixels. */
const TOLERANCE = 0.25;
const MAX_PATCHES = 24;
/** CSS pixels by which opaque patches overlap, to close the cracks between their antialiased edges. */
const OVERLAP = 0.8;

function patchesFor(projection: FlatProjection): number {
  if (projection.isAffine) return 1;
  const [a, b, c, d, e, f] = projection.affineAt(0.5, 0.5);
  let error = 0;
  for (let corner = 0; corner < 4; corner++) {
    const [x, y] = [corner & 1, corner >> 1];
    if (projection.depthAt(x, y) < 0) return MAX_PATCHES;
    const pixel = projection.pixelAt(x, y);
    error = Math.max(error, Math.hypot(a * x + c * y + e - pixel.x, b * x + d * y + f - pixel.y));
  }
  // The error falls with the square of a patch's size.
  return Math.min(MAX_PATCHES, Math.ceil(Math.sqrt(error / TOLERANCE)) || 1);
}

/**
 * Draws an image over the unit square of a projection. A canvas has only affine transforms, so where perspective is
 * noticeable the image is drawn in patches.
 * @param screen - The transform from CSS pixels to canvas pixels.
 */
export function drawFlatImage(
  context: CanvasRenderingContext2D,
  screen: DOMMatrixReadOnly,
  projection: FlatProjection,
  { image, x, y, width, height }: Cutout,
): void {
  const count = patchesFor(projection);
  const overlap = context.globalAlpha < 1 ? 0 : OVERLAP;
  for (let row = 0; row < count; row++) {
    for (let column = 0; column < count; column++) {
      const [left, top] = [column / count, row / count];
      const middle = [left + 0.5 / count, top + 0.5 / count] as const;
      if (projection.depthAt(...middle) < 0) continue;
      const affine = projection.affineAt(...middle);
      const across = Math.min(1 - left, 1 / count + overlap / Math.hypot(affine[0], affine[1]));
      const down = Math.min(1 - top, 1 / count + overlap / Math.hypot(affine[2], affine[3]));
      context.setTransform(screen);
      context.transform(...affine);
      context.drawImage(
        image,
        x + left * width,
        y + top * height,
        across * width,
        down * height,
        left,
        top,
        across,
        down,
      );
    }
  }
}
