import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { GameMenu } from './game-menu.js';
import { InputHint } from './input-hint.js';

const elements = {
  'game-menu': GameMenu,
  'input-hint': InputHint,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** The pause menu with its settings, and hints that show a player's controls. */
export const menusPlugin = definePlugin({
  id: 'menus',
  dependencies: ['hud', 'audio'],
  elements,
});
