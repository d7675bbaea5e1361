import { definePlugin } from '../core/runtime/plugins.js';
import { cameras } from '../replay/save/sections/cameras.js';
import { input } from '../replay/save/sections/input.js';
import { bodies } from '../replay/save/sections/physics.js';
import { poses, tweens, spawners } from '../replay/save/sections/scene.js';
import { variables } from '../replay/save/sections/variables.js';

/** The save sections of the engine's own systems. */
export const statePlugin = definePlugin({
  id: 'state',
  save: [poses, tweens, spawners, bodies, variables, input, cameras],
});
