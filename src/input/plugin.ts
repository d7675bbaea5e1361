import { definePlugin, type TagsOf } from '../core/runtime/plugins.js';
import { InputAction } from './actions/input-action.js';
import { InputSystem } from './input-system.js';
import { TouchButton } from './touch/touch-button.js';
import { TouchStick } from './touch/touch-stick.js';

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
  systems: [InputSystem],
});
