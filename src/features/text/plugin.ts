import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { MeshText, texts } from './mesh-text.js';

const elements = {
  'mesh-text': MeshText,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** Text in the scene. */
export const textPlugin = definePlugin({
  id: 'text',
  elements,
  preload: { 'mesh-text': (_tag, { runtime }) => texts.use(runtime) },
});
