import type { SkeletonPose } from '../skeleton/skeleton.js';
import type { ClipLibrary } from './clip-library.js';
import { isChosen, weightAt, type ClipLayer } from './playback.js';

let scratch: SkeletonPose = new Float64Array();

/**
 * The posture that layers give together.
 * @param alpha - How far the moment is from the step before to the last one.
 * @param rootMotion - Travel moves the element, and so is taken out of all poses, as it always is out of a gait's.
 */
export function poseLayers(
  library: ClipLibrary,
  layers: readonly ClipLayer[],
  alpha: number,
  rootMotion: boolean,
  out: SkeletonPose,
): SkeletonPose {
  const { skeleton } = library;
  if (!layers.length) out.set(skeleton.rest);
  if (scratch.length < out.length) scratch = new Float64Array(out.length);
  layers.forEach((layer, index) => {
    const own = index ? scratch : out;
    const clip = library.find(layer.clip);
    if (clip) {
      const time = clip.within(layer.time - (layer.time - layer.lastTime) * (1 - alpha), layer.once);
      clip.sample(time, own);
      if (rootMotion || !isChosen(layer)) library.rootTrackOf(clip)?.hold(own, time);
    } else own.set(skeleton.rest);
    if (index) skeleton.mix(out, own, weightAt(layer.share - (layer.share - layer.lastShare) * (1 - alpha)));
  });
  return out;
}
