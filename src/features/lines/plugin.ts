import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { MeshLine } from './mesh-line.js';
import { MeshTrail } from './mesh-trail.js';
import { ribbons } from './ribbon-element.js';

const elements = {
  'mesh-line': MeshLine,
  'mesh-trail': MeshTrail,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** Lines, ropes and trails. */
export const linesPlugin = definePlugin({
  id: 'lines',
  dependencies: ['bodies'],
  elements,
  preload: { 'mesh-line, mesh-trail': (_tag, { runtime }) => ribbons.use(runtime) },
});
