import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { preloadShape } from '../../render/preload.js';
import { modelTags } from '../../scene/shapes/shape-source.js';
import { preloadAnimatedModel, preloadAnimation } from '../animation/preload.js';
import { GltfModel } from './gltf-model.js';

const elements = {
  'gltf-model': GltfModel,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

modelTags.add('gltf-model');

/** glTF models. */
export const modelsPlugin = definePlugin({
  id: 'models',
  dependencies: ['animation'],
  elements,
  preload: {
    'gltf-model:is([clip], [root-motion])': preloadAnimation,
    'gltf-model'(tag, preloader) {
      preloadAnimatedModel(tag, preloader);
      preloadShape(tag, preloader);
    },
  },
});
