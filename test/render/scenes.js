import { stageOf } from '../support/page.js';
import { isBlue, isGreen, isRed, pixelAt } from '../support/pixels.js';

/** Pixels per metre in `frontOn`. */
export const SCALE = 30;

/** A black stage seen straight along −Z with no perspective: 10⅔ × 6 m, with the origin in the middle. */
export function frontOn(markup, attributes = 'background="black"') {
  const camera = '<stage-camera projection="orthographic" view-height="6" position="0 0 20"></stage-camera>';
  return stageOf(camera + markup, attributes);
}

/** The same from above, where screen-up is −Z. */
export function fromAbove(markup, attributes = 'background="black"') {
  const camera = '<stage-camera projection="orthographic" view-height="6" position="0 20 0"></stage-camera>';
  return stageOf(camera + markup, attributes);
}

export const isLit = ([red, green, blue]) => red + green + blue > 30;

/** Names a pixel's hue: red, green, blue, black, or grey for all the rest. */
export function hueOf(pixel) {
  if (!isLit(pixel)) return 'black';
  return isRed(pixel) ? 'red' : isGreen(pixel) ? 'green' : isBlue(pixel) ? 'blue' : 'grey';
}

/** The hues where points in the world are drawn, with spaces between them. */
export function huesAt(stage, ...points) {
  const image = stage.capture();
  return points.map((point) => hueOf(pixelAt(image, stage.project(point)))).join(' ');
}

/** The address of an image with these rows of CSS colours, each 16 pixels square. */
export function imageOf(...rows) {
  const canvas = Object.assign(document.createElement('canvas'), {
    width: rows[0].length * 16,
    height: rows.length * 16,
  });
  const context = canvas.getContext('2d');
  rows.forEach((row, y) =>
    row.forEach((color, x) => {
      context.fillStyle = color;
      context.fillRect(x * 16, y * 16, 16, 16);
    }),
  );
  return canvas.toDataURL();
}

export const canvasOf = (stage) => stage.shadowRoot.querySelector('canvas');

/** The middle pixel of the canvas that a stage shows, without asking it to draw. */
export function shown(stage) {
  const canvas = canvasOf(stage);
  const sheet = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
  sheet.drawImage(canvas, 0, 0);
  return [...sheet.getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data];
}
