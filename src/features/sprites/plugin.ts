import { textureFiles } from '../../assets/images/textures.js';
import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { FlatSprite } from './flat-sprite.js';
import { sprites } from './systems.js';

const elements = {
  'flat-sprite': FlatSprite,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** Sprites, on the 2D layer or in the scene. */
export const spritesPlugin = definePlugin({
  id: 'sprites',
  dependencies: ['bodies', 'overlay'],
  elements,
  preload: {
    'flat-sprite'(tag, preloader) {
      sprites.use(preloader.runtime);
      preloader.file(tag, 'src', textureFiles);
      if (tag.hasAttribute('in-scene')) preloader.shaders();
    },
  },
});
