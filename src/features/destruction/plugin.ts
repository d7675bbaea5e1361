import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { preloadSolidBody } from '../bodies/preload.js';
import { BlastSystem } from './blast-system.js';
import { DestroyableProp } from './destroyable-prop.js';
import { PropSystem } from './prop-system.js';
import { RadialBlast } from './radial-blast.js';
import { props, blasts } from './save.js';
import { debris } from './systems.js';

declare module '../../core/runtime/runtime.js' {
  interface Stage {
    readonly debrisLimit: number;
  }
}

const elements = {
  'destroyable-prop': DestroyableProp,
  'radial-blast': RadialBlast,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** Props that shatter, their debris, and blasts. */
export const destructionPlugin = definePlugin({
  id: 'destruction',
  dependencies: ['actors', 'animation', 'bodies', 'health'],
  elements,
  systems: [PropSystem, BlastSystem, { id: 'debris', after: 'flows', before: 'objects' }],
  save: [props, blasts],
  preload: {
    'destroyable-prop'(tag, preloader) {
      preloadSolidBody(tag, preloader);
      debris.use(preloader.runtime);
    },
  },
});
