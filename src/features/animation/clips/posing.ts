import { isChosen, weightAt, type Layer } from './playback.js';
import type { Repertoire } from './clip-library.js';
import type { Posture } from '../skeleton/skeleton.js';

let scratch: Posture = new Float64Array();

/**
 * The posture that layers give together.
 * @param alpha - How far the moment is from the step before to the last one.
 * @param rootMotion - Travel moves the element, and so is taken out of all poses, as it always is out of a gait's.
 */
export function poseLayers(
  repertoire: Repertoire,
  layers: readonly Layer[],
  alpha: number,
  rootMotion: boolean,
  out: Posture,
): Posture {
  const { skeleton } = repertoire;
  if (!layers.length) out.set(skeleton.rest);
  if (scratch.length < out.length) scratch = new Float64Array(out.length);
  layers.forEach((layer, index) => {
    const own = index ? scratch : out;
    const clip = repertoire.find(layer.clip);
    if (clip) {
      const time = clip.within(layer.time - (layer.time - layer.lastTime) * (1 - alpha), layer.once);
      clip.sample(time, own);
      if (rootMotion || !isChosen(layer)) repertoire.travelOf(clip)?.hold(own, time);
    } else own.set(skeleton.rest);
    if (index) skeleton.mix(out, own, weightAt(layer.share - (layer.share - layer.lastShare) * (1 - alpha)));
  });
  return out;
}
