import { definePlugin, type TagsOf } from '../../core/runtime/plugins.js';
import { preloadLanguage } from '../../expressions/language.js';
import { HudPanel } from './hud-panel.js';
import { HudValue } from './hud-value.js';
import { WorldLabel } from './world-label.js';

const elements = {
  'world-label': WorldLabel,
  'hud-value': HudValue,
  'hud-panel': HudPanel,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** Live text, panels, and labels that follow things in the scene. */
export const hudPlugin = definePlugin({
  id: 'hud',
  dependencies: ['overlay'],
  elements,
  preload: { 'hud-value, hud-panel': preloadLanguage },
});
