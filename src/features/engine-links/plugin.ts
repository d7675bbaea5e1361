import { definePlugin } from '../../core/runtime/plugins.js';

/** Links the objects and cameras of a 2D engine, such as Phaser, to a plane. */
export const engineLinksPlugin = definePlugin({
  id: 'engine-links',
  systems: [{ id: 'links', after: 'input', before: 'players' }],
});
