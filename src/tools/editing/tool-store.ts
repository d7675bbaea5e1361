import type { MarkupBackend } from '../backend/markup-backend.js';
import { iconButton, setUsable, textButton } from '../ui/buttons.js';
import { History, type Change } from './history.js';
import { shortcutKey } from '../ui/keys.js';
import { make, update } from './make.js';

/** Shortcuts by key, such as `Ctrl+z` or `Alt+ArrowUp`. Command counts as Ctrl. */
export type Shortcuts = Readonly<Record<string, (() => void) | undefined>>;

/** A page's only stage takes every key that reaches the window, and a page's own game may take these as well. */
const KEPT_IN = [
  ...['keydown', 'keypress', 'input', 'change', 'click', 'dblclick', 'contextmenu', 'wheel', 'touchstart', 'touchend'],
  ...['pointerdown', 'pointermove', 'pointerup', 'mousedown', 'mousemove', 'mouseup'],
];
const TYPING = 'textarea, select, input:not([type=checkbox], [type=range], [type=color])';

/** Runs the shortcut for a key, and tells whether there was one. A field keeps its keys, and a button its own two. */
export function runShortcut(event: KeyboardEvent, shortcuts: Shortcuts): boolean {
  const { ctrlKey, metaKey, altKey, shiftKey } = event;
  const key = shortcutKey(event);
  const target = event.composedPath()[0] as Element;
  const command = ctrlKey || metaKey;
  const undoing = command && /^[zy]$/.test(key);
  // Text that is still being typed has the browser's own undo.
  const typing = target.matches(TYPING) && !(undoing && !target.matches('.typing'));
  if (event.defaultPrevented || typing || (/^( |Enter)$/.test(key) && target.matches('button, input'))) return false;
  const held = `${command ? 'Ctrl+' : ''}${altKey ? 'Alt+' : ''}${shiftKey && /^[a-z]/i.test(key) ? 'Shift+' : ''}`;
  const run = shortcuts[held + key];
  if (!run) return false;
  event.preventDefault();
  run();
  return true;
}

/** What both tools have: a selection, a history with its buttons and keys, a status line, and a way to copy markup. */
export class ToolStore<Backend extends MarkupBackend = MarkupBackend> {
  readonly backend: Backend;
  readonly history: History;
  readonly status = make('p', 'status', { role: 'status' });
  readonly undoButton = iconButton('undo', 'Undo', () => this.#travel('undo'), 'Ctrl+Z');
  readonly redoButton = iconButton('redo', 'Redo', () => this.#travel('redo'), 'Ctrl+Shift+Z');
  readonly shortcuts: Shortcuts = {
    'Ctrl+z': () => this.#travel('undo'),
    'Ctrl+Shift+z': () => this.#travel('redo'),
    'Ctrl+y': () => this.#travel('redo'),
  };
  selection: Element | null = null;
  /** Called when the selection has been set, or the markup edited. */
  onChange: (changes: readonly Change[]) => void = () => undefined;

  constructor(backend: Backend) {
    this.backend = backend;
    this.history = new History((changes) => this.onChange(changes));
  }

  /** Keeps what happens in a tool from the game and the page. */
  enclose(root: HTMLElement): void {
    for (const type of KEPT_IN) root.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
    for (const type of ['input', 'change', 'focusout']) {
      root.addEventListener(type, ({ target }) => (target as Element).classList.toggle('typing', type === 'input'));
    }
  }

  select(element: Element | null): void {
    this.selection = element;
    this.onChange([]);
  }

  setStatus(text: string): void {
    update(this.status, { textContent: text });
  }

  refresh(): void {
    setUsable(this.undoButton, this.history.undoLabel !== undefined);
    setUsable(this.redoButton, this.history.redoLabel !== undefined);
  }

  copyButton(title: string, markup: () => string): HTMLButtonElement {
    const button = textButton('Copy HTML', title, () => void this.#copy(markup(), button));
    return button;
  }

  #travel(way: 'undo' | 'redo'): void {
    const edit = this.history[way]();
    if (!edit) return;
    this.setStatus(`${way === 'undo' ? 'Undone' : 'Redone'}: ${edit.label}.`);
    // An edit's first change is to what it was about.
    const [{ element }] = edit.changes;
    if (element.parentNode) this.select(element);
  }

  async #copy(text: string, button: HTMLElement): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      this.setStatus(`Copied ${text.split('\n').length} lines of HTML.`);
    } catch {
      // There is no clipboard on plain http, or in a frame that is not allowed it.
      const area = make('textarea', 'by-hand', { value: text, readOnly: true, ariaLabel: 'The markup' });
      area.addEventListener('blur', () => area.remove(), { once: true });
      area.onkeydown = ({ key }) => void (key === 'Escape' && button.focus());
      this.status.before(area);
      area.focus();
      area.select();
      this.setStatus('The browser keeps the clipboard from this page. Press Ctrl+C to copy, then Escape.');
    }
  }
}
