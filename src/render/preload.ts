import { modelFiles } from '../assets/gltf/model-files.js';
import { textureFiles } from '../assets/images/textures.js';
import type { Preloader } from '../scene/prefabs/preload.js';

/** For a tag that is drawn from the shape attributes. */
export function preloadShape(tag: Element, preloader: Preloader): void {
  preloader.file(tag, 'src', modelFiles);
  preloader.file(tag, 'texture', textureFiles);
  preloader.shaders();
}
