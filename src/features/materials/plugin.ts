import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { materialPlugin } from '../../render/materials/material-slot.js';
import { View } from '../../render/renderer/view.js';
import { library, libraryPart } from './lazy.js';
import { StageMaterial } from './stage-material.js';

const elements = {
  'stage-material': StageMaterial,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

materialPlugin.bind = (element) => {
  const { runtime, elementRecord } = element;
  runtime.system(View).want(libraryPart, () => elementRecord.edit('material'));
  library.use(runtime);
  return library.existing(runtime)?.bind(element) ?? null;
};

/** Shared materials and shaders, tiling on shapes, and canvases and videos as textures. */
export const materialsPlugin = definePlugin({
  id: 'materials',
  dependencies: ['animation'],
  elements,
  preload: {
    'stage-material, [material], [tile-size]:not(ground-plane, backdrop-plane), [texture^="#"]'(_, preloader) {
      library.use(preloader.runtime);
      preloader.shaders();
    },
  },
});
