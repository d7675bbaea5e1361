import type { SkeletonPose } from '../skeleton/skeleton.js';
import type { ClipLibrary } from './clip-library.js';
import { isChosen, weightAt, type ClipLayer } from './playback.js';

let scratch: SkeletonPose = new Float64Array();

/**
 * Blends the layers into one pose.
 * @param alpha - The interpolation factor between the last two steps.
 * @param rootMotion - Removes the root's travel from every layer, since it moves the element. A gait's is always
 * removed.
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
      if (rootMotion || !isChosen(layer)) library.rootTrackOf(clip)?.removeFrom(own, time);
    } else own.set(skeleton.rest);
    if (index) skeleton.mix(out, own, weightAt(layer.share - (layer.share - layer.lastShare) * (1 - alpha)));
  });
  return out;
}
