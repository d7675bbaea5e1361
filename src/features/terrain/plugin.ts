import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { HeightField, useTerrain } from './height-field.js';
import { heightMapFiles } from './heights/height-maps.js';
import { TerrainLayer } from './terrain-layer.js';

const elements = {
  'height-field': HeightField,
  'terrain-layer': TerrainLayer,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** Land from a height map, from noise or from an array. */
export const terrainPlugin = definePlugin({
  id: 'terrain',
  dependencies: ['paths'],
  elements,
  systems: [
    { id: 'height-fields', before: 'physics' },
    { id: 'height-field-views', after: 'objects', before: 'looks' },
  ],
  preload: {
    'height-field'(tag, preloader) {
      useTerrain(preloader.runtime);
      preloader.file(tag, 'src', heightMapFiles, { required: true });
    },
  },
});
