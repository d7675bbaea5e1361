import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { MiniMap, mapPainting } from './mini-map.js';

const elements = {
  'mini-map': MiniMap,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** The minimap. */
export const minimapPlugin = definePlugin({
  id: 'minimap',
  dependencies: ['overlay', 'sprites', 'tilemaps'],
  elements,
  preload: { 'mini-map': (_, { runtime }) => mapPainting.want(runtime) },
});
