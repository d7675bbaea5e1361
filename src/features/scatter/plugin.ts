import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { PrefabScatter, useScatters } from './prefab-scatter.js';

const elements = {
  'prefab-scatter': PrefabScatter,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** Woods, stones and pickups, spread over the ground. */
export const scatterPlugin = definePlugin({
  id: 'scatter',
  dependencies: ['paths'],
  elements,
  systems: [
    { id: 'scatters', after: 'roads', before: 'physics' },
    { id: 'cell-culling', after: 'cameras', before: 'culling' },
  ],
  preload: { 'prefab-scatter': (_tag, { runtime }) => useScatters(runtime) },
});
