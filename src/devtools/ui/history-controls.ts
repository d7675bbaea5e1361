import type { TemplateResult } from 'lit';
import type { ToolStore } from '../editing/tool-store.js';
import { iconButton } from './buttons.js';
import type { Shortcuts } from './shortcuts.js';

export function historyButtons(store: ToolStore): TemplateResult[] {
  const { undoLabel, redoLabel } = store.history;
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

export function historyShortcuts(store: ToolStore): Shortcuts {
  return { 'Ctrl+z': () => store.undo(), 'Ctrl+Shift+z': () => store.redo(), 'Ctrl+y': () => store.redo() };
}
