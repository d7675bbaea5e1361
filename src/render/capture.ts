import type { View } from './view.js';

/** The picture that was just drawn and the canvases over it, at one pixel per CSS pixel. */
export function capture(view: View): ImageData {
  const { width, height, picture, holder } = view;
  const sheet = Object.assign(document.createElement('canvas'), { width, height });
  const context = sheet.getContext('2d', { willReadFrequently: true });
  if (!context || !holder || !width || !height) return new ImageData(1, 1);
  if (picture) context.drawImage(picture, 0, 0, width, height);
  const stage = holder.getBoundingClientRect();
  // A CSS transform around the stage scales both rectangles alike.
  const scale = width / stage.width;
  for (const { canvas } of view.layers) {
    if (!canvas) continue;
    const box = canvas.getBoundingClientRect();
    if (!box.width || !canvas.width || !canvas.height) continue;
    context.drawImage(
      canvas,
      (box.left - stage.left) * scale,
      (box.top - stage.top) * scale,
      box.width * scale,
      box.height * scale,
    );
  }
  return context.getImageData(0, 0, width, height);
}
