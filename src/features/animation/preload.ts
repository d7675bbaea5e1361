import { modelFiles } from '../../assets/gltf/model-files.js';
import type { Preloader } from '../../scene/prefabs/preload.js';
import { animation } from './animator.js';

/** Loads the animation code, and has the stage wait for it. */
export function preloadAnimation(_tag: Element, { runtime }: Preloader): void {
  animation.need(runtime);
}

/** Has the stage wait for a tag's model, if its animation affects the simulation. */
export function preloadAnimatedModel(tag: Element, preloader: Preloader): void {
  if (tag.matches('[root-motion], [one-shot], :has(> [bone])'))
    preloader.file(tag, 'src', modelFiles, { required: true });
}
