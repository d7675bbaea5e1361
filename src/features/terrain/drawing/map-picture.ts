import { Color, SRGBColorSpace, type Texture } from 'three';
import { meanColorOf, pixelsOf } from '../../../assets/images/mean-color.js';
import { toWorld, type Pose } from '../../../math/pose.js';
import { RADIANS_PER_DEGREE } from '../../../math/trig.js';
import { divide, dot, normalized, vec3, type Vector } from '../../../math/vector.js';
import { toColor } from '../../../render/materials/materials.js';
import type { MapPainting } from '../../../scene/shapes/appearance.js';
import type { Grid } from '../heights/grid.js';
import type { Layer, Paint } from './layers.js';

/** Pixels along each side. */
const SIZE = 256;
/** Hills are lit from the top left, as on a printed map. */
const LIGHT = normalized(vec3(-1, 1.2, -1));
const AMBIENT = 0.2;

function textureOf({ params }: Paint): Texture | null {
  return params.texture ?? params.custom?.get(null)?.texture ?? null;
}

function tintOf({ material }: Paint): Color {
  return material.color?.clone() ?? new Color();
}

function meanOf(paint: Paint): Color {
  const texture = textureOf(paint);
  return tintOf(paint).multiply(toColor(texture && meanColorOf(texture)));
}

function pictureOf(grid: Grid, scale: Vector, base: Paint, layers: readonly Layer[]): OffscreenCanvas {
  const stretched = base.tileSize ? null : textureOf(base);
  const under = stretched && pixelsOf(stretched, SIZE, SIZE);
  const [ground, colors] = [under ? tintOf(base) : meanOf(base), layers.map(({ paint }) => meanOf(paint))];
  const image = new ImageData(SIZE, SIZE);
  const [color, normal] = [new Color(), vec3()];
  for (let y = 0, at = 0; y < SIZE; y++) {
    for (let x = 0; x < SIZE; x++, at += 4) {
      const [column, row] = [((x + 0.5) / SIZE) * grid.columns, ((y + 0.5) / SIZE) * grid.rows];
      normalized(divide(grid.smoothNormalAt(Math.round(column), Math.round(row), normal), scale, normal), normal);
      const slope = Math.acos(Math.min(normal.y, 1)) / RADIANS_PER_DEGREE;
      const height = grid.interpolate(column, row, 1) * scale.y;
      if (under)
        color.setRGB(under[at] / 255, under[at + 1] / 255, under[at + 2] / 255, SRGBColorSpace).multiply(ground);
      else color.copy(ground);
      layers.forEach((layer, i) => color.lerp(colors[i], layer.coverAt(slope, height) * layer.paint.material.opacity));
      color.multiplyScalar(AMBIENT + ((1 - AMBIENT) * Math.max(dot(normal, LIGHT), 0)) / LIGHT.y).convertLinearToSRGB();
      image.data.set([255 * color.r, 255 * color.g, 255 * color.b, 255], at);
    }
  }
  const canvas = new OffscreenCanvas(SIZE, SIZE);
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  return canvas;
}

/** Paints shaded land on a minimap. Its picture is made when a map first asks. */
export function mapPaintingOf(grid: Grid, frameOf: () => Pose, base: Paint, layers: readonly Layer[]): MapPainting {
  let picture: OffscreenCanvas | null = null;
  return (context, pixelOf) => {
    const frame = frameOf();
    picture ??= pictureOf(grid, frame.scale, base, layers);
    const corner = (column: number, row: number): ReturnType<typeof pixelOf> =>
      pixelOf(toWorld(frame, vec3(grid.xOf(column), grid.lowest, grid.zOf(row))));
    const [origin, right, down] = [corner(0, 0), corner(grid.columns, 0), corner(0, grid.rows)];
    context.transform(right.x - origin.x, right.y - origin.y, down.x - origin.x, down.y - origin.y, origin.x, origin.y);
    context.drawImage(picture, 0, 0, 1, 1);
  };
}
