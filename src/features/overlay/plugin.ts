import { definePlugin } from '../../core/runtime/plugins.js';
import { Overlay } from './overlay.js';

/** The 2D canvas over the scene. */
export const overlayPlugin = definePlugin({
  id: 'overlay',
  setUp: (runtime) => void runtime.system(Overlay),
});
