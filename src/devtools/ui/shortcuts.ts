import { shortcutKey } from './shortcut-key.js';

/** Actions by key, such as `Ctrl+z` or `Alt+ArrowUp`. Command counts as Ctrl. */
export type Shortcuts = Readonly<Record<string, (() => void) | undefined>>;

export const TEXT_FIELD = 'textarea, select, input:not([type=checkbox], [type=range], [type=color])';
const INPUT_EVENTS = [
  ...['keydown', 'keypress', 'input', 'click', 'dblclick', 'contextmenu', 'wheel', 'touchstart', 'touchend'],
  ...['pointerdown', 'pointermove', 'pointerup', 'mousedown', 'mousemove', 'mouseup'],
];

/** Fields with text that has been typed and not yet committed. */
const uncommitted = new WeakSet<EventTarget>();

function markCommitted(this: EventTarget): void {
  uncommitted.delete(this);
}

function markUncommitted(event: Event): void {
  const [field] = event.composedPath();
  uncommitted.add(field);
  // These two do not reliably leave the field's shadow root.
  for (const type of ['change', 'blur']) field.addEventListener(type, markCommitted, { once: true });
}

/** Runs the shortcut for a key, and returns whether there was one. Fields and buttons keep the keys that they use. */
export function runShortcut(event: KeyboardEvent, shortcuts: Shortcuts): boolean {
  const { ctrlKey, metaKey, altKey, shiftKey } = event;
  const key = shortcutKey(event);
  const target = event.composedPath()[0] as Element;
  const command = ctrlKey || metaKey;
  // The browser's own undo applies to uncommitted text.
  const isHistoryKey = command && /^[zy]$/.test(key) && !uncommitted.has(target);
  const isSaveKey = command && key === 's' && shortcuts['Ctrl+s'] !== undefined;
  if (isSaveKey && uncommitted.has(target)) target.dispatchEvent(new Event('change', { bubbles: true }));
  const isTyping = target.matches(TEXT_FIELD) && !isHistoryKey && !isSaveKey;
  const isActivation = /^( |Enter)$/.test(key) && target.matches('button, input');
  if (event.defaultPrevented || isTyping || isActivation) return false;
  // Many layouts need Shift to type a punctuation mark, so Shift counts only with letters and named keys.
  const modifiers = `${command ? 'Ctrl+' : ''}${altKey ? 'Alt+' : ''}${shiftKey && /^[a-z]/i.test(key) ? 'Shift+' : ''}`;
  const action = shortcuts[modifiers + key];
  if (!action) return false;
  event.preventDefault();
  action();
  return true;
}

/** Gives a tool's outermost element its shortcuts, and stops its input events from reaching the game or the page. */
export function captureInput(host: HTMLElement, shortcuts: () => Shortcuts): void {
  host.addEventListener('keydown', (event) => runShortcut(event, shortcuts()));
  host.addEventListener('input', markUncommitted);
  for (const type of INPUT_EVENTS) host.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
}
