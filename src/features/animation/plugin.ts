import { modelFiles } from '../../assets/gltf/model-files.js';
import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { animation } from './animator.js';
import { IkChain } from './ik/ik-chain.js';
import { clips } from './save.js';

const elements = {
  'ik-chain': IkChain,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** Clips, root motion, bones and inverse kinematics. */
export const animationPlugin = definePlugin({
  id: 'animation',
  elements,
  systems: [
    { id: 'rigs', after: 'spawns', before: 'transforms' },
    { id: 'clips', after: 'tweens', before: 'physics' },
  ],
  save: [clips],
  preload: {
    'gltf-model:is([clip], [root-motion]), [bone]': (_, { runtime }) => animation.need(runtime),
    'ik-chain': (_, { runtime }) => animation.want(runtime),
    // These models affect the simulation, so the stage waits for their files.
    ':is(gltf-model, character-body):is([root-motion], [one-shot], :has(> [bone]))': (tag, preloader) =>
      preloader.file(tag, 'src', modelFiles, { required: true }),
  },
});
