import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { useWater, WaterSurface } from './water-surface.js';

const elements = {
  'water-surface': WaterSurface,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** Water, and floating in it. */
export const waterPlugin = definePlugin({
  id: 'water',
  dependencies: ['bodies'],
  elements,
  systems: [{ id: 'floating', before: 'physics' }],
  preload: { 'water-surface': (_tag, { runtime }) => useWater(runtime) },
});
