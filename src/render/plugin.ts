import { definePlugin, type TagsOf } from '../core/runtime/plugins.js';
import { CameraDirector } from './cameras/camera-director.js';
import { CameraSystem } from './cameras/camera-system.js';
import { Framing } from './cameras/framing.js';
import { StageCamera } from './cameras/stage-camera.js';
import { Culling } from './instancing/culling.js';
import { LightSystem } from './lights/light-system.js';
import { StageLight } from './lights/stage-light.js';
import { MeshShape } from './mesh-shape.js';
import { compositing } from './post/post-processing.js';
import { StageEffects } from './post/stage-effects.js';
import { preloadShape } from './preload.js';
import { RenderSystem } from './render-system.js';
import { View } from './renderer/view.js';
import { panoramaFiles } from './sky/sky-system.js';
import { StageSky } from './sky/stage-sky.js';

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
  systems: [CameraDirector, RenderSystem, Framing, CameraSystem, LightSystem, Culling, View],
  preload: {
    'mesh-shape': preloadShape,
    'stage-sky': (tag, preloader) => preloader.file(tag, 'src', panoramaFiles),
    'stage-effects': (_, { runtime }) => compositing.want(runtime),
    'stage-light[type]:not([shadows])': (tag, { runtime }) =>
      runtime.system(LightSystem).expect(tag.getAttribute('type')?.trim().toLowerCase()),
  },
});
