import { normalizedPointOf } from '../picking/screen-ray.js';
import { placementOf } from './placement.js';
import type { View } from './view.js';

/** The picture that was just drawn and the canvases over it, at one pixel per CSS pixel. */
export function capture(view: View): ImageData {
  const { width, height, picture, holder } = view;
  const sheet = Object.assign(document.createElement('canvas'), { width, height });
  const context = sheet.getContext('2d', { willReadFrequently: true });
  if (!context || !holder || !width || !height) return new ImageData(1, 1);
  if (picture) context.drawImage(picture, 0, 0, width, height);
  const { across, down } = placementOf(holder);
  for (const { canvas } of view.layers) {
    if (!canvas?.width || !canvas.height) continue;
    const box = canvas.getBoundingClientRect();
    const middle = normalizedPointOf(view, box.x + box.width / 2, box.y + box.height / 2);
    if (!box.width || !middle) continue;
    // Any size that the stage's transform does not account for comes from the canvas's own CSS scale.
    const { clientWidth, clientHeight } = canvas;
    const scale = box.width / ((Math.abs(across.x) * clientWidth) / width + (Math.abs(down.x) * clientHeight) / height);
    const [wide, tall] = [clientWidth * scale, clientHeight * scale];
    context.drawImage(canvas, middle.x * width - wide / 2, middle.y * height - tall / 2, wide, tall);
  }
  return context.getImageData(0, 0, width, height);
}
