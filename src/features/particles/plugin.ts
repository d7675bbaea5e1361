import { textureFiles } from '../../assets/images/textures.js';
import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { particles } from './lazy.js';
import { ParticleEmitter } from './particle-emitter.js';

declare module '../../core/runtime/runtime.js' {
  interface Stage {
    readonly particleLimit: number;
  }
}

const elements = {
  'particle-emitter': ParticleEmitter,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** Particle emitters. */
export const particlesPlugin = definePlugin({
  id: 'particles',
  dependencies: ['effects'],
  elements,
  preload: {
    'particle-emitter'(tag, preloader) {
      particles.use(preloader.runtime);
      preloader.file(tag, 'texture', textureFiles);
    },
  },
});
