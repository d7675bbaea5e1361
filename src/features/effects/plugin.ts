import { definePlugin } from '../../core/runtime/plugins.js';
import { preloadLanguage } from '../../expressions/language.js';
import { effects } from './save.js';

/** What particles and sounds share: whether each one is playing. */
export const effectsPlugin = definePlugin({
  id: 'effects',
  save: [effects],
  preload: { '[while], [pitch-by]': preloadLanguage },
});
