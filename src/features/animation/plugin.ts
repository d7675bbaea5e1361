import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { animation } from './animator.js';
import { IkChain } from './ik/ik-chain.js';
import { preloadAnimation } from './preload.js';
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
    { id: 'crowds', after: 'culling', before: 'view' },
    { id: 'clips', after: 'tweens', before: 'physics' },
  ],
  save: [clips],
  preload: {
    '[bone]': preloadAnimation,
    'ik-chain': (_, { runtime }) => animation.want(runtime),
  },
});
