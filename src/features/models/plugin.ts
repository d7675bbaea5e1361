import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { preloadShape } from '../../render/preload.js';
import { GltfModel } from './gltf-model.js';

const elements = {
  'gltf-model': GltfModel,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** glTF models. */
export const modelsPlugin = definePlugin({
  id: 'models',
  dependencies: ['animation'],
  elements,
  preload: { 'gltf-model': preloadShape },
});
