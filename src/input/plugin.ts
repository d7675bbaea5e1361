import { definePlugin, type TagsOf } from '../core/runtime/plugins.js';
import { InputAction } from './input-action.js';
import { Input } from './input.js';
import { TouchButton } from './touch-button.js';
import { TouchStick } from './touch-stick.js';

const elements = {
  'input-action': InputAction,
  'touch-stick': TouchStick,
  'touch-button': TouchButton,
};

declare global {
  interface HTMLElementTagNameMap extends TagsOf<typeof elements> {}
}

/** Actions, and the controls for touch screens. */
export const inputPlugin = definePlugin({
  id: 'input',
  elements,
  systems: [Input],
});
