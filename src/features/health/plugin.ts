import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { HitPoints } from './hit-points.js';
import { hitPoints } from './save.js';

const elements = {
  'hit-points': HitPoints,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** Hit points. */
export const healthPlugin = definePlugin({
  id: 'health',
  elements,
  save: [hitPoints],
});
