import { byId, stageOf } from '../support/page.js';
import { isRed, region } from '../support/pixels.js';

/** Ten pixels a metre, looking along −Z, with the origin at (160, 90). */
export const FRONT =
  '<stage-camera id="camera" projection="orthographic" view-height="18" position="0 0 20" look-at="0"></stage-camera>';

/** A stage with a black background, and its elements by id. */
export async function sceneOf(markup, camera = FRONT, attributes = '') {
  const stage = await stageOf(camera + markup, `background="black" ${attributes}`);
  return { stage, ...byId(stage) };
}

/** Where the pixels that pass are, in metres as `FRONT` sees them. */
export function found(stage, passes = isRed) {
  const { count, x, y, width, height, left, right } = region(stage.capture(), passes);
  const across = (pixels) => (pixels - 160) / 10;
  return {
    count,
    x: across(x),
    y: (90 - y) / 10,
    width: width / 10,
    height: height / 10,
    left: across(left),
    right: across(right),
  };
}

/** Whether a pixel has the teal of deep water. */
export const isWater = ([red, green, blue]) => blue > 60 && blue > 2 * red && blue > 0.9 * green;

/** A wall that faces `FRONT`, with its face at z = 0. */
export const wall = (attributes = '', inside = '') =>
  `<mesh-shape ${attributes} position="0 0 -0.5" size="10 10 1" color="gray">${inside}</mesh-shape>`;
