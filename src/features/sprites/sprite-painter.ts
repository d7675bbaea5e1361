import type { Picture } from '../../assets/images/pictures.js';
import type { Rgba } from '../../core/attributes/color.js';
import type { Point } from '../../math/vector.js';
import { tinted } from '../overlay/canvas.js';
import { drawFlatImage } from '../overlay/flat-image.js';
import { FlatProjection, type OverlayView } from '../overlay/flat-projection.js';
import { rectanglePoints } from '../overlay/perspective-path.js';
import type { Sprite } from './sprite.js';

const SQUARE = rectanglePoints(0, 0, 1, 1);
const projection = new FlatProjection();

export function opaqueCss([red, green, blue]: Rgba): string {
  return `rgb(${red * 255} ${green * 255} ${blue * 255})`;
}

/** The picture of the sprite's frame, tinted if it has a colour. */
export function sheetOf(sprite: Sprite, image: Picture): CanvasImageSource {
  const color = opaqueCss(sprite.color);
  if (color === 'rgb(255 255 255)') return image;
  const last = sprite.tinted;
  if (last?.color === color && last.of === image) return last.image;
  const reused = last?.of.width === image.width && last.of.height === image.height ? last.image.getContext('2d') : null;
  sprite.tinted = { color, of: image, image: tinted(image, color, reused ?? undefined) };
  return sprite.tinted.image;
}

/** The unit square on screen, clipped to the near plane. */
function outline(): Point[] {
  const points: Point[] = [];
  SQUARE.forEach((from, i) => {
    for (const point of projection.visiblePart(from, SQUARE[(i + 1) % 4]) ?? [])
      if (point !== from) points.push(projection.pixelAt(point.x, point.y));
  });
  return points;
}

function isOutside(points: readonly Point[], { left, top, width, height }: OverlayView): boolean {
  return (
    points.every(({ x }) => x < left) ||
    points.every(({ x }) => x > left + width) ||
    points.every(({ y }) => y < top) ||
    points.every(({ y }) => y > top + height)
  );
}

/** Paints sprites in order on the 2D canvas. */
export function paintSprites(
  context: CanvasRenderingContext2D,
  screen: DOMMatrixReadOnly,
  overlayView: OverlayView,
  sprites: readonly Sprite[],
): void {
  for (const sprite of sprites) {
    const worn = overlayView.firstPersonBody?.contains(sprite.element) && !sprite.element.sceneNode.heldBy;
    if (!sprite.visible || worn) continue;
    projection.set(overlayView, sprite.corner, sprite.right, sprite.down);
    const points = outline();
    if (isOutside(points, overlayView)) continue;
    const { color, cutout } = sprite;
    context.globalAlpha = color[3];
    if (cutout) {
      context.imageSmoothingEnabled = !sprite.pixelated;
      drawFlatImage(context, screen, projection, { ...cutout, image: sheetOf(sprite, cutout.image) });
      continue;
    }
    context.setTransform(screen);
    context.fillStyle = opaqueCss(color);
    context.beginPath();
    for (const { x, y } of points) context.lineTo(x, y);
    context.fill();
  }
  context.beginPath();
}
