import { html, type TemplateResult } from 'lit';
import type { ToolStore } from '../editing/tool-store.js';
import { iconButton } from './buttons.js';
import type { Shortcuts } from './shortcuts.js';

export function historyButtons(store: ToolStore): TemplateResult[] {
  const { undoLabel, redoLabel } = store.level.history;
  return [
    iconButton({ icon: 'undo', label: 'Undo', keys: 'Ctrl+Z', disabled: !undoLabel, onClick: () => store.undo() }),
    iconButton({
      icon: 'redo',
      label: 'Redo',
      keys: 'Ctrl+Shift+Z',
      disabled: !redoLabel,
      onClick: () => store.redo(),
    }),
  ];
}

/** The Save button, which stands out while there are unsaved edits. */
export function saveButton({ level: { saver } }: ToolStore): TemplateResult {
  const { unsaved } = saver;
  return html`
    <button
      type="button"
      class="button ${unsaved ? 'highlighted' : ''}"
      title="${unsaved ? 'There are unsaved edits' : 'There are no unsaved edits'} (Ctrl+S)"
      aria-label=${unsaved ? 'Save the unsaved edits' : 'Save'}
      @click=${() => saver.save()}
    >
      Save${unsaved ? ' •' : ''}
    </button>
  `;
}

export function historyShortcuts(store: ToolStore): Shortcuts {
  return {
    'Ctrl+z': () => store.undo(),
    'Ctrl+Shift+z': () => store.redo(),
    'Ctrl+y': () => store.redo(),
    'Ctrl+s': () => void store.level.saver.save(),
  };
}
