import { bleedColors } from '../../../assets/images/color-bleed.js';
import type { Point } from '../../../math/vector.js';
import { blankCanvas, tinted } from '../../overlay/canvas.js';
import type { Animation } from '../tiled/animation.js';
import { tintOf } from '../tiled/layers.js';
import type { Art } from '../tiled/tilesets.js';
import type { Piece } from './slices.js';
import type { Stack } from './stacks.js';

function drawPiece({ placed, shift }: Piece, art: Art, context: CanvasRenderingContext2D): void {
  const { image, x, y, width, height } = art;
  context.imageSmoothingEnabled = false;
  context.setTransform(placed.a, placed.b, placed.c, placed.d, placed.e + shift.x, placed.f + shift.y);
  context.drawImage(image, x, y, width, height, 0, 0, 1, 1);
  context.resetTransform();
}

/** Composites the pieces of a stack into the picture of one cell. */
export class CellPainter {
  readonly #canvases: readonly CanvasRenderingContext2D[];

  constructor(cell: Point) {
    this.#canvases = [0, 1, 2].map(() => blankCanvas(cell.x, cell.y, true));
  }

  /** @param frameOf - Returns an animated piece's current frame, or null for nothing. */
  paint({ pieces }: Stack, frameOf: (animation: Animation<Art | null>) => Art | null): ImageData {
    const [context, plain, colored] = this.#canvases;
    context.reset();
    for (const piece of pieces) {
      const tint = tintOf(piece.layer);
      const art = piece.animation ? frameOf(piece.animation) : piece.art;
      if (!art) continue;
      context.globalAlpha = piece.opacity;
      context.globalCompositeOperation = piece.layer.blend;
      if (!tint) drawPiece(piece, art, context);
      else {
        // Tint only the piece, since its whole image may be very large.
        plain.reset();
        drawPiece(piece, art, plain);
        context.drawImage(tinted(plain.canvas, tint, colored), 0, 0);
      }
    }
    const pixels = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
    bleedColors(pixels);
    return pixels;
  }
}
