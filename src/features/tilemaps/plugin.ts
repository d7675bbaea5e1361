import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { PhysicsSystem } from '../../physics/physics-system.js';
import { mapFiles } from './map-files.js';
import { TileMapSystem } from './tile-map-system.js';
import { TileMap } from './tile-map.js';

const elements = {
  'tile-map': TileMap,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** Maps from Tiled. */
export const tilemapsPlugin = definePlugin({
  id: 'tilemaps',
  dependencies: ['overlay'],
  elements,
  systems: [TileMapSystem],
  preload: {
    'tile-map'(tag, preloader) {
      if (tag.hasAttribute('solid')) preloader.runtime.system(PhysicsSystem).loadEngine();
      preloader.file(tag, 'src', mapFiles, { required: true });
    },
  },
});
