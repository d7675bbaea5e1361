import { brightness, pixelAt } from '../support/pixels.js';

export const FLOOR = '<ground-plane size="40" color="silver"></ground-plane>';
export const ROOF = '<mesh-shape id="roof" size="1 0.1 1" position="0 2 0" color="red"></mesh-shape>';

/** How bright the picture is where each point is drawn. */
export function brightnessAt(stage, ...points) {
  const image = stage.capture();
  return points.map((point) => brightness(pixelAt(image, stage.project(point))));
}

/** How bright the floor is at each x, along z = 0. */
export function along(stage, ...xs) {
  return brightnessAt(stage, ...xs.map((x) => [x, 0, 0]));
}

/** The largest difference between two pictures, in any channel of any pixel. */
export function difference(a, b) {
  return a.data.reduce((most, value, i) => Math.max(most, Math.abs(value - b.data[i])), 0);
}

/** How many shaders are linked while `act` runs. */
export function linksDuring(act) {
  const { prototype } = WebGL2RenderingContext;
  const { linkProgram } = prototype;
  let links = 0;
  prototype.linkProgram = function (program) {
    links++;
    linkProgram.call(this, program);
  };
  try {
    act();
  } finally {
    prototype.linkProgram = linkProgram;
  }
  return links;
}

/** Writes properties, and waits for any code or file that they need. */
export async function change(element, properties) {
  Object.assign(element, properties);
  await element.closest('hybrid-stage').settled;
}
