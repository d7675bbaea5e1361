import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { NavLink } from './nav-link.js';
import { NavMesh } from './nav-mesh.js';
import { NAVIGATION, part } from './part.js';
import { navigation } from './save.js';
import { SteerTo } from './steer-to.js';
import { SteerWander } from './steer-wander.js';

const elements = {
  'nav-mesh': NavMesh,
  'nav-link': NavLink,
  'steer-to': SteerTo,
  'steer-wander': SteerWander,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** Paths round walls, and crowds. */
export const navigationPlugin = definePlugin({
  id: 'navigation',
  dependencies: ['actors', 'bodies'],
  elements,
  systems: [NAVIGATION],
  save: [navigation],
  preload: { 'nav-mesh, nav-link': (_tag, { runtime }) => void part.need(runtime) },
});
