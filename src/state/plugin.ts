import { definePlugin } from '../core/runtime/plugins.js';
import { cameras, chases } from './saves/sections/cameras.js';
import { input } from './saves/sections/input.js';
import { bodies } from './saves/sections/physics.js';
import { poses, tweens, spawners } from './saves/sections/scene.js';
import { variables } from './saves/sections/variables.js';

/** The save sections of the engine's own systems. */
export const statePlugin = definePlugin({
  id: 'state',
  save: [poses, tweens, spawners, bodies, variables, input, cameras, chases],
});
