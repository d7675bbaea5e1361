import { pixelAt } from '../support/pixels.js';
import { hueOf, imageOf } from '../render/scenes.js';

export const QUARTERS = imageOf(['red', 'lime'], ['blue', 'white']);
export const STRIPES = imageOf(['red', 'blue']);
export const BANDS = imageOf(['red'], ['blue']);

export const vertex = (code) => `<script type="x-shader/x-vertex">void vertex(inout Vertex v) { ${code} }</script>`;
export const surface = (code) =>
  `<script type="x-shader/x-fragment">void surface(inout Surface s) { ${code} }</script>`;

/** A material with the id `it`. */
export const material = (attributes, inside = '') => `<stage-material id="it" ${attributes}>${inside}</stage-material>`;

/** How many separate runs of red there are on the line between two points in the world. */
export function redRuns(stage, from, to) {
  const image = stage.capture();
  const [a, b] = [stage.project(from), stage.project(to)];
  const hues = Array.from({ length: 400 }, (_, i) => i / 399)
    .map((share) => hueOf(pixelAt(image, { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share })))
    .filter((hue) => hue === 'red' || hue === 'blue');
  return hues.filter((hue, i) => hue === 'red' && hues[i - 1] !== 'red').length;
}

/** How many pictures are drawn in five frames, with a step before each. */
export function picturesIn(stage) {
  stage.capture();
  const { frames } = stage.stats;
  for (let i = 0; i < 5; i++) {
    stage.step();
    stage.runtime.frame();
  }
  return stage.stats.frames - frames;
}
