import { InputAction } from './input-action.js';
import { TouchButton } from './touch-button.js';
import { TouchStick } from './touch-stick.js';

/** The input tags, by name. */
export const inputTags = {
  'input-action': InputAction,
  'touch-stick': TouchStick,
  'touch-button': TouchButton,
};
