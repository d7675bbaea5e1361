import { textureFiles } from '../../assets/images/textures.js';
import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { decals, MeshDecal } from './mesh-decal.js';

const elements = {
  'mesh-decal': MeshDecal,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** Images that are laid on other things. */
export const decalsPlugin = definePlugin({
  id: 'decals',
  dependencies: ['effects'],
  elements,
  preload: {
    'mesh-decal'(tag, preloader) {
      decals.use(preloader.runtime);
      preloader.file(tag, 'src', textureFiles);
    },
  },
});
