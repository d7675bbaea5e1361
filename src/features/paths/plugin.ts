import { textureFiles } from '../../assets/images/textures.js';
import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { PathProgress } from './path-progress.js';
import { progress } from './save.js';
import { ScenePath, usePaths } from './scene-path.js';

const elements = {
  'scene-path': ScenePath,
  'path-progress': PathProgress,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** Paths to follow, and roads. */
export const pathsPlugin = definePlugin({
  id: 'paths',
  elements,
  systems: [{ id: 'roads', before: 'physics' }],
  save: [progress],
  preload: {
    'scene-path': (tag, preloader) => {
      usePaths(preloader.runtime);
      preloader.file(tag, 'texture', textureFiles);
    },
  },
});
