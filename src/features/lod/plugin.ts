import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { DetailLevels, lodPart } from './detail-levels.js';

const elements = {
  'detail-levels': DetailLevels,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** Levels of detail. */
export const lodPlugin = definePlugin({
  id: 'lod',
  elements,
  systems: [{ id: 'details', after: 'cameras', before: 'lights' }],
  preload: { 'detail-levels': (_, { runtime }) => lodPart.want(runtime) },
});
