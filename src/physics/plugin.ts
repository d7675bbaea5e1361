import { definePlugin } from '../core/runtime/plugins.js';
import { PhysicsSystem } from './physics-system.js';

/** The Rapier world. The tags that use it are in the bodies plugin. */
export const physicsPlugin = definePlugin({
  id: 'physics',
  systems: [PhysicsSystem],
});
