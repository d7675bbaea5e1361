import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { NetLobby } from './net-lobby.js';

const elements = {
  'net-lobby': NetLobby,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** The screens and notices of online play. */
export const lobbyPlugin = definePlugin({
  id: 'lobby',
  dependencies: ['net', 'hud', 'menus'],
  elements,
});
