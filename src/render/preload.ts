import { modelFiles } from '../assets/gltf/model-files.js';
import { textureFiles } from '../assets/images/textures.js';
import type { Preloader } from '../scene/prefabs/preload.js';

/** Preloads the model, texture and shaders of a tag that has the shape attributes. */
export function preloadShape(tag: Element, preloader: Preloader): void {
  preloader.file(tag, 'src', modelFiles);
  preloader.file(tag, 'texture', textureFiles);
  preloader.shaders();
}
