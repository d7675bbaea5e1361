import { definePlugin, type TagsOf } from '../core/runtime/plugins.js';
import { Cameras } from './cameras.js';
import { Culling } from './culling.js';
import { Director } from './director.js';
import { compositing } from './finishes.js';
import { Framing } from './framing.js';
import { Lights } from './lights.js';
import { Looks } from './looks.js';
import { MeshShape } from './mesh-shape.js';
import { preloadShape } from './preload.js';
import { panoramaFiles } from './skies.js';
import { StageCamera } from './stage-camera.js';
import { StageEffects } from './stage-effects.js';
import { StageLight } from './stage-light.js';
import { StageSky } from './stage-sky.js';
import { View } from './view.js';

const elements = {
  'mesh-shape': MeshShape,
  'stage-camera': StageCamera,
  'stage-light': StageLight,
  'stage-sky': StageSky,
  'stage-effects': StageEffects,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** Shapes, cameras, lights, the sky and screen effects. */
export const renderPlugin = definePlugin({
  id: 'render',
  elements,
  systems: [Director, Looks, Framing, Cameras, Lights, Culling, View],
  preload: {
    'mesh-shape': preloadShape,
    'stage-sky': (tag, preloader) => preloader.file(tag, 'src', panoramaFiles),
    'stage-effects': (_, { runtime }) => compositing.want(runtime),
    'stage-light[type]:not([shadows])': (tag, { runtime }) =>
      runtime.system(Lights).expect(tag.getAttribute('type')?.trim().toLowerCase()),
  },
});
