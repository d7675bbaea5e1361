import type { Pose } from '../../math/pose.js';
import { vec3 } from '../../math/vector.js';
import type { MapPainting } from '../../scene/shapes/appearance.js';
import type { Instances } from './instances.js';

/** The width and height of the picture, in pixels. */
const PIXELS = 512;

/** Paints instances on a minimap as dots. They are drawn once, into a picture from above. */
export function mapPaintingOf({ box: { min, max }, look }: Instances, poses: readonly Pose[]): MapPainting {
  let picture: HTMLCanvasElement | undefined;
  const draw = (): HTMLCanvasElement => {
    const canvas = Object.assign(document.createElement('canvas'), { width: PIXELS, height: PIXELS });
    const context = canvas.getContext('2d') as CanvasRenderingContext2D;
    context.scale(PIXELS / (max.x - min.x), PIXELS / (max.z - min.z));
    context.fillStyle = look.color;
    for (const { position, scale } of poses) {
      context.beginPath();
      context.arc(position.x - min.x, position.z - min.z, look.radius * scale.x, 0, 2 * Math.PI);
      context.fill();
    }
    return canvas;
  };
  return (context, pixelOf) => {
    const [origin, right, down] = [min, vec3(max.x, min.y, min.z), vec3(min.x, min.y, max.z)].map(pixelOf);
    context.transform(right.x - origin.x, right.y - origin.y, down.x - origin.x, down.y - origin.y, origin.x, origin.y);
    context.drawImage((picture ??= draw()), 0, 0, 1, 1);
  };
}
