import type { Runtime } from '../../core/runtime/runtime.js';
import { ActionMap } from '../actions/action-map.js';
import { Presses } from '../actions/presses.js';
import type { FrameBuilder, InputSource } from '../input-frame.js';
import { isAlone, isFocused } from './focus.js';

const FIELD = 'textarea, select, input:not([type=button], [type=submit], [type=reset], [type=checkbox])';
/** Outside the stage, these keep their key events, as a text field does. */
export const WIDGET = `video, audio, dialog:modal *, [role=${'slider spinbutton textbox combobox listbox option radio tab menuitem treeitem gridcell'.replaceAll(' ', '],[role=')}]`;
const BUTTON = 'button, summary, input, a[href], [role=button]';
const MODIFIERS = [
  ['ctrlKey', 'Control'],
  ['altKey', 'Alt'],
  ['metaKey', 'Meta'],
] as const;

/** Whether the key belongs to the control that has the focus. */
export function isForControl(target: EventTarget, code: string, paused: boolean): boolean {
  if (!(target instanceof HTMLElement)) return false;
  if (paused && target.matches('[type=range]')) return /^(Arrow|Page|Home|End)/.test(code);
  if (target.isContentEditable || target.matches(FIELD)) return true;
  return /^Space|Enter$/.test(code) && target.matches(BUTTON);
}

/** The keys held for one stage. */
export class Keyboard implements InputSource {
  readonly #runtime: Runtime;
  readonly #map: ActionMap;
  readonly #keys: Presses;
  readonly #isUsed: (action: string) => boolean;
  #escaped = false;

  /** @param isUsed - Whether the game uses an action. Keys of unused actions keep their default, such as scrolling. */
  constructor(runtime: Runtime, isUsed: (action: string) => boolean) {
    this.#runtime = runtime;
    this.#map = ActionMap.of(runtime);
    this.#keys = new Presses(runtime);
    this.#isUsed = isUsed;
    const { stage, signal } = runtime;
    const page = stage.ownerDocument.defaultView;
    page?.addEventListener('keydown', (event) => this.#press(event), { signal });
    page?.addEventListener('keyup', (event) => this.#release(event), { signal, capture: true });
    // The page will not receive the keyup.
    page?.addEventListener('blur', () => this.#keys.releaseAll(), { signal });
  }

  sample(frame: FrameBuilder): void {
    this.#keys.sample(frame);
  }

  #press(event: KeyboardEvent): void {
    const { stage, commitQueue } = this.#runtime;
    const { code } = event;
    const path = event.composedPath();
    if (stage.noInput || isForControl(path[0], code, stage.paused)) return;
    const focused = path.includes(stage) || isFocused(stage);
    if (!focused && (!isAlone(stage) || (path[0] instanceof Element && path[0].matches(WIDGET)))) return;
    // A game may bind Tab, but must never trap the focus: Shift+Tab leaves it, and so does Escape and then Tab.
    const leaving = code === 'Tab' && (!focused || event.shiftKey || this.#escaped);
    this.#escaped = code === 'Escape';
    if (leaving) return;
    if (!this.#runtime.stepping) commitQueue.apply();
    const mappings = this.#map.forControl(code);
    if (!mappings.length || this.#isShortcut(event)) return;
    if (mappings.some(({ action }) => this.#isUsed(action)) && (focused || this.#isOnScreen())) event.preventDefault();
    this.#keys.press(code, !event.repeat);
  }

  #release({ code, key }: KeyboardEvent): void {
    // macOS sends no keyup for a key that is let go while Command is down.
    if (key === 'Meta') this.#keys.releaseAll();
    this.#keys.release(code);
  }

  /** A key with Ctrl, Alt or Command is the browser's, unless the game has bound that modifier. */
  #isShortcut(event: KeyboardEvent): boolean {
    const isBound = (code: string): boolean => this.#map.forControl(code).length > 0;
    return MODIFIERS.some(([flag, key]) => event[flag] && !isBound(`${key}Left`) && !isBound(`${key}Right`));
  }

  #isOnScreen(): boolean {
    const { top, bottom } = this.#runtime.stage.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  }
}
