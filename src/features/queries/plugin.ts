import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { RayCast, shots } from './ray-cast.js';

const elements = {
  'ray-cast': RayCast,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** Ray casts in markup. */
export const queriesPlugin = definePlugin({
  id: 'queries',
  dependencies: ['bodies'],
  elements,
  preload: { 'ray-cast': (_, { runtime }) => shots.need(runtime) },
});
